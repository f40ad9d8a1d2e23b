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

var letterPairs = token.Pattern(`[rm]d?\d|d[a-z]`)

// Read returns the puzzle of a text that [Starts] accepts.
func Read(text string) (*board.Board, error) {
	const where = "an id of Solo"
	match := id().FindStringSubmatch(text)
	flags, parts := match[3]+letterPairs().ReplaceAllString(match[4], ""), strings.Split(strings.ReplaceAll(match[5], "%2C", ","), ",")
	shape, err := shapeOf(token.Value(match[1]), max(token.Value(match[2]), 1), flags, parts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", where, err)
	}
	b := board.From(shape)
	b.Where = where
	for cell, n := range numbers(b, parts[0]) {
		if n != 0 {
			b.Allow(sudoku.Cell(cell), b.Values(n)...)
		}
	}
	if strings.Contains(flags, "k") {
		addCages(b, parts[len(parts)-2], parts[len(parts)-1])
	}
	return b, nil
}

func shapeOf(rows, cols int, flags string, parts []string) (_ *sudoku.Shape, err error) {
	layout, size := sudoku.Layout{Diagonal: strings.Contains(flags, "x")}, rows*cols
	isJigsaw, isKiller := strings.Contains(flags, "j") || cols == 1, strings.Contains(flags, "k")
	switch want := 1 + token.Count([]bool{isJigsaw, isKiller, isKiller}, func(is bool) bool { return is }); {
	case len(parts) == 1 && parts[0] == "":
		err = errors.New(`a seed only names a puzzle; give the id from "Specific", which has a colon`)
	case size < sudoku.MinSize || size > sudoku.MaxSize:
		err = fmt.Errorf("unsupported shape %dx%[1]d: a grid has %d to %d rows", size, sudoku.MinSize, sudoku.MaxSize)
	case len(parts) != want:
		err = fmt.Errorf("the id has %s, not %d", token.Plural(len(parts), "part"), want)
	case isJigsaw:
		layout.Regions, err = labels(parts[1], size)
	default:
		layout.BoxRows, layout.BoxCols = rows, cols
	}
	if err != nil {
		return nil, err
	}
	return sudoku.NewShape(layout)
}

func addCages(b *board.Board, walls, sumText string) {
	cageOf, err := labels(walls, b.Size)
	if err != nil {
		b.Failf("%w", err)
	}
	sums := numbers(b, sumText)
	for _, cells := range board.Groups(cageOf) {
		cage := rule.Cage{Cells: cells}
		for _, cell := range cells {
			if cage.Sum != 0 && sums[cell] != 0 {
				b.Failf("%s gives its cage a second sum", b.Grid.CellName(cell))
			}
			cage.Sum += sums[cell]
		}
		b.Add(cage)
	}
}

var numberOrRun = token.Pattern(`\d{1,4}|[^_]`)

// numbers reads one for each cell. The letters a to z stand for 1 to 26 blanks, and "_" parts two numbers.
func numbers(b *board.Board, text string) (cells []int) {
	want := b.Size * b.Size
	for _, item := range numberOrRun().FindAllString(text, want+1) {
		if n, err := strconv.Atoi(item); err == nil {
			cells = append(cells, n)
		} else if token.IsLower(rune(item[0])) {
			cells = append(cells, make([]int, item[0]-'a'+1)...)
		} else {
			b.Failf("%q is neither a number nor a run of blanks", item)
		}
	}
	if len(cells) != want {
		b.Failf("%s, not %d", token.Plural(len(cells), "cell"), want)
		return make([]int, want)
	}
	return cells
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
	labels := board.Apart(size * size)
	for i, isOpen := range open {
		a := i/(size-1)*size + i%(size-1)
		b := a + 1
		if i >= perSide {
			a = i%(size-1)*size + (i-perSide)/(size-1)
			b = a + size
		}
		if isOpen {
			board.Join(labels, sudoku.Cell(a), sudoku.Cell(b))
		}
	}
	return labels, nil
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
