package bench

import (
	"bytes"
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/exactcover/sudoku/format"
)

// A puzzleFile holds the forms or the first of them, one a line, several times over.
type puzzleFile struct {
	*Puzzles
	path   string
	copies int
	size   int64
}

// Programs returns a contender for each program, all on one file that it writes
// in dir. The file starts with a few puzzles and grows until starting up counts for
// little. It is short if a slow peer did not allow that.
func (p *Puzzles) Programs(ctx context.Context, plan Plan, dir string, programs []Program) (contenders []*Contender, short bool, err error) {
	const firstLength, maxBytes, growth, startUpHidden = 8, 64 << 20, 4, 20 * time.Millisecond
	file := &puzzleFile{Puzzles: p, path: filepath.Join(dir, "puzzles.txt")}
	contenders = make([]*Contender, len(programs))
	for i, program := range programs {
		contenders[i] = newProcess(p.job(), p.name, program, file)
	}
	forms := len(p.forms)
	for length := min(firstLength, forms); ; {
		if err := file.write(p, length); err != nil {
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
func (f *puzzleFile) write(all *Puzzles, length int) error {
	part, forms := *all, min(length, len(all.forms))
	part.forms, part.sources = all.forms[:forms], all.sources[:forms]
	var text []byte
	for _, form := range part.forms {
		text = append(format.Canonical.AppendPuzzle(text, form), '\n')
	}
	f.Puzzles, f.copies = &part, length/forms
	f.size = int64(f.copies * len(text))
	return os.WriteFile(f.path, bytes.Repeat(text, f.copies), 0o600)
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

func (f *puzzleFile) describe() (string, int64, int) {
	return f.path, f.size, f.copies * len(f.forms)
}

func (f *puzzleFile) mayBeNegative() bool {
	return slices.ContainsFunc(f.sources, func(s *source) bool { return s.count == nil || !s.count.Is(1) })
}
