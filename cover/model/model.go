// Package model states classic puzzles as exact-cover problems, and draws the
// solutions of packings. Its functions are also worked examples of [cover.Builder].
package model

import (
	"fmt"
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
