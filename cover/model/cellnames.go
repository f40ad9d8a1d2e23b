package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/cover"
)

// rowColumnCell reads a name like r1c2.
func rowColumnCell(name string) (Cell, bool) {
	rest, ok := strings.CutPrefix(name, "r")
	cell, isPair := decimalPair(rest, "c")
	return cell, ok && isPair
}

// commaCell reads a name like 1,2 or (1,2).
func commaCell(name string) (Cell, bool) { return decimalPair(strings.Trim(name, "()"), ",") }

func decimalPair(text, separator string) (Cell, bool) {
	rowText, columnText, _ := strings.Cut(text, separator)
	row, rowErr := strconv.ParseUint(rowText, 10, 30)
	column, columnErr := strconv.ParseUint(columnText, 10, 30)
	return Cell{int(row), int(column)}, rowErr == nil && columnErr == nil
}

// twoDigitCell reads a name like 0b: a digit each for row and column, as Knuth has them.
func twoDigitCell(name string) (Cell, bool) {
	n, err := strconv.ParseUint(name, 36, 16)
	return Cell{int(n / 36), int(n % 36)}, err == nil && len(name) == 2 && name == strings.ToLower(name)
}

// boardOf finds the items of p that are named like cells.
func boardOf(p *cover.Problem) (map[cover.Item]Cell, error) {
	for _, parse := range []func(string) (Cell, bool){rowColumnCell, commaCell, twoDigitCell} {
		board, plausible := map[cover.Item]Cell{}, false
		for item := range cover.Item(p.NumItems()) {
			if cell, ok := parse(p.ItemName(item)); ok {
				board[item] = cell
				// The r1 and c1 of other models are two digits too, but lie far down.
				plausible = plausible || len(p.ItemName(item)) > 2 || cell.Row <= 1
			}
		}
		if !plausible {
			continue
		}
		if _, size := Shape(slices.Collect(maps.Values(board))).extent(); size.Row > maxCells/size.Column {
			return nil, fmt.Errorf("the board spans more than %d cells, which is the limit for a picture", maxCells)
		}
		return board, nil
	}
	return nil, errors.New("this is no packing: no items are named like cells (r1c2, 1,2 or 12)")
}
