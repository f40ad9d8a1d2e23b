package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

func (f *puzzleFile) check(ctx context.Context, stdout, _ []byte) (verified bool, err error) {
	hasSolutions, err := f.checkSolutions(ctx, stdout)
	if err != nil {
		return false, err
	}
	hasVerdicts, err := f.checkVerdicts(stdout)
	return hasSolutions || hasVerdicts, err
}

// checkVerdicts looks at output with a line for each puzzle, in the words of our own command.
func (f *puzzleFile) checkVerdicts(stdout []byte) (verified bool, err error) {
	if bytes.Count(stdout, []byte("\n")) != f.copies*len(f.forms) {
		return false, nil
	}
	counts := map[string]uint64{"invalid": 0, "none": 0, "unique": 1, "multiple": 2}
	i := 0
	for line := range bytes.Lines(stdout) {
		verdict, _, _ := bytes.Cut(bytes.TrimSpace(line), []byte("\t"))
		if count, known := counts[string(verdict)]; known && f.originals[i].count != nil {
			if verified = f.originals[i].count.Is(min(count, f.limit)); !verified {
				return false, f.wrong(i, fmt.Errorf("it said %s", verdict))
			}
		}
		i = (i + 1) % len(f.forms)
	}
	return verified, nil
}

// checkSolutions takes every word that is a full grid for a solution. Each must
// solve a puzzle, and each puzzle that is owed one must get it.
func (f *puzzleFile) checkSolutions(ctx context.Context, stdout []byte) (verified bool, err error) {
	var owed, others ring
	for i, from := range f.originals {
		if from.isUnique() { // then every solver must print its solution
			owed.forms = append(owed.forms, i)
		} else {
			others.forms = append(others.forms, i)
		}
	}
	solved := make([]int, len(f.forms))
	known := map[string]int{}
	for word := range bytes.FieldsFuncSeq(stdout, func(r rune) bool { return r != '.' && !strings.ContainsRune(symbols, r) }) {
		grid := f.parseSolution(word)
		if grid == nil {
			continue
		}
		solves := func(i int) bool { return known[string(word)] == i+1 || f.forms[i].Verify(grid) == nil }
		i, found := owed.find(solves, 1)
		if !found {
			i, found = others.find(solves, len(others.forms))
		}
		if !found {
			i, found = owed.find(solves, len(owed.forms))
		}
		if err := ctx.Err(); err != nil {
			return false, err
		} else if !found {
			return false, fmt.Errorf("%w: %s solves none of the puzzles", ErrWrong, word)
		}
		known[string(word)], verified = i+1, true
		solved[i]++
	}
	if i := slices.IndexFunc(owed.forms, func(i int) bool { return solved[i] < f.copies }); i >= 0 && verified {
		return false, f.wrong(owed.forms[i], errors.New("its solution is missing"))
	}
	return verified, nil
}

const symbols = "123456789ABCDEFGHIJKLMNOP"

// parseSolution returns nil unless word is a full grid the size of some puzzle.
func (f *puzzleFile) parseSolution(word []byte) sudoku.Grid {
	for shape := range f.shapes {
		if len(word) == shape.NumCells() && !bytes.Contains(word, []byte(".")) {
			grid := make(sudoku.Grid, len(word))
			for cell, symbol := range word {
				grid[cell] = sudoku.Value(strings.IndexByte(symbols, symbol) + 1)
			}
			return grid
		}
	}
	return nil
}

// A ring searches forms from just after the last one found, which is at once
// when solutions come in order.
type ring struct {
	forms []int
	next  int
}

func (r *ring) find(match func(form int) bool, tries int) (form int, found bool) {
	for step := range min(tries, len(r.forms)) {
		if at := (r.next + step) % len(r.forms); match(r.forms[at]) {
			r.next = at + 1
			return r.forms[at], true
		}
	}
	return 0, false
}
