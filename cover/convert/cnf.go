package convert

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// maxCounterCells bounds the variables that count the uses of items.
const maxCounterCells = 1 << 28

// WriteCNF writes p as a formula in the DIMACS format, without its costs.
// Variable 1 is the first option. The options decide all the further variables,
// so the formula has as many models as p has solutions.
func WriteCNF(w io.Writer, p *cover.Problem) error {
	all := usesOf(p)
	var cells int64
	for item, u := range all {
		bounds := p.Bounds(cover.Item(item))
		if cells += int64(len(u.plain)) * int64(counterWidth(len(u.plain), bounds)); cells > maxCounterCells {
			return fmt.Errorf("the bounds of the items need more than %d variables, which is the limit", maxCounterCells)
		}
	}
	// The header gives the size, so the formula is first made without being written.
	size := encode(p, all, nil)
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "c An exact-cover problem: variables 1 to %d are its options, in order\np cnf %d %d\n", p.NumOptions(), size.last, size.clauses)
	encode(p, all, out)
	return out.Flush()
}

// A literal is a variable or its negative, or one of two constants.
type literal = variable

const (
	always literal = math.MaxInt64
	never          = -always
)

type formula struct {
	out     *bufio.Writer // nil if only the size is wanted
	err     error
	last    variable
	clauses int64
}

func encode(p *cover.Problem, all []uses, out *bufio.Writer) *formula {
	f := &formula{out: out, last: variable(p.NumOptions())}
	for item, u := range all {
		bounds, sum := p.Bounds(cover.Item(item)), u.plain
		if !p.IsPrimary(cover.Item(item)) {
			bounds.Max = 1
		}
		for _, c := range u.colors {
			sum = append(sum, f.anyOf(c.options))
		}
		f.bound(sum, bounds)
	}
	return f
}

func (f *formula) clause(literals ...literal) {
	if slices.Contains(literals, always) {
		return
	}
	if f.clauses++; f.out == nil || f.err != nil {
		return
	}
	text := f.out.AvailableBuffer()
	for _, l := range literals {
		if l != never {
			text = append(strconv.AppendInt(text, int64(l), 10), ' ')
		}
	}
	_, f.err = f.out.Write(append(text, "0\n"...))
}

func (f *formula) anyOf(options []variable) variable {
	f.last++
	for _, option := range options {
		f.clause(-option, f.last)
	}
	f.clause(append([]literal{-f.last}, options...)...)
	return f.last
}

// counterWidth is how far the uses among n options must be counted.
func counterWidth(n int, bounds cover.Bounds) int {
	if bounds.Max < n {
		return bounds.Max + 1
	}
	return min(bounds.Min, n)
}

// bound keeps the number of true variables within bounds.
func (f *formula) bound(sum []variable, bounds cover.Bounds) {
	// Up to this length, pairs take fewer clauses than a counter.
	const pairwise = 16
	if bounds.Min == 1 {
		f.clause(sum...)
		bounds.Min = 0
	}
	switch {
	case bounds.Min > len(sum):
		f.clause()
	case bounds.Max == 1 && len(sum) <= pairwise:
		for i, a := range sum {
			for _, b := range sum[:i] {
				f.clause(-b, -a)
			}
		}
	default:
		atLeast := f.count(sum, counterWidth(len(sum), bounds))
		if f.clause(atLeast[bounds.Min]); bounds.Max < len(sum) {
			f.clause(-atLeast[bounds.Max+1])
		}
	}
}

// count is Sinz's sequential counter (CP 2005), with both directions of each
// definition. Element k of the result holds if at least k of sum do.
func (f *formula) count(sum []variable, width int) []literal {
	atLeast := []literal{always}
	for range width {
		atLeast = append(atLeast, never)
	}
	for i, x := range sum {
		if f.err != nil {
			break
		}
		if cells := min(width, i+1); f.out == nil && cells > 0 {
			// Four clauses a cell, less those that a constant satisfies at the two ends of the row.
			f.last, f.clauses = f.last+variable(cells), f.clauses+4*int64(cells)-1
			if atLeast[cells] == never {
				f.clauses--
			}
			atLeast[cells] = f.last
			continue
		}
		for k := min(width, i+1); k > 0; k-- {
			f.last++
			before, oneShort, now := atLeast[k], atLeast[k-1], f.last
			f.clause(-before, now)
			f.clause(-x, -oneShort, now)
			f.clause(-now, before, x)
			f.clause(-now, oneShort)
			atLeast[k] = now
		}
	}
	return atLeast
}
