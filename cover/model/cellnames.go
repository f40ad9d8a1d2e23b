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

// rowColumnCell reads a name like r1c2 or r1c2l3.
func rowColumnCell(name string) (cube, bool) {
	rest, ok := strings.CutPrefix(name, "r")
	rowText, rest, _ := strings.Cut(rest, "c")
	c, isCell := cubeOf(append([]string{rowText}, strings.Split(rest, "l")...), 10)
	return c, ok && isCell
}

// commaCell reads a name like 1,2 or (1,2,3).
func commaCell(name string) (cube, bool) {
	return cubeOf(strings.Split(strings.Trim(name, "()"), ","), 10)
}

// digitsCell reads a name like 0b, with that many coordinates of a digit each, as Knuth has them.
func digitsCell(digits int) func(string) (cube, bool) {
	return func(name string) (cube, bool) {
		c, ok := cubeOf(strings.Split(name, ""), 36)
		return c, ok && len(name) == digits && name == strings.ToLower(name)
	}
}

// cubeOf reads a row, a column and perhaps a layer.
func cubeOf(coordinates []string, base int) (c cube, ok bool) {
	if len(coordinates) < 2 || len(coordinates) > 3 {
		return c, false
	}
	for i, text := range coordinates {
		n, err := strconv.ParseUint(text, base, 30)
		if err != nil {
			return c, false
		}
		c[[]axis{row, column, layer}[i]] = int(n)
	}
	return c, true
}

// boardOf finds the items of p that are named like cells.
func boardOf(p *cover.Problem) (map[cover.Item]cube, error) {
	const firstByDigits = 2
	for i, parse := range []func(string) (cube, bool){rowColumnCell, commaCell, digitsCell(2), digitsCell(3)} {
		board, plausible := map[cover.Item]cube{}, false
		for item := range cover.Item(p.NumItems()) {
			if c, ok := parse(p.ItemName(item)); ok {
				board[item] = c
				// The r1 and c1 of other models are digits too, but lie far down.
				plausible = plausible || i < firstByDigits || c[row] <= 1
			}
		}
		if !plausible {
			continue
		}
		if solid(slices.Collect(maps.Values(board))).isTooLarge() {
			return nil, fmt.Errorf("the board spans more than %d cells, which is the limit for a picture", maxCells)
		}
		return board, nil
	}
	return nil, errors.New("this is no packing: no items are named like cells (r1c2, 1,2 or 12)")
}
