package iss

import (
	"net/url"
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

// pairs reads a key and then lists of cells. An empty argument ends a list, and
// so does one like "_name", which names those that follow.
func pairs[R pairRule](digits string) func(*reader) {
	return func(r *reader) {
		list := rule.Pair{Table: r.table(r.next(), digits)}
		endList := func() {
			if r.CheckLength(len(list.Cells)); len(list.Cells) > 1 {
				r.Add(R(list))
			}
			list.Cells = nil
		}
		for len(r.args) > 0 {
			switch arg := r.next(); {
			case arg == "":
				endList()
			case arg[0] == '_':
				endList()
				list.Name = arg[1:]
				if name, err := url.PathUnescape(list.Name); err == nil {
					list.Name = name
				}
			default:
				list.Cells = append(list.Cells, r.cell(arg))
			}
		}
		endList()
	}
}

func (r *reader) table(key, digits string) rule.Table {
	if key = strings.TrimRight(key, "A"); strings.Trim(key, digits) != "" || len(key) > keyLength(r.Size) {
		r.failf("%.20q is not the key of a table of %d values", key, r.Size)
	}
	return rule.NewTable(r.Size, func(a, b sudoku.Value) bool {
		bit := int(a-1)*r.Size + int(b-1)
		return bit/6 < len(key) && strings.IndexByte(digits, key[bit/6])>>(bit%6)&1 != 0
	})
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

// nameArg keeps dots and tildes out of the name of a list.
func nameArg(name string) string {
	return "_" + strings.NewReplacer(".", "%2E", "~", "%7E", "+", "%20").Replace(url.QueryEscape(name))
}
