package sudokucmd

import (
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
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

func (s *searcher) writeJSON(record any) (err error) {
	s.Out.Text, err = cli.AppendJSON(s.Out.Text, record)
	return err
}

// appendPuzzle writes p as the result for record i, in that record's alphabet.
func (s *searcher) appendPuzzle(i int, p sudoku.Puzzle) (err error) {
	if s.run.JSON {
		return s.writeJSON(struct {
			stream.Origin
			puzzleFields
		}{s.Origin(i), fieldsOf(p, s.Alphabet(i))})
	}
	record := format.Record{Puzzle: p, Alphabet: s.Alphabet(i), HasOwnShape: s.HasOwnShape(i)}
	s.Out.Text, err = record.AppendLine(s.Out.Text)
	s.Out.Text = append(s.Out.Text, '\n')
	return err
}

// everyColumn is for the commands that write a puzzle and nothing else.
func everyColumn(format.Column) bool { return true }
