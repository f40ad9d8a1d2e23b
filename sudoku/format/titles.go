package format

import (
	"cmp"
	"fmt"
	"strings"
)

// A titler names each puzzle by the text before it. It holds a titled puzzle
// back, since the next grid may be titled as its solution.
type titler struct {
	out func(*draft)

	title    textLine // prose
	comment  string
	holdNext bool // even if it has no title
	held     *draft

	skipped, firstSkipped int // lines of prose that named nothing
}

func (t *titler) isIdle() bool { return t.title.text == "" && t.held == nil && !t.holdNext }

func (t *titler) setTitle(line textLine) {
	t.skipTitle()
	t.title = textLine{number: line.number, text: trimLabel(line.text)}
}

func (t *titler) skipTitle() {
	if t.title.text != "" {
		t.skipped, t.firstSkipped = t.skipped+1, cmp.Or(t.firstSkipped, t.title.number)
	}
	t.title = textLine{}
}

func (t *titler) add(g *draft) {
	title := cmp.Or(t.title.text, t.comment)
	hold := t.holdNext || title != ""
	if g.label != "" {
		t.skipTitle()
	}
	g.label = cmp.Or(g.label, title)
	t.title, t.comment, t.holdNext = textLine{}, "", false

	if held := t.held; held != nil && roleOf(g.label) == roleSolution && g.isFull() && !held.isFull() && answers(g, held) {
		held.stated = g
		t.release()
		return
	}
	t.release()
	if hold && g.stated == nil && g.err == nil {
		t.held = g
	} else {
		t.out(g)
	}
}

// announcesPuzzle reports whether a line starts with a word like "Puzzle".
func announcesPuzzle(line string) bool {
	rest := strings.TrimLeftFunc(line, isLetter)
	return roleOf(line[:len(line)-len(rest)]) >= roleBoard
}

func (t *titler) release() {
	if t.held != nil {
		t.out(t.held)
		t.held = nil
	}
}

func (t *titler) notes() []string {
	if t.skipped == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s of text skipped, from line %d", plural(t.skipped, "line"), t.firstSkipped)}
}
