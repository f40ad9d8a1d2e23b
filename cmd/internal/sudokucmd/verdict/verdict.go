// Package verdict names what a command makes of a record, and adds that up for the summary and the exit status.
package verdict

import (
	"fmt"
	"strings"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

// A Verdict is what a command made of one record.
type Verdict uint8

const (
	Answered Verdict = iota // there is no more to say in a summary
	Solved
	Unique
	Counted
	Capped
	Agreed
	Right
	Wrong
	Mismatch
	Multiple
	None
	Invalid
	Disagreed
	TimedOut
	Unreadable
	numVerdicts
)

var verdicts = [numVerdicts]struct {
	name   string
	status cli.Status
}{
	Solved:     {"solved", cli.Success},
	Unique:     {string(sudoku.Unique), cli.Success},
	Counted:    {"counted", cli.Success},
	Capped:     {"capped", cli.Success},
	Agreed:     {"agreed", cli.Success},
	Right:      {"right", cli.Success},
	Wrong:      {"wrong", cli.Negative},
	Mismatch:   {string(sudoku.Mismatch), cli.Negative},
	Multiple:   {string(sudoku.Multiple), cli.Negative},
	None:       {string(sudoku.NoSolution), cli.Negative},
	Invalid:    {string(sudoku.Invalid), cli.Negative},
	Disagreed:  {"disagreed", cli.Negative},
	TimedOut:   {string(sudoku.TimedOut), cli.TimedOut},
	Unreadable: {"unreadable", cli.Failure},
}

func (v Verdict) String() string { return verdicts[v].name }

// Named returns the verdict that prints as name, or Answered if none does.
func Named[T ~string](name T) Verdict {
	for v := range numVerdicts {
		if v.String() == string(name) {
			return v
		}
	}
	return Answered
}

// A Tally counts verdicts and the work behind them.
type Tally struct {
	Verdicts [numVerdicts]int64
	// Doubtful counts the records with unread parts, which have their verdicts too.
	Doubtful int64
	stats    sudoku.Stats
}

func (t *Tally) Add(v Verdict) { t.Verdicts[v]++ }

func (t *Tally) AddStats(stats sudoku.Stats) {
	t.stats.Guesses += stats.Guesses
	t.stats.Nodes += stats.Nodes
}

func (t *Tally) Merge(other *Tally) {
	for v, n := range other.Verdicts {
		t.Verdicts[v] += n
	}
	t.Doubtful += other.Doubtful
	t.AddStats(other.stats)
}

func (t *Tally) Records() (sum int64) {
	for _, n := range t.Verdicts {
		sum += n
	}
	return sum
}

func (t *Tally) Status() (worst cli.Status) {
	if t.Doubtful > 0 {
		return cli.Failure
	}
	for v, n := range t.Verdicts {
		if n > 0 {
			worst = worst.Worse(verdicts[v].status)
		}
	}
	return worst
}

// Summary returns a line like "3 puzzles in 1.2ms: 2 unique, 1 multiple".
func (t *Tally) Summary(elapsed time.Duration, withStats bool, notes []string) string {
	records := t.Records()
	head := fmt.Sprintf("%s in %s", cli.Plural(records, "puzzle"), cli.Elapsed(elapsed))
	if rate := float64(records) / max(elapsed, time.Microsecond).Seconds(); records >= 100 && rate >= 10 {
		head += fmt.Sprintf(" (%s a second)", cli.Grouped(int64(rate)))
	}
	var counts []string
	for v := Answered + 1; v < numVerdicts; v++ {
		if n := t.Verdicts[v]; n > 0 {
			counts = append(counts, cli.Grouped(n)+" "+v.String())
		}
	}
	if len(counts) > 0 {
		head += ": " + strings.Join(counts, ", ")
	}
	parts := []string{head}
	if t.Doubtful > 0 {
		parts = append(parts, cli.Grouped(t.Doubtful)+` marked "?", since a part that may be a rule was not read (see --ignore-unread)`)
	}
	if withStats && t.Verdicts[Answered] == 0 {
		parts = append(parts, fmt.Sprintf("guesses %s (%.1f a puzzle), nodes %s (%.1f a puzzle)",
			cli.Grouped(t.stats.Guesses), float64(t.stats.Guesses)/float64(records),
			cli.Grouped(t.stats.Nodes), float64(t.stats.Nodes)/float64(records)))
	}
	return strings.Join(append(parts, notes...), "; ")
}
