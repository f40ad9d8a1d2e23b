package draft

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/token"
)

// A Role is what its name says about a field. From Solution on, the greater
// the role, the surer that a grid in the field is the puzzle.
type Role int

const (
	Rule    Role = iota - 5 // a rule that is not applied, such as "cages"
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
	// A stem counts anywhere in a name, and the first role that has one wins.
	stems = []struct {
		role  Role
		stems []string
	}{
		{Givens, strings.Fields("given clues initial original start unsolved")},
		{Solution, strings.Fields("solution answer solved lösung loesung soluci soluz")},
		{Regions, strings.Fields("region")},
		{Progress, strings.Fields("progress state current user player entries notes history mask undo moves")},
		{Puzzle, strings.Fields("puzzle quiz question mission problem rätsel")},
		{Board, strings.Fields("board grid sudoku")},
	}
	wordBreak = token.Pattern(`(\p{Ll})(\p{Lu})`)
	// These match the words of a name, in lower case with spaces between them.
	ruleWords = token.Pattern(`killer|thermo|knight|sandwich|kropki|whisper|renban|palindrom|consec|skyscraper|inequalit|futoshiki|` +
		`disjoint|quadruple|entropic|anti ?(king|queen|diag)|kings? ?(move|rule)|extra ?(region|group|house|unit)|(greater|less) ?than|` +
		`\b(cages?|arrows?|kings?|xv|odd|even|oddeven|parity|between|clones?|x ?sums?|asterisk|girandola|toroidal|constraints?|is x|x ?sudoku|sudoku ?x)\b`)
	// listOfRules is for names that are harmless on a number.
	listOfRules = token.Pattern(`^(odds|evens|sums|dots|ratios?|differences?|m(in|ax)imums?|negative)$`)
	shapeName   = token.Pattern(`^((is|has) )?(alphabet|diagonals?|windoku|hyper|` +
		`(box|block|sub ?grid|region)(es|s)? ?(size|shape|dims?|dimensions|w|width|cols|columns|h|height|rows))$|^(box|box[hw])$`)
	// statistic is for names such as num_cages and arrow_color, which give no rule.
	statistic = token.Pattern(`\b(id|colou?r|checked|propagations?|time|ms|score|rating|symmetr\w+)\b`)
)

// spaced returns the words of a name like "antiKnight" or "box_width".
func spaced(name string) string {
	if strings.ContainsFunc(name, token.IsUpper) {
		name = strings.ToLower(wordBreak().ReplaceAllString(name, "$1 $2"))
	}
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' || r == ' ' || r == '.' }), " ")
}

// TitleRole returns the role of a title, which can name a grid but gives no rule.
func TitleRole(title string) Role {
	title = strings.ToLower(title)
	for _, s := range stems {
		if slices.ContainsFunc(s.stems, func(stem string) bool { return strings.Contains(title, stem) }) {
			return s.role
		}
	}
	return None
}

// RoleOf returns the role of a field's name.
func RoleOf(name string) Role {
	const longestName = 64
	if name == "" || len(name) > longestName {
		return None
	}
	role, words := TitleRole(name), spaced(name)
	switch {
	case shapeName().MatchString(words) && !strings.HasSuffix(name, "-"):
		return Shape
	case role != Solution && (ruleWords().MatchString(words) || listOfRules().MatchString(words) || strings.Contains(words, "diagonal")) && !statistic().MatchString(words):
		return Rule
	}
	return role
}

// namesKind is true of a field whose value may name a variant, as in "type": "killer".
func namesKind(name string) bool {
	return slices.ContainsFunc([]string{"type", "kind", "mode", "variant", "variants", "rule", "rules", "ruleset", "jigsaw"},
		func(kind string) bool {
			return len(name) >= len(kind) && strings.EqualFold(name[len(name)-len(kind):], kind) && !strings.EqualFold(name, "doctype")
		})
}

// Describes reports whether a field may say more about a puzzle than its cells do.
func (f *Field) Describes() bool { return f.Role < Solution || namesKind(f.Name) }

var labelNames = []string{"label", "title", "name", "id", "source", "comment"}

// LabelOf returns the text of the field that names a record.
func LabelOf(fields []Field) string {
	for _, name := range labelNames {
		for i := range fields {
			if f := &fields[i]; len(f.Name) == len(name) && f.Text != "" && !f.IsNested && (f.Grid == nil || f.Grid.Count() < ClassicCells) && strings.EqualFold(f.Name, name) {
				return f.Text
			}
		}
	}
	return ""
}
