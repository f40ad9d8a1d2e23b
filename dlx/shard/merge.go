package shard

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// An IncompleteError says why a plan has no total yet.
type IncompleteError struct {
	// Missing are the shards still to be run, ascending.
	Missing []ID
	// Faults say what is wrong with those of them that have a result which cannot be used.
	Faults []error
	// Shards is the number of shards in the plan.
	Shards int
}

func (e *IncompleteError) Error() string {
	return fmt.Sprintf("no total: %d of %d shards missing: --array=%s", len(e.Missing), e.Shards, e.Array())
}

// Unwrap returns the faults.
func (e *IncompleteError) Unwrap() []error { return e.Faults }

// Array returns the missing shards as Slurm's --array takes them, like "0-3,7".
func (e *IncompleteError) Array() string {
	var ranges []string
	for rest := e.Missing; len(rest) > 0; {
		length := 1
		for length < len(rest) && rest[length] == rest[0]+ID(length) {
			length++
		}
		text := strconv.Itoa(int(rest[0]))
		if length > 1 {
			text += "-" + strconv.Itoa(int(rest[length-1]))
		}
		ranges, rest = append(ranges, text), rest[length:]
	}
	return strings.Join(ranges, ",")
}

// Merge proves that the plan's prefixes partition the solutions, and adds up
// their counts. Unless every shard has a sound result, it returns no total but
// an [*IncompleteError]. It writes nothing.
func (p *Plan) Merge() (Tally, error) {
	if err := p.checkPartition(); err != nil {
		return Tally{}, err
	}
	var total Tally
	incomplete := &IncompleteError{Shards: len(p.shards)}
	for s := range ID(len(p.shards)) {
		tally, err := p.Result(s)
		if err != nil {
			incomplete.Missing = append(incomplete.Missing, s)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			incomplete.Faults = append(incomplete.Faults, err)
		}
		total = total.plus(tally)
	}
	if len(incomplete.Missing) > 0 {
		return Tally{}, incomplete
	}
	return total, nil
}
