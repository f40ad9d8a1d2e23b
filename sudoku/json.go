package sudoku

import (
	"encoding/json"
	"fmt"
)

// MarshalJSON returns the [Board] of s. It fails if s has variant rules, which package format can write.
func (s *Shape) MarshalJSON() ([]byte, error) {
	if s.rules != nil {
		return nil, fmt.Errorf("%w: JSON cannot hold the rule %s; write ISS text with package format", ErrUnsupported, s.RuleName(0))
	}
	return json.Marshal(s.board)
}

// UnmarshalJSON fails, since a shape never changes. Read a [Board] or a [Puzzle].
func (*Shape) UnmarshalJSON([]byte) error {
	return fmt.Errorf("%w: a Shape is read from JSON as a Board, or as part of a Puzzle", ErrUnsupported)
}

// UnmarshalJSON reads what [json.Marshal] wrote of a puzzle.
func (p *Puzzle) UnmarshalJSON(text []byte) (err error) {
	var parts struct {
		Shape *Board
		Clues Grid
		Marks []ValueSet
	}
	if err := json.Unmarshal(text, &parts); err != nil {
		return err
	}
	read := Puzzle{Clues: parts.Clues, Marks: parts.Marks}
	if parts.Shape != nil {
		if read.Shape, err = parts.Shape.Shape(); err == nil {
			err = read.checkForm()
		}
	}
	if err == nil {
		*p = read
	}
	return err
}
