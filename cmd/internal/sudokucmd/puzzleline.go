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

// appendPuzzle writes p as the result for record i, in that record's alphabet.
func (s *searcher) appendPuzzle(i int, p sudoku.Puzzle) (err error) {
	b := s.batch
	if s.run.JSON {
		s.out.Text, err = cli.AppendJSON(s.out.Text, struct {
			stream.Origin
			puzzleFields
		}{b.Origin(i), fieldsOf(p, b.Alphabet(i))})
		return err
	}
	record := format.Record{Puzzle: p, Alphabet: b.Alphabet(i), HasOwnShape: b.HasOwnShape(i)}
	s.out.Text, err = record.AppendLine(s.out.Text)
	s.out.Text = append(s.out.Text, '\n')
	return err
}

// everyColumn is for the commands that write a puzzle and nothing else.
func everyColumn(format.Column) bool { return true }
