// Package solo reads the game ids of Solo, from Simon Tatham's puzzle collection.
//
// An id is parameters, a colon, the clues, and after commas any regions, cages and sums:
//
//	2x2:a1b2d3_4e
//
// The parameters are the rows and columns of a box, or a size and "j" for a
// jigsaw; then "x" for diagonals and "k" for a killer.
package solo

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// id also matches a seed, which has "#" for the colon. Symmetries and levels only steer the generator.
var id = token.Pattern(`^(?:\S*/solo\.html#)?(\d\d?)(?:x(\d\d?)|(j))((?:[jxka]|[rm]d?\d|d[a-z])*)(?:(?::|%3A)([\w,%]*[a-z_][\w,%]*)|(?:#|%23)\d{4,})$`)

// Starts reports whether text is an id or a seed, or a link to one.
func Starts(text string) bool {
	return len(text) > len("2x2:p")-1 && (token.IsDigit(rune(text[0])) && strings.ContainsAny(text[1:3], "xj") || strings.Contains(text, "/solo.html#")) && id().MatchString(text)
}

// Read returns the puzzle of a text that [Starts] accepts. What the user said of the layout is added to it.
func Read(text string, asked sudoku.Layout) (sudoku.Puzzle, error) {
	p, err := read(id().FindStringSubmatch(text), asked)
	if err != nil {
		return sudoku.Puzzle{}, fmt.Errorf("an id of Solo: %w", err)
	}
	return p, nil
}

var letterPairs = token.Pattern(`[rm]d?\d|d[a-z]`)

func read(match []string, asked sudoku.Layout) (p sudoku.Puzzle, err error) {
	flags, parts := match[3]+letterPairs().ReplaceAllString(match[4], ""), strings.Split(strings.ReplaceAll(match[5], "%2C", ","), ",")
	isJigsaw, isKiller := strings.Contains(flags, "j"), strings.Contains(flags, "k")
	layout := sudoku.Layout{BoxRows: token.Value(match[1]), BoxCols: max(token.Value(match[2]), 1), Diagonal: asked.Diagonal || strings.Contains(flags, "x"), Windoku: asked.Windoku}
	size := layout.BoxRows * layout.BoxCols
	isJigsaw = isJigsaw || layout.BoxCols == 1
	switch want := 1 + token.Count([]bool{isJigsaw, isKiller, isKiller}, func(is bool) bool { return is }); {
	case match[5] == "":
		return p, errors.New(`a seed only names a puzzle; give the id from "Specific", which has a colon`)
	case size < sudoku.MinSize || size > sudoku.MaxSize:
		return p, fmt.Errorf("unsupported shape %dx%[1]d: a grid has %d to %d rows", size, sudoku.MinSize, sudoku.MaxSize)
	case len(parts) != want:
		return p, fmt.Errorf("the id has %s, not %d", token.Plural(len(parts), "part"), want)
	}
	if isJigsaw {
		layout.BoxRows, layout.BoxCols = 0, 0
		if layout.Regions, err = labels(parts[1], size); err != nil {
			return p, err
		}
	}
	if p.Shape, err = sudoku.NewShape(layout); err != nil {
		return p, err
	}
	clues, err := numbers(parts[0], size)
	for _, n := range clues {
		if p.Clues = append(p.Clues, sudoku.Value(n)); n > size {
			return p, fmt.Errorf("%d is not a value from 1 to %d", n, size)
		}
	}
	if err == nil && isKiller {
		p.Shape, err = withCages(p.Shape, parts[len(parts)-2], parts[len(parts)-1])
	}
	return p, err
}

func withCages(shape *sudoku.Shape, walls, sumText string) (*sudoku.Shape, error) {
	cageOf, err := labels(walls, shape.Size())
	if err != nil {
		return nil, err
	}
	sums, err := numbers(sumText, shape.Size())
	if err != nil {
		return nil, err
	}
	var cages []sudoku.Rule
	for _, cells := range board.Groups(cageOf) {
		cage := rule.Cage{Cells: cells}
		for _, cell := range cells {
			if cage.Sum != 0 && sums[cell] != 0 {
				return nil, fmt.Errorf("%s gives its cage a second sum", shape.CellName(cell))
			}
			cage.Sum += sums[cell]
		}
		cages = append(cages, cage)
	}
	return shape.With(cages...)
}

var numberOrRun = token.Pattern(`\d{1,4}|[^_]`)

// numbers reads one for each cell. The letters a to z stand for 1 to 26 blanks, and "_" parts two numbers.
func numbers(text string, size int) (cells []int, _ error) {
	for _, item := range numberOrRun().FindAllString(text, size*size+1) {
		if n, err := strconv.Atoi(item); err == nil {
			cells = append(cells, n)
		} else if token.IsLower(rune(item[0])) {
			cells = append(cells, make([]int, item[0]-'a'+1)...)
		} else {
			return nil, fmt.Errorf("%q is neither a number nor a run of blanks", item)
		}
	}
	if len(cells) != size*size {
		return nil, fmt.Errorf("%s, not %d", token.Plural(len(cells), "cell"), size*size)
	}
	return cells, nil
}

// labels reads the walls between cells, and gives the cells that no wall parts one label. The edges
// are those within each row, then those within each column, and a last one that is a wall.
func labels(text string, size int) ([]int, error) {
	perSide := size * (size - 1)
	// Solo reads "z" as 26 open edges, but writes it for 25. Only one of them gives the right length.
	open := edges(text, 26, 2*perSide+1)
	if open == nil {
		open = edges(text, 25, 2*perSide+1)
	}
	if open == nil {
		return nil, fmt.Errorf("the walls %s are not those of a %dx%[2]d grid", token.Quote(text), size)
	}
	labels := make([]int, size*size)
	for cell := range labels {
		labels[cell] = cell
	}
	for i, isOpen := range open {
		a := i/(size-1)*size + i%(size-1)
		b := a + 1
		if i >= perSide {
			a = i%(size-1)*size + (i-perSide)/(size-1)
			b = a + size
		}
		if isOpen {
			merge(labels, labels[b], labels[a])
		}
	}
	return labels, nil
}

func merge(labels []int, from, to int) {
	for cell, label := range labels {
		if label == from {
			labels[cell] = to
		}
	}
}

// edges says of each whether it is open, or returns nil unless there are count of them.
// A wall is "_", and a to y are 1 to 25 open edges and a wall.
func edges(text string, z, count int) (open []bool) {
	for _, c := range []byte(text) {
		switch {
		case len(open) >= count || c != '_' && !token.IsLower(rune(c)):
			return nil
		case c == '_':
			open = append(open, false)
		case c == 'z':
			open = append(open, slices.Repeat([]bool{true}, z)...)
		default:
			open = append(append(open, slices.Repeat([]bool{true}, int(c-'a'+1))...), false)
		}
	}
	if len(open) != count || open[count-1] {
		return nil
	}
	return open
}
