package convert

import (
	"bufio"
	"fmt"
	"io"

	"example.com/exactcover/cover"
)

// WriteLP writes p as a 0/1 program of least cost, in the LP format that HiGHS,
// CPLEX, Gurobi, SCIP and GLPK read. Variable x1 is the first option. The
// variables after the options each say that an item has one colour.
func WriteLP(w io.Writer, p *cover.Problem) error {
	out := &lpWriter{Writer: bufio.NewWriter(w)}
	fmt.Fprintf(out, "\\ An exact-cover problem: x1 to x%d are its options, in order\nMinimize\n cost:", p.NumOptions())
	for o := range cover.Option(p.NumOptions()) {
		out.term(fmt.Sprintf(" + %d x%d", p.Cost(o), o+1))
	}
	if p.NumOptions() == 0 {
		out.term(" 0 x1")
	}
	out.WriteString("\nSubject To\n")
	last := variable(p.NumOptions())
	for i, u := range usesOf(p) {
		item := cover.Item(i)
		fmt.Fprintf(out, "\\ item %+.60q\n", p.ItemName(item))
		for _, c := range u.colors {
			last++
			u.plain = append(u.plain, last)
			for _, option := range c.options {
				fmt.Fprintf(out, " x%d - x%d <= 0\n", option, last)
			}
		}
		switch bounds := p.Bounds(item); {
		case !p.IsPrimary(item):
			out.row(u.plain, "<=", 1)
		case bounds.Min == bounds.Max:
			out.row(u.plain, "=", bounds.Min)
		default:
			out.row(u.plain, ">=", bounds.Min)
			out.row(u.plain, "<=", bounds.Max)
		}
	}
	out.WriteString("Binary\n")
	for v := range max(last, 1) {
		out.term(fmt.Sprintf(" x%d", v+1))
	}
	out.WriteString("\nEnd\n")
	return out.Flush()
}

type lpWriter struct {
	*bufio.Writer
	width int
}

// term breaks long lines, as some solvers take only 255 characters.
func (w *lpWriter) term(text string) {
	if w.width += len(text); w.width > 200 {
		w.width = len(text)
		w.WriteByte('\n')
	}
	w.WriteString(text)
}

func (w *lpWriter) row(sum []variable, relation string, bound int) {
	w.width = 0
	for _, v := range sum {
		w.term(fmt.Sprintf(" + x%d", v))
	}
	if len(sum) == 0 { // the format has no empty sum
		w.term(" 0 x1")
	}
	fmt.Fprintf(w, " %s %d\n", relation, bound)
	w.width = 0
}
