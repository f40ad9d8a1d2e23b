// Package model states classic puzzles as exact-cover problems, and draws the
// solutions of packings. Its functions are also worked examples of [cover.Builder].
package model

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// MaxOrder is the greatest n that [Queens] and [Langford] take.
const MaxOrder = 2000

func checkOrder(n int) error {
	if n < 1 || n > MaxOrder {
		return fmt.Errorf("the size must be from 1 to %d, not %d", MaxOrder, n)
	}
	return nil
}

// numbered declares the items prefix1 to prefixN.
func numbered(declare func(name string) cover.Item, prefix string, n int) []cover.Item {
	items := make([]cover.Item, n)
	for i := range items {
		items[i] = declare(prefix + strconv.Itoa(i+1))
	}
	return items
}

// pairs returns the moves of a symmetry that sends each item of from to its match in to.
func pairs(from, to []cover.Item) [][2]cover.Item {
	moves := make([][2]cover.Item, len(from))
	for i := range moves {
		moves[i] = [2]cover.Item{from[i], to[i]}
	}
	return moves
}

func reversed(items []cover.Item) []cover.Item {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}
