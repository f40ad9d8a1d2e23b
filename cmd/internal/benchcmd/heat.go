package benchcmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/sudoku/format"
)

// A heat is one set, with the library's contenders on it. It has puzzles or a problem.
type heat struct {
	name       string
	edition    int // of a built-in set
	puzzles    *bench.Puzzles
	instance   *bench.Instance
	contenders []*bench.Contender
}

// loadHeats does all that can go wrong before anything is timed.
func (c *contest) loadHeats(ctx context.Context, args []string) ([]*heat, error) {
	settings, err := c.input.Settings(ctx, c.run)
	if err != nil {
		return nil, err
	}
	sources, err := c.run.Sources(args, benchdata.Sudoku, benchdata.Cover)
	if err != nil {
		return nil, err
	}
	heats := make([]*heat, len(sources))
	for i, source := range sources {
		h := &heat{name: setName(source.Name, heats[:i])}
		if err := c.load(ctx, h, source, settings); err != nil {
			return nil, err
		}
		if err := c.enterLibrary(h); err != nil {
			return nil, err
		}
		heats[i] = h
	}
	return heats, nil
}

func setName(path string, earlier []*heat) string {
	base := strings.TrimSuffix(filepath.Base(path), ".gz")
	base = plainName(cmp.Or(strings.TrimSuffix(base, filepath.Ext(base)), base))
	name := base
	for n := 2; slices.ContainsFunc(earlier, func(h *heat) bool { return h.name == name }); n++ {
		name = fmt.Sprintf("%s#%d", base, n)
	}
	return name
}

// load reads a source as Sudoku or, failing that, as an exact-cover problem.
func (c *contest) load(ctx context.Context, h *heat, source cli.Source, settings format.Settings) error {
	text, err := readAll(ctx, source)
	if err != nil {
		return err
	}
	// A built-in set may also be named by its path.
	if set, found := benchdata.Lookup(h.name); found {
		if builtIn, _ := fs.ReadFile(benchdata.FS(), set.File); bytes.Equal(text, builtIn) {
			h.edition = set.Edition
		}
	}
	kind := cmp.Or(source.Set.Kind, c.kind)
	if kind == "" && slices.Contains([]string{".dlx", ".xc", ".xcc", ".mcc"}, filepath.Ext(source.Name)) {
		kind = benchdata.Cover
	}
	if kind == benchdata.Cover {
		return c.loadProblem(h, source, text, settings.Encoding)
	}
	err = c.loadPuzzles(ctx, h, source, text, settings)
	if err == nil || kind != "" || ctx.Err() != nil {
		return err
	}
	if c.loadProblem(h, source, text, settings.Encoding) == nil && h.instance.Problem.NumOptions() > 0 && !startsWithPuzzle(text, settings) {
		return nil
	}
	return fmt.Errorf("%w (for an exact-cover problem, give --kind cover)", err)
}

func startsWithPuzzle(text []byte, settings format.Settings) bool {
	reader, err := format.NewReader(bytes.NewReader(text), "", settings)
	return err == nil && reader.Scan() && reader.Record().Err == nil
}

func readAll(ctx context.Context, source cli.Source) ([]byte, error) {
	const maxBytes = 256 << 20
	file, err := source.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if len(text) > maxBytes {
		return nil, fmt.Errorf("%s: a set may have at most %d MiB", source.Name, maxBytes>>20)
	}
	return text, err
}

func (c *contest) loadPuzzles(ctx context.Context, h *heat, source cli.Source, text []byte, settings format.Settings) error {
	reader, err := format.NewReader(bytes.NewReader(text), source.Name, settings)
	if err != nil {
		return err
	}
	draw := c.draw
	draw.Limit = map[job]uint64{countJob: 0, solveJob: 1, checkJob: 2}[c.job]
	if c.job == countJob && len(c.peers) > 0 {
		return fmt.Errorf("%s: --peer compares solutions of puzzles, and so does not go with --job count", source.Name)
	}
	if h.puzzles, err = bench.DrawPuzzles(ctx, h.name, reader, draw); err != nil {
		return err
	}
	for _, note := range reader.Notes() {
		c.run.Notef("%s: %s", source.Name, note)
	}
	return nil
}

func (c *contest) loadProblem(h *heat, source cli.Source, text []byte, encoding string) error {
	document, err := cover.ReadDocument(bytes.NewReader(text), cover.ReadSettings{Name: source.Name, Encoding: encoding})
	if err != nil {
		return err
	}
	h.instance = &bench.Instance{Name: h.name, Problem: document.Problem}
	if c.job == solveJob {
		h.instance.Limit = 1
	} else if source.Set.Name != "" {
		h.instance.Count = new(cover.CountOf(source.Set.Solutions))
	}
	return nil
}

// enterLibrary adds the chosen backends or engines. One that cannot take the
// set is left out with the reason, unless that leaves nothing to measure.
func (c *contest) enterLibrary(h *heat) error {
	backends, engines := c.chosen()
	var refusals []error
	enter := func(contender *bench.Contender, err error) {
		if err == nil {
			h.contenders = append(h.contenders, contender)
		} else {
			refusals = append(refusals, err)
		}
	}
	for _, threads := range c.threads {
		refusals = nil
		for i := 0; h.puzzles != nil && i < len(backends); i++ {
			if a := c.algorithmIndex(string(backends[i])); a >= 0 {
				enter(h.puzzles.Algorithm(c.algorithms[a], threads))
			} else {
				enter(h.puzzles.Backend(backends[i], threads, c.newSolver))
			}
		}
		for i := 0; h.instance != nil && i < len(engines); i++ {
			enter(h.instance.Engine(dlx.Settings{Engine: engines[i], Threads: threads, Memo: c.memo}))
		}
	}
	if len(h.contenders) == 0 && len(c.peers) == 0 && !c.touring {
		return fmt.Errorf("%s: %w", h.name, cmp.Or(append(refusals, errors.New("none of the chosen solvers is for this kind of set"))...))
	}
	for i := 0; i < len(refusals) && len(c.backends)+len(c.engines) > 0; i++ {
		c.run.Notef("%s: left out: %v", h.name, refusals[i])
	}
	return nil
}
