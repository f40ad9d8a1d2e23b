package variant

import (
	"context"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// A Relation is what some lines of ISS text are to each other.
type Relation int

const (
	Parts   Relation = iota // of one puzzle, as ISS saves it
	List                    // a puzzle each, as dlx writes them
	Unclear                 // either could be meant
)

// Lines gathers lines of ISS text, to tell their [Relation]. Its zero value has none.
//
// A puzzle states its shape, each clue and each switch once. So lines that both
// state one are two puzzles, and that settles nearly every list at its second line.
type Lines struct {
	stated     map[string]bool
	depth      int  // of the blocks that are open
	repeats    bool // two lines state the same thing
	loneRules  int  // lines of one rule
	isBroken   bool // a line cannot stand alone
	afterShape bool // the latest line was a Shape and nothing else
	candidates []candidate
}

// A candidate is a line with enough on it to be a puzzle.
type candidate struct {
	text     string
	hasClues bool
}

// Add takes the next line, without its comment.
func (l *Lines) Add(text string) {
	text = strings.Join(strings.Fields(text), "")
	items := slices.DeleteFunc(strings.Split(text, "."), func(item string) bool { return item == "" })
	isInside, hasShape := l.depth > 0 || !strings.HasPrefix(text, "."), strings.Contains(text, ".Shape~")
	if !strings.HasPrefix(text, ".") && len(items) > 0 {
		items = items[1:] // the rest of an item
	}
	var statements []string
	hasClues := false
	for _, item := range items {
		switch name, args, _ := strings.Cut(item, "~"); {
		case name == "Or" || name == "And" || name == "Replicate":
			l.depth++
		case name == "End":
			l.depth--
		case l.depth > 0:
		case name == "" || name == "Given":
			hasClues, statements = true, append(statements, cluesIn(args)...)
		case name == "Shape":
			statements = append(statements, name)
		case args == "" || name == "Diagonal" || name == "Var" || len(items) > 2 && name != "Cage":
			statements = append(statements, item)
		case name == "Cage" && len(items) > 2:
			for _, cell := range strings.Split(args, "~")[1:] {
				statements = append(statements, name+strings.ToUpper(cell))
			}
		}
	}
	l.state(statements)
	l.isBroken = l.isBroken || isInside || l.depth > 0 || l.afterShape && !hasShape
	switch l.afterShape = hasShape && len(items) == 1; {
	case isInside || l.afterShape:
	case len(items) == 1 && !hasClues && !coversMuch(text):
		l.loneRules++
	default:
		l.candidates = append(l.candidates, candidate{text, hasClues})
	}
}

// cluesIn returns the cells to which the arguments of an item give one value.
func cluesIn(args string) (cells []string) {
	for arg := range strings.SplitSeq(args, "~") {
		if cell, values, _ := strings.Cut(arg, "_"); !strings.Contains(values, "_") {
			cells = append(cells, strings.ToUpper(cell))
		}
	}
	return cells
}

func (l *Lines) state(statements []string) {
	l.repeats = l.repeats || slices.ContainsFunc(statements, func(s string) bool { return l.stated[s] })
	if l.stated == nil {
		l.stated = map[string]bool{}
	}
	for _, s := range statements {
		l.stated[s] = true
	}
}

// IsList reports whether the lines so far are a list, whatever follows.
func (l *Lines) IsList() bool { return l.repeats && !l.isBroken && l.loneRules < 2 }

// Relation returns that of all the lines.
func (l *Lines) Relation() Relation {
	const mostTried = 8 // a longer list would have repeated itself
	switch {
	case l.IsList():
		return List
	case l.repeats:
		return Unclear
	case l.isBroken || len(l.candidates) < 2 || len(l.candidates) > mostTried:
		return Parts
	}
	return l.byCounting()
}

// byCounting settles the rest by what setters make: puzzles with few solutions.
func (l *Lines) byCounting() Relation {
	var all strings.Builder
	var whole, drafts, withClues, unreadable int
	for _, c := range l.candidates {
		all.WriteString(c.text)
		switch count, err := countFew(c.text); {
		case err != nil:
			unreadable++
		case count < few:
			whole++
		case c.hasClues:
			withClues++
		case coversMuch(c.text):
			drafts++
		}
	}
	if whole > 1 {
		return List
	}
	switch count, err := countFew(all.String()); {
	case err != nil && unreadable == 0: // as when their sizes differ
		return List
	case count != 1 && (withClues > 1 || drafts > 1 || whole == 1 && withClues+drafts > 0):
		return Unclear
	}
	return Parts
}

// coversMuch reports whether text names enough cells to be a puzzle without clues.
func coversMuch(text string) bool {
	return strings.Count(strings.ToUpper(text), "~R") > sudoku.Classic().NumCells()/2
}

// few is more solutions than a finished puzzle has, and fewer than a part of one.
const few = 10

// countFew counts up to few, or as far as it soon gets: a mere part of a puzzle has that many at once.
func countFew(text string) (count int, err error) {
	r, err := Read(text, sudoku.Layout{})
	if err != nil {
		return 0, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	solver, _ := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})          // the settings are valid
	result, _ := solver.Count(&allowance{ctx, cancel, mostLooks}, r.Puzzle, few) // clues that clash have none
	return int(result.Count.Big().Int64()), nil
}

// An allowance is a context that ends when it has been looked at so often. The search looks
// after each stretch of so many steps, so it stops at the same one on any machine.
type allowance struct {
	context.Context
	cancel context.CancelFunc
	looks  int
}

const mostLooks = 1000

func (a *allowance) Err() error {
	if a.looks--; a.looks < 0 {
		a.cancel()
	}
	return a.Context.Err()
}
