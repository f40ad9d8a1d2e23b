package model

import (
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// Queens returns the problem of placing n queens on an n by n board so that no
// two attack each other. Option row*n + column puts a queen there, counting from 0.
func Queens(n int) (*cover.Problem, error) {
	if err := checkOrder(n); err != nil {
		return nil, err
	}
	var b cover.Builder
	rows, columns := make([]cover.Item, n), make([]cover.Item, n)
	// A queen in the middle attacks the most squares, so the middle lines come
	// first and win ties (Knuth's "organ-pipe" order, TAOCP 7.2.2.1).
	for i := range n {
		line := (n + i) / 2
		if i%2 == 1 {
			line = n/2 - (i+1)/2
		}
		rows[line] = b.Primary("r" + strconv.Itoa(line+1))
		columns[line] = b.Primary("c" + strconv.Itoa(line+1))
	}
	rising, falling := numbered(b.Secondary, "a", 2*n-1), numbered(b.Secondary, "b", 2*n-1)
	for row := range n {
		for column := range n {
			b.Option(rows[row], columns[column], rising[row+column], falling[n-1-row+column])
		}
	}
	// A mirror and a flip about a diagonal give all eight turns of the board.
	b.Symmetry(slices.Concat(pairs(columns, reversed(columns)), pairs(rising, reversed(falling)), pairs(reversed(falling), rising))...)
	b.Symmetry(slices.Concat(pairs(rows, columns), pairs(columns, rows), pairs(falling, reversed(falling)))...)
	return b.Build()
}
