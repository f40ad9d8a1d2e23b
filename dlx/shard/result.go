package shard

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/cover"
)

const resultKind = "dlx-result"

// ErrForeign is wrapped by errors about a result of another plan or another shard.
var ErrForeign = errors.New("foreign")

// A Tally is the outcome of counting some prefixes.
type Tally struct {
	Count cover.Count
	Nodes uint64 // the work that it took
}

func (t Tally) plus(u Tally) Tally { return Tally{t.Count.Add(u.Count), t.Nodes + u.Nodes} }

// A ledger holds the tallies of a shard's finished prefixes, by their index in
// the plan. A checkpoint is a ledger, and a result is a ledger that is complete.
type ledger map[int]Tally

func (l ledger) total() (total Tally) {
	for _, tally := range l {
		total = total.plus(tally)
	}
	return total
}

func (p *Plan) formatLedger(s ID, l ledger) []byte {
	text := fmt.Appendf(beginRecord(resultKind), "plan %s\nshard %d\n", p.digest, s)
	for _, i := range slices.Sorted(maps.Keys(l)) {
		text = fmt.Appendf(text, "%d %s %d\n", i, l[i].Count, l[i].Nodes)
	}
	text, _ = seal(text)
	return text
}

func (p *Plan) readLedger(s ID, path string) (ledger, error) {
	r, err := openRecord(path, resultKind)
	if err != nil {
		return nil, err
	}
	return p.parseLedger(s, r)
}

func (p *Plan) parseLedger(s ID, r *recordReader) (ledger, error) {
	digest, owner := r.field("plan"), ID(r.number(r.field("shard"), MaxShards))
	switch {
	case r.err != nil:
		return nil, r.err
	case digest != p.digest:
		return nil, fmt.Errorf("%s is %w: it belongs to another plan", r.path, ErrForeign)
	case owner != s:
		return nil, fmt.Errorf("%s is %w: it belongs to shard %d", r.path, ErrForeign, owner)
	}
	l := ledger{}
	for r.more() {
		indexText, rest, _ := strings.Cut(r.next(), " ")
		countText, nodesText, _ := strings.Cut(rest, " ")
		i := r.number(indexText, len(p.parts))
		if _, repeated := l[i]; repeated || p.parts[i].shard != s {
			r.failf("prefix %d is listed twice, or is not of this shard", i)
		}
		var tally Tally
		var err error
		if tally.Nodes, err = strconv.ParseUint(nodesText, 10, 64); err != nil || tally.Count.UnmarshalText([]byte(countText)) != nil {
			r.failf("want a prefix, its count and its nodes")
		}
		l[i] = tally
	}
	return l, r.err
}

// Result returns the tally of a finished shard. For one that is not, the error
// is [io/fs.ErrNotExist], or else says what is wrong with its result.
func (p *Plan) Result(s ID) (Tally, error) {
	if err := p.checkID(s); err != nil {
		return Tally{}, err
	}
	l, err := p.readLedger(s, p.resultPath(s))
	if err != nil {
		return Tally{}, err
	}
	if len(l) != len(p.shards[s]) {
		return Tally{}, fmt.Errorf("%s is %w: it holds %d of the shard's %d prefixes", p.resultPath(s), ErrDamaged, len(l), len(p.shards[s]))
	}
	return l.total(), nil
}
