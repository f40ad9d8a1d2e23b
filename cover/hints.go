package cover

import (
	"bytes"
	"fmt"
)

// In Knuth's format "#", "//" and "\" are names like any other. This file helps
// those who meant them as a comment or a continuation.

const (
	hashHint = `"#" starts no comment in this format: a comment is a line that starts with "|"`
	aawHint  = `"//" and "\" are names in this format: for the aaw dialect use --format aaw`
)

// hintFor returns advice if word looks like the syntax of another format.
func (t *textReader) hintFor(word []byte) string {
	switch {
	case string(word) == "#":
		return hashHint
	case !t.aaw && (bytes.HasPrefix(word, []byte("//")) || string(word) == `\`):
		return aawHint
	}
	return ""
}

// A suspect is an item that may have been declared by mistake.
type suspect struct {
	item    Item
	warning *SyntaxError
}

func (t *textReader) noteDialect(word field, item Item) {
	if hint := t.hintFor(word.text); hint != "" && len(t.suspects) < maxWarnings {
		warning := t.lines.errorAt(word, "item %s is in no option; %s", quote(word.text), hint)
		t.suspects = append(t.suspects, suspect{item, warning})
	}
}

func (t *textReader) warnOfDialect() {
	for _, s := range t.suspects {
		if t.usedIn[s.item] == 0 {
			t.document.Warnings = append(t.document.Warnings, s.warning)
			return
		}
	}
}

func (t *textReader) undeclared(word field, name []byte) error {
	p := &t.builder.problem
	cause := fmt.Sprintf("item %s is not declared on line %d; the nearest name is %s",
		quote(name), t.declaredAt, quote([]byte(p.ItemName(p.nearestItem(name)))))
	hint := t.hintFor(word.text)
	if hint == "" && len(t.suspects) > 0 {
		hint = t.hintFor([]byte(p.ItemName(t.suspects[0].item)))
	}
	if hint != "" {
		cause += "; " + hint
	}
	return t.lines.errorAt(word, "%s", cause)
}
