package sudokucmd

import (
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// puzzleFields are the part of a JSON record that gives a puzzle as a result.
type puzzleFields struct {
	Puzzle string `json:"puzzle,omitempty"`
	Clues  int    `json:"clues,omitempty"`
	format.Description
}

func fieldsOf(p sudoku.Puzzle, alphabet format.Alphabet) puzzleFields {
	fields := puzzleFields{Puzzle: string(alphabet.AppendPuzzle(nil, p)), Description: format.Describe(p.Shape, alphabet)}
	for _, clue := range p.Clues {
		if clue != sudoku.Blank {
			fields.Clues++
		}
	}
	return fields
}

// readBackNote says which flags it takes to read back what is written in a format, or returns "".
func readBackNote(to format.Format, shape *sudoku.Shape) string {
	if flags := format.FlagsNeeded(to, shape); flags != "" {
		return "to read the output back, give " + flags
	}
	return ""
}

// appendPuzzle writes p as the result for record i, in that record's alphabet.
func (b *batch) appendPuzzle(text *[]byte, i int, p sudoku.Puzzle, asJSON bool) (err error) {
	if !asJSON {
		*text = append(b.Alphabet(i).AppendPuzzle(*text, p), '\n')
		return nil
	}
	*text, err = cli.AppendJSON(*text, struct {
		origin
		puzzleFields
	}{b.origin(i), fieldsOf(p, b.Alphabet(i))})
	return err
}
