package sudokucmd

import (
	"fmt"
	"math/big"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

const (
	// soloFrom is how many solutions make a count long: some milliseconds, at the least.
	soloFrom = 100_000
	// soloDelay leaves the progress line to the whole input while its puzzles are quick.
	soloDelay = 300 * time.Millisecond
)

// solo runs a long search of record i on all threads, and shows its progress.
// It waits for the earlier records, so the memory of only one is needed at a time.
func (s *searcher) solo(i int, search func(*sudoku.Solver)) error {
	if err := s.Out.Flush(); err != nil {
		return err
	}
	f := s.flags
	if f.soloist == nil {
		var err error
		if f.soloist, err = sudoku.NewSolver(sudoku.Settings{Backend: f.Backend, Timeout: s.run.Timeout, Threads: s.run.Threads}); err != nil {
			return err
		}
	}
	number, began, last := cli.Grouped(s.Origin(i).Index), time.Now(), 0.0
	f.soloist.OnProgress(func(now sudoku.Progress) {
		if now.Fraction < last { // another method has taken over
			began = time.Now()
		}
		last = now.Fraction
		if time.Since(began) < soloDelay {
			return
		}
		text := "puzzle " + number
		if !now.Count.Is(0) {
			text += fmt.Sprintf(": %.3g solutions", new(big.Float).SetInt(now.Count.Big()))
		}
		f.Current.Store(&cli.Progress{Text: text, Fraction: now.Fraction, Began: began})
	})
	defer f.Current.Store(nil)
	search(f.soloist)
	return nil
}
