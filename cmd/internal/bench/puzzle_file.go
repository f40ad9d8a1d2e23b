package bench

import (
	"bytes"
	"context"
	"math"
	"path/filepath"
	"slices"
	"time"

	"example.com/exactcover/sudoku/format"
)

// A puzzleFile holds the forms or the first of them, one a line, several times over.
type puzzleFile struct {
	Puzzles
	copies int
}

// Programs returns a contender for each program, all on one file that it writes
// in dir. The file starts with a few puzzles and grows until starting up counts for
// little. It is short if a slow peer did not allow that.
func (p *Puzzles) Programs(ctx context.Context, plan Plan, dir string, programs []Program) (contenders []*Contender, short bool, err error) {
	const firstLength, maxBytes, growth, startUpHidden = 8, 64 << 20, 4, 20 * time.Millisecond
	file := &workload{path: filepath.Join(dir, "puzzles.txt")}
	contenders = file.contenders(p.job(), p.name, programs)
	forms := len(p.forms)
	for length := min(firstLength, forms); ; {
		if err := p.write(file, length); err != nil {
			return nil, false, err
		}
		own, slowest := tryOnce(ctx, plan, contenders)
		if length >= forms && (own >= max(plan.SampleTime/2, startUpHidden) || file.size*growth > maxBytes) ||
			plan.Budget > 0 && slowest*growth > plan.Budget/3 || ctx.Err() != nil {
			return contenders, own < startUpHidden || length < forms, ctx.Err()
		}
		if length *= growth; length/growth < forms {
			length = min(length, forms)
		}
	}
}

// write writes that many puzzles: some of the forms, or a multiple of all.
func (p *Puzzles) write(file *workload, length int) error {
	forms := min(length, len(p.forms))
	f := &puzzleFile{*p, length / forms}
	f.forms, f.originals = p.forms[:forms], p.originals[:forms]
	var text []byte
	for _, form := range f.forms {
		text = append(format.Canonical.AppendPuzzle(text, form), '\n')
	}
	file.check, file.metrics = f.check, f.metrics
	file.mayBeNegative = slices.ContainsFunc(f.originals, func(o *original) bool { return !o.isUnique() })
	return file.write(bytes.Repeat(text, f.copies), f.copies*forms)
}

// tryOnce makes a pass of each contender that has not dropped out. Our own command
// is the yardstick, by its CPU time, which a busy machine does not stretch.
func tryOnce(ctx context.Context, plan Plan, contenders []*Contender) (own, slowest time.Duration) {
	own = math.MaxInt64
	for _, c := range contenders {
		var s Sample
		if c.Err == nil {
			c.Err = c.pass(ctx, plan.Budget, &s)
		}
		if c.Err == nil {
			slowest = max(slowest, s.Time)
		}
		if c.Err == nil && c.Name == OwnCommand {
			own = min(own, s.CPUTime)
		}
	}
	return own, slowest
}
