package iss

import (
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// A key is the truth table of a relation, row by row, six bits to a digit and
// low bit first. Zeros at the end are left out. The older items swap two digits.
const (
	keyDigits    = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	oldKeyDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
)

type pairRule interface {
	rule.Pair | rule.PairX
	sudoku.Rule
}

// pairs reads a key and then lists of cells.
func pairs[R pairRule](digits string) func(*reader) {
	return func(r *reader) {
		table := r.table(r.next(), digits)
		r.lists(func(name string) {
			if cells := r.cells(1); len(cells) > 1 {
				r.Add(R(rule.Pair{Name: name, Table: table, Cells: cells}))
			}
		})
	}
}

func (r *reader) table(key, digits string) rule.Table {
	if key = strings.TrimRight(key, "A"); strings.Trim(key, digits) != "" || len(key) > keyLength(r.Size) {
		r.Failf("%.20q is not the key of a table of %d values", key, r.Size)
	}
	return rule.NewTable(r.Size, func(a, b sudoku.Value) bool {
		return hasBit(key, digits, int(a-1)*r.Size+int(b-1))
	})
}

func hasBit(key, digits string, bit int) bool {
	return bit/6 < len(key) && strings.IndexByte(digits, key[bit/6])>>(bit%6)&1 != 0
}

func keyLength(size int) int { return (size*size + 5) / 6 }

func keyOf(table rule.Table) string {
	key := make([]byte, keyLength(len(table)))
	for row, allowed := range table {
		for v := range allowed.All() {
			if bit := row*len(table) + int(v-1); int(v) <= len(table) {
				key[bit/6] |= 1 << (bit % 6)
			}
		}
	}
	for i, digit := range key {
		key[i] = keyDigits[digit]
	}
	return strings.TrimRight(string(key), "A")
}
