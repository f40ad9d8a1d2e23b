package model

import "example.com/exactcover/cover"

// Langford returns the problem of arranging 1, 1, 2, 2, ..., n, n in a row with
// k numbers between the two k's. A row and its reverse are two solutions.
func Langford(n int) (*cover.Problem, error) {
	if err := checkOrder(n); err != nil {
		return nil, err
	}
	var b cover.Builder
	digits, slots := numbered(b.Primary, "d", n), numbered(b.Primary, "s", 2*n)
	for i, digit := range digits {
		for left, right := 0, i+2; right < len(slots); left, right = left+1, right+1 {
			b.Option(digit, slots[left], slots[right])
		}
	}
	b.Symmetry(pairs(slots, reversed(slots))...)
	return b.Build()
}
