package draft

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Role is what its name says about a field. From Solution on, the greater
// the role, the surer that a grid in the field is the puzzle.
type Role int8

const (
	Result  Role = iota - 5 // a column that dlx has added
	Shape                   // boxes, diagonals, windows or the alphabet
	Regions                 // the map of a jigsaw
	Solution
	Progress
	None
	Board
	Puzzle
	Givens
)

var (
	// A stem counts anywhere in a name, and the first role that has one wins. Under
	// other names the values tell: a full grid is a solution, and an open one the puzzle.
	stems = []struct {
		role  Role
		stems string
	}{
		{Givens, "given clues initial original start unsolved"},
		{Solution, "solution answer solved predict response completion output"},
		{Regions, "region"},
		{Progress, "progress state current user player entries notes history mask undo moves"},
		{Puzzle, "puzzle quiz question mission problem"},
		{Board, "board grid sudoku"},
	}
	wordBreak = token.Pattern(`(\p{Ll})(\p{Lu})`)
	// shapeName matches the words of a name, in lower case with spaces between them.
	shapeName = token.Pattern(`^((is|has) )?(alphabet|diagonals?|windoku|hyper|` +
		`(box|block|sub ?grid|region)(es|s)? ?(size|shape|dims?|dimensions|w|width|cols|columns|h|height|rows))$|^(box|box[hw])$`)
)

// spaced returns the words of a name like "antiKnight" or "box_width".
func spaced(name string) string {
	if strings.ContainsFunc(name, token.IsUpper) {
		name = strings.ToLower(wordBreak().ReplaceAllString(name, "$1 $2"))
	}
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("_-+ .", r) }), " ")
}

// TitleRole returns the role of a title, which can name a grid but gives no shape.
func TitleRole(title string) Role {
	title = strings.ToLower(title)
	for _, s := range stems {
		for stem := range strings.SplitSeq(s.stems, " ") {
			if strings.Contains(title, stem) {
				return s.role
			}
		}
	}
	return None
}

// Named returns an empty field with all that its name says.
func Named(name string) Field {
	const longestName = 64
	if name == "" || len(name) > longestName {
		return Field{Name: name}
	}
	words := spaced(name)
	f := Field{Name: name, Role: TitleRole(name), Heading: doubt.HeadingOf(strings.Fields(words))}
	switch f.LabelRank = LabelRank(slices.Index(labelNames, strings.ToLower(name)) + 1); {
	case strings.HasPrefix(name, "dlx_"):
		f.Role = Result
	case shapeName().MatchString(words) && !strings.ContainsAny(name[len(name)-1:], "+-"):
		f.Role = Shape
	case f.Heading >= doubt.Rules && (f.Role == Progress || f.Role == Givens):
		f.Role = None // as in "knight_moves" and "sandwich_clues"
	}
	return f
}

// A LabelRank is 0 unless the name of a field says that it holds a label. The greatest names the record.
type LabelRank int8

var labelNames = []string{"comment", "source", "id", "name", "title", "label"}

// IsLabel reports whether f could name its record.
func (f *Field) IsLabel() bool {
	return f.LabelRank > 0 && f.Text != "" && !f.IsNull() && !f.IsNested && (f.Grid == nil || f.Grid.Count() < ClassicCells)
}

// LabelOf returns the text and the index of the field that names a record, or -1.
func LabelOf(fields []Field) (text string, at int) {
	at = -1
	for i := range fields {
		if f := &fields[i]; f.IsLabel() && (at < 0 || f.LabelRank > fields[at].LabelRank) {
			text, at = f.Text, i
		}
	}
	return text, at
}
