package doubt

import "strings"

// A wordList has a space before and after each word.
type wordList string

// has reports whether the list has a word or its singular.
func (l wordList) has(word string) bool {
	singular := strings.TrimSuffix(word, "s")
	return word != "" && (strings.Contains(string(l), " "+word+" ") || singular != word && strings.Contains(string(l), " "+singular+" "))
}

// These say what is known to be harmless. A word that they lack costs a needless "?", and never a wrong verdict.
const (
	facts wordList = " meta metadata info stat statistic option setting config param author source rating difficulty level score technique" +
		" strategy strategies count time timing usage size dimension version date unique uniqueness minimal proper valid solvable correct" +
		" success ok solved complete completed finished verified checked published public featured active daily favorite favourite guess" +
		" guessing backtracking train test head link style "

	stock wordList = " normal standard classic classical regular usual ordinary traditional vanilla basic default plain sudoku rule apply applies" +
		" follow a an the and or of in into to from through with within without so such that is are be it its they as by for per all any each" +
		" every one exactly only just must should can may has have do does fill filled place put enter write use using contain containing hold" +
		" appear occur unique distinct different digit number value symbol integer grid board puzzle cell square empty blank missing given" +
		" clue original initial solve complete nine four six sub small smaller marked bold outlined inclusive same more than at most remain "
	houses    wordList = " row col column box boxes block subgrid region house "
	asides    wordList = " answer solution output respond response reply return print format json step fog "
	negations wordList = " no not never cannot cant "
	forbidden wordList = " repeat repeated repeating repetition duplicate duplicated twice once change changed "
)

// These add doubt where a value alone would pass for a label.
const (
	announcements wordList = " rule ruleset constraint restriction condition variant variation "
	kinds         wordList = " type kind mode category tag "
	variants      wordList = " killer cage thermo thermometer arrow knight king queen sandwich kropki xv whisper renban palindrome consecutive" +
		" nonconsecutive skyscraper disjoint entropic diagonal windoku hyper jigsaw irregular squiggly evenodd oddeven greaterthan" +
		" zipper nabner lockout quadruple parity inequality extraregion xsudoku sudokux "
	demands wordList = " must cannot cant differ different sum add increase apply applies also contain rule solve "
	marks   wordList = " circle circled dot shaded grey gray green coloured colored adjacent neighbouring neighboring orthogonally odd "
)
