package rule

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"sync"

	"example.com/exactcover/sudoku"
)

// The limits on a pattern, before and after its repeats are written out.
const maxPattern, maxInstructions = 1000, 4000

// A Regex says that the numbers of its cells, read in order, match the whole of a pattern.
// The numbers are 0 to 9, and then letters from a for 10. The pattern may also have
// . [] [^] - () | * + ? {n} {n,} and {n,m}.
type Regex struct {
	Pattern string
	Cells   []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Regex) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	var text []byte
	for _, n := range numbersAt(shape, grid, r.Cells) {
		text = strconv.AppendInt(text, int64(n), 36)
	}
	return regexp.MustCompilePOSIX("^(" + strings.ToLower(r.Pattern) + ")$").Match(text)
}

// Lower implements [sudoku.Rule].
func (r Regex) Lower(l *sudoku.Lowering) {
	lowerMachine(l, "Regex "+r.Pattern, [][]sudoku.Cell{r.Cells}, func() *Machine {
		program, err := r.compile(l.Shape())
		if err != nil {
			l.Require(false, fmt.Sprintf("the pattern %.30q: %v", r.Pattern, err))
			return nil
		}
		return machineOf(l, program)
	})
}

// Package regexp knows more than these, and takes some mistakes for plain text.
var operators = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\d+,?\d*\}|\[\^|[\[\]().|*+?]|\b-\b`) })

func (r Regex) compile(shape *sudoku.Shape) (*syntax.Prog, error) {
	if len(r.Pattern) > maxPattern {
		return nil, fmt.Errorf("it has more than %d characters", maxPattern)
	}
	pattern := strings.ToLower(r.Pattern)
	for _, symbol := range operators().ReplaceAllString(pattern, "") {
		if n, err := strconv.ParseInt(string(symbol), 36, 0); err != nil || shape.ValueOf(int(n)) == sudoku.Blank {
			return nil, fmt.Errorf("%q is not a value of the grid", symbol)
		}
	}
	tree, err := syntax.Parse(pattern, syntax.POSIX) // in which a+? is (a+)?
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, errors.New(mistake.Code.String())
	} else if _, err := syntax.Parse("^("+pattern+")$", syntax.POSIX); err != nil {
		return nil, errors.New("it is nested about 1,000 deep, which is the limit")
	}
	program, err := syntax.Compile(tree.Simplify())
	if err == nil && len(program.Inst) > maxInstructions {
		err = fmt.Errorf("with its repeats written out it has more than %d steps", maxInstructions)
	}
	return program, err
}

// machineOf returns a machine with a state for each instruction. Only those that read or accept are ever entered.
func machineOf(l *sudoku.Lowering, program *syntax.Prog) *Machine {
	seen := make([]int, len(program.Inst))
	var follow func(found []int, pc uint32, visit int) []int
	follow = func(found []int, pc uint32, visit int) []int {
		if seen[pc] == visit || !l.Spend(1) {
			return found
		}
		seen[pc] = visit
		switch inst := program.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			return follow(follow(found, inst.Out, visit), inst.Arg, visit)
		case syntax.InstCapture, syntax.InstNop:
			return follow(found, inst.Out, visit)
		}
		return append(found, int(pc))
	}
	m := &Machine{Starts: follow(nil, uint32(program.Start), -1), States: make([]State, len(program.Inst))}
	for pc, inst := range program.Inst {
		state := &m.States[pc]
		if state.Accepts = inst.Op == syntax.InstMatch; len(inst.Rune) == 0 {
			continue
		}
		for _, to := range follow(nil, inst.Out, pc+1) {
			for v := range l.Shape().AllValues().All() {
				if inst.MatchRune(rune(strconv.FormatInt(int64(l.Shape().Number(v)), 36)[0])) {
					state.Moves = append(state.Moves, Move{int(v - 1), to})
				}
			}
		}
		l.Spend(len(state.Moves))
	}
	return m
}
