package tree

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/draft"
)

// A list of chat messages is one record. What the user says holds the puzzle, and what the model replies its solution.

var speakers = map[string]draft.Role{
	"system": draft.None, "developer": draft.None, "user": draft.Board, "human": draft.Board,
	"assistant": draft.Solution, "gpt": draft.Solution, "model": draft.Solution,
}

// asMessage reads an item like {"role": "user", "content": "..."} as a field that has the speaker for its name.
func (c *container) asMessage() (m member, ok bool) {
	if c.Name != "" || len(c.members) < 2 || len(c.members) > mostInLeaf {
		return m, false
	}
	find := func(names ...string) int {
		return slices.IndexFunc(c.members, func(m member) bool { return slices.Contains(names, m.Name) })
	}
	speaker, content := find("role", "from"), find("content", "value", "text", "parts")
	if speaker < 0 || content < 0 || c.grids > 1 || c.grids == 1 && c.members[content].Grid == nil {
		return m, false
	}
	m.Field = c.members[content].Field
	m.Name = strings.ToLower(c.members[speaker].Text)
	m.Role, ok = speakers[m.Name]
	return m, ok
}

// addMessage gives a reply to the puzzle before it, so that each of several turns keeps its own.
func (t *Tree) addMessage(m member) error {
	c := t.top()
	if m.Role == draft.Solution && m.Grid != nil && len(c.members) > 0 && t.hints.AnswerColumn == "" {
		if asked := c.members[len(c.members)-1]; asked.Grid != nil && asked.Role == draft.Board {
			asked.Grid.Stated = append(asked.Grid.Stated, m.Grid.Answer())
			return nil
		}
	}
	return t.add(m)
}
