package logic

import (
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
)

// A Technique is a kind of deduction. Its value is the name that players know it by.
type Technique string

// The techniques, in the order in which they are tried.
const (
	FullHouse              Technique = "full house"
	HiddenSingle           Technique = "hidden single"
	DirectPointing         Technique = "direct pointing"
	DirectClaiming         Technique = "direct claiming"
	DirectHiddenPair       Technique = "direct hidden pair"
	NakedSingle            Technique = "naked single"
	DirectHiddenTriple     Technique = "direct hidden triple"
	Pointing               Technique = "pointing"
	Claiming               Technique = "claiming"
	NakedPair              Technique = "naked pair"
	XWing                  Technique = "X-wing"
	HiddenPair             Technique = "hidden pair"
	NakedTriple            Technique = "naked triple"
	Swordfish              Technique = "swordfish"
	HiddenTriple           Technique = "hidden triple"
	XYWing                 Technique = "XY-wing"
	XYZWing                Technique = "XYZ-wing"
	UniqueRectangle        Technique = "unique rectangle"
	UniqueLoop             Technique = "unique loop"
	NakedQuad              Technique = "naked quad"
	Jellyfish              Technique = "jellyfish"
	HiddenQuad             Technique = "hidden quad"
	BUG                    Technique = "bivalue universal grave"
	AlignedPairExclusion   Technique = "aligned pair exclusion"
	XCycle                 Technique = "X-cycle"
	YCycle                 Technique = "Y-cycle"
	XChain                 Technique = "X-chain"
	Cycle                  Technique = "bidirectional cycle"
	ForcingChain           Technique = "forcing chain"
	AlignedTripleExclusion Technique = "aligned triple exclusion"
	Nishio                 Technique = "Nishio"
	CellForcingChains      Technique = "cell forcing chains"
	RegionForcingChains    Technique = "region forcing chains"
	DynamicChains          Technique = "dynamic forcing chains"
	DynamicChainsPlus      Technique = "dynamic forcing chains plus"
	NestedChains           Technique = "nested forcing chains"
	// TrialAndError takes a value from the solution when nothing else applies. It is rated [MaxRating].
	TrialAndError Technique = "trial and error"
)

// What is reported in place of a technique. These are rated 0.
const (
	// Solved stands for the hardest technique of a grid with no empty cell.
	Solved Technique = "solved"
	// WrongEntry is a player's entry that is not in the solution.
	WrongEntry Technique = "wrong entry"
	// WrongMarks is a cell whose pencilmarks leave out its value.
	WrongMarks Technique = "wrong pencilmarks"
)

// A Candidate is a value in a cell of the classic grid.
type Candidate struct {
	Cell  sudoku.Cell
	Value sudoku.Value
}

// A Step is one deduction, or the correction of a mistake.
type Step struct {
	Technique Technique
	Rating    Rating
	// Placed are the values to enter, and Eliminated those to strike out. The
	// eliminations that follow from a placement by the rules alone are not listed.
	Placed, Eliminated []Candidate
	// Restored are the pencilmarks to put back, after [WrongMarks].
	Restored []Candidate
	// Cells are the cells that the argument rests on.
	Cells []sudoku.Cell
	// Reason is the argument, on one line.
	Reason string
	// Position is the grid before the step: the values entered, and as marks
	// the candidates of the other cells.
	Position sudoku.Puzzle
}

// Effects returns what the step does, as in "r1c2=5 r3c4-7": "=" places a
// value, "-" eliminates one and "+" restores one.
func (s Step) Effects() string {
	var effects []string
	for i, list := range [][]Candidate{s.Placed, s.Eliminated, s.Restored} {
		for _, c := range list {
			effects = append(effects, fmt.Sprintf("%v%c%d", cell(c.Cell), "=-+"[i], c.Value))
		}
	}
	return strings.Join(effects, " ")
}

// NeedsMarks reports whether a player needs pencilmarks to follow the step.
func (s Step) NeedsMarks() bool {
	return s.Technique != FullHouse && s.Technique != HiddenSingle && s.Technique != WrongEntry
}

// A move is a step as the techniques find it. Putting it into words costs far
// more than finding it, so that is left until somebody asks.
type move struct {
	technique Technique
	rating    Rating
	// places says that the only target is placed. Otherwise all are eliminated.
	places  bool
	targets []candidate
	// explain must be called before the board changes or the next move is sought.
	explain func() (reason string, cells cellSet)
}

func (m *move) step(b *board) Step {
	reason, cells := m.explain()
	step := Step{Technique: m.technique, Rating: m.rating, Reason: reason, Position: b.puzzle()}
	list := &step.Eliminated
	if m.places {
		list = &step.Placed
	}
	for _, c := range sorted(m.targets) {
		*list = append(*list, Candidate{sudoku.Cell(c.cell()), sudoku.Value(c.digit() + 1)})
	}
	for c := range cells.all {
		step.Cells = append(step.Cells, sudoku.Cell(c))
	}
	return step
}

// join returns "a, b and c", with the given word for "and".
func join[T any](items []T, word string) string {
	var text strings.Builder
	for i, item := range items {
		switch {
		case i > 0 && i == len(items)-1:
			text.WriteString(" " + word + " ")
		case i > 0:
			text.WriteString(", ")
		}
		fmt.Fprint(&text, item)
	}
	return text.String()
}
