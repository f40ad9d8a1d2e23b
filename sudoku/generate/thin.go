package generate

import (
	"context"
	"slices"

	"example.com/exactcover/sudoku"
)

// A thinner erases in turn each orbit of clues that a unique puzzle can spare. It stops
// at each question for a solver, so that the questions of many can go in one batch.
type thinner struct {
	unitTable
	puzzle sudoku.Puzzle
	// trial shares its clues. During a question, the cell just erased is marked with its other values.
	trial   sudoku.Puzzle
	saved   sudoku.Grid
	holders []unitSet // for each value, the units in which it is a clue

	orbits  []orbit
	tried   int // orbits
	erased  int // cells of the next
	spare   int // how many more clues may go
	asking  bool
	allowed sudoku.ValueSet // the marks that the question hides
}

// start begins on p, whose clues it changes, and of which it leaves at least minClues.
func (t *thinner) start(units unitTable, p sudoku.Puzzle, orbits []orbit, minClues int) {
	trial := p
	trial.Marks = append(t.trial.Marks[:0], p.Marks...)
	for all := p.Shape.AllValues(); len(trial.Marks) < len(p.Clues); {
		trial.Marks = append(trial.Marks, all)
	}
	*t = thinner{
		unitTable: units, puzzle: p, trial: trial, saved: append(t.saved[:0], p.Clues...),
		holders: append(t.holders[:0], make([]unitSet, p.Shape.Size()+1)...),
		orbits:  orbits, spare: countClues(p.Clues) - minClues,
	}
	for cell, v := range p.Clues {
		t.holders[v] = t.holders[v].union(t.unitsOf[cell])
	}
}

// finish puts the questions that are left to a solver, one by one, and returns the thinned puzzle.
func (t *thinner) finish(ctx context.Context, solver *sudoku.Solver) (sudoku.Puzzle, error) {
	for t.asks() {
		result, err := solver.Count(ctx, t.trial, 1)
		if err != nil {
			return sudoku.Puzzle{}, err
		}
		t.answer(!result.Count.Is(0))
	}
	return t.puzzle, nil
}

// asks goes on until it must know whether t.trial has a solution, and returns false if it is done.
func (t *thinner) asks() bool {
	for !t.asking && t.tried < len(t.orbits) {
		switch o := t.orbits[t.tried]; {
		case t.erased == len(o):
			t.tried, t.erased, t.spare = t.tried+1, 0, t.spare-len(o)
		case t.erased == 0 && (!o.isGiven(t.trial.Clues) || len(o) > t.spare):
			t.tried++
		default:
			t.erase(o[t.erased])
		}
	}
	return t.asking
}

// erase takes away a clue and, unless it is a single, asks for a solution with another
// value there. That is cheaper than to find the known solution as well.
func (t *thinner) erase(cell sudoku.Cell) {
	v, others := t.trial.Clues[cell], t.trial.Marks[cell]
	for bit, holders := range t.holders[1:] {
		others &^= sudoku.ValueSet(min(holders.common(t.unitsOf[cell]), 1)) << (bit & 63)
	}
	others &^= sudoku.SetOf(v)
	t.holders[v] = t.holders[v].without(t.unitsOf[cell])
	if t.asking = others != 0 && !t.isHiddenSingle(cell, v); t.asking {
		t.allowed, t.trial.Marks[cell] = t.trial.Marks[cell], others
	}
	t.trial.Clues[cell] = sudoku.Blank
	t.erased++
}

// isHiddenSingle reports whether some unit of a clue has no blank that the holders leave open to its value.
func (t *thinner) isHiddenSingle(cell sudoku.Cell, v sudoku.Value) bool {
	clues, holders := t.trial.Clues, t.holders[v]
	for rest := t.unitsOf[cell]; rest != (unitSet{}); {
		var index int
		index, rest = rest.cutFirst()
		least := uint64(1)
		for _, other := range t.units[index] {
			least = min(least, uint64(clues[other])|holders.common(t.unitsOf[other]))
		}
		if least != 0 && len(t.units[index]) == t.shape.Size() {
			return true
		}
	}
	return false
}

// answer says whether t.trial has a solution, in which case the orbit stays.
func (t *thinner) answer(solvable bool) {
	o := t.orbits[t.tried]
	t.trial.Marks[o[t.erased-1]], t.asking = t.allowed, false
	if solvable {
		for _, cell := range o[:t.erased] {
			v := t.saved[cell]
			t.trial.Clues[cell], t.holders[v] = v, t.holders[v].union(t.unitsOf[cell])
		}
		t.tried, t.erased = t.tried+1, 0
	}
}

const (
	// mostTogether puzzles keep the lanes full until near the end of each round of questions.
	mostTogether = 256
	// Fewer than leastTogether are searched sooner one by one.
	leastTogether = 8
)

// thinTogether answers a question from each thinner in one batch, again and again. It leaves
// them unfinished once they are too few to gain from that, or if a search fails.
func thinTogether(ctx context.Context, solver *sudoku.Solver, thinners []*thinner) {
	var questions []sudoku.Puzzle
	var answers []sudoku.Outcome
	for {
		thinners = slices.DeleteFunc(thinners, func(t *thinner) bool { return !t.asks() })
		if len(thinners) < leastTogether {
			return
		}
		questions = questions[:0]
		for _, t := range thinners {
			questions = append(questions, t.trial)
		}
		answers, _ = solver.CountBatch(ctx, answers[:0], questions, 1)
		for i, t := range thinners {
			if i == len(answers) || answers[i].Err != nil {
				return
			}
			t.answer(!answers[i].Count.Is(0))
		}
	}
}
