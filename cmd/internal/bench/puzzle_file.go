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

// A puzzleFile holds the forms, one a line, several times over.
type puzzleFile struct {
	*Puzzles
	path   string
	text   []byte // of one copy
	copies int
}

// Programs returns a contender for each program, all on one file that it writes
// in dir. The file repeats the forms until starting up counts for little,
// and is short if a slow peer did not allow that.
func (p *Puzzles) Programs(ctx context.Context, plan Plan, dir string, programs []Program) (contenders []*Contender, short bool, err error) {
	const maxBytes, growth, startUpHidden = 64 << 20, 4, 20 * time.Millisecond
	file := &puzzleFile{Puzzles: p, path: filepath.Join(dir, "puzzles.txt")}
	for _, form := range p.forms {
		file.text = append(format.Canonical.AppendPuzzle(file.text, form), '\n')
	}
	contenders = make([]*Contender, len(programs))
	for i, program := range programs {
		contenders[i] = newProcess(p.job(), p.name, program, file)
	}
	for file.copies = 1; ; file.copies *= growth {
		if err := os.WriteFile(file.path, bytes.Repeat(file.text, file.copies), 0o600); err != nil {
			return nil, false, err
		}
		own, slowest := tryOnce(ctx, plan, contenders)
		if own >= max(plan.SampleTime/2, startUpHidden) || len(file.text)*file.copies*growth > maxBytes ||
			plan.Budget > 0 && slowest*growth > plan.Budget/3 {
			return contenders, own < startUpHidden, ctx.Err()
		}
	}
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
	return f.path, int64(f.copies * len(f.text)), f.copies * len(f.forms)
}

func (f *puzzleFile) mayBeNegative() bool {
	return slices.ContainsFunc(f.sources, func(s *source) bool { return s.count == nil || !s.count.Is(1) })
}
