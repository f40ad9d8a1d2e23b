package knuth

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
	"example.com/exactcover/internal/spelling"
)

// In Knuth's format "#", "//" and "\" are names like any other. This file helps
// those who meant them as a comment or a continuation.

const (
	hashHint = `"#" starts no comment in this format: a comment is a line that starts with "|"`
	aawHint  = `"//" and "\" are names in this format: for the aaw dialect use --format aaw`
)

// hintFor returns advice if word looks like the syntax of another format.
func (r *reader) hintFor(word []byte) string {
	switch {
	case string(word) == "#":
		return hashHint
	case !r.aaw && (bytes.HasPrefix(word, []byte("//")) || string(word) == `\`):
		return aawHint
	}
	return ""
}

const maxSuspects = 10

// A suspect is an item that may have been declared by mistake.
type suspect struct {
	item    draft.Item
	warning *scan.Error
}

func (r *reader) noteDialect(word scan.Field, item draft.Item) {
	if hint := r.hintFor(word.Text); hint != "" && len(r.suspects) < maxSuspects {
		warning := word.Errorf("item %s is in no option; %s", scan.Quote(word.Text), hint)
		r.suspects = append(r.suspects, suspect{item, warning})
	}
}

func (r *reader) warnOfDialect() {
	for _, s := range r.suspects {
		if !r.IsUsed(s.item) {
			r.Warnings = append(r.Warnings, s.warning)
			return
		}
	}
}

func (r *reader) undeclared(word scan.Field, name []byte) error {
	cause := fmt.Sprintf("item %s is not declared on line %d; the nearest name is %s",
		scan.Quote(name), r.declaredAt, scan.Quote([]byte(nearest(r.Names, string(name)))))
	hint := r.hintFor(word.Text)
	if hint == "" && len(r.suspects) > 0 {
		hint = r.hintFor([]byte(r.Names[r.suspects[0].item]))
	}
	if hint != "" {
		cause += "; " + hint
	}
	return word.Errorf("%s", cause)
}

// nearest returns the first of the names that are most like name.
func nearest(names []string, name string) (best string) {
	name = strings.ToLower(name[:min(len(name), scan.LongestShown)])
	least := 1 << 30
	for _, candidate := range names {
		other := strings.ToLower(candidate[:min(len(candidate), scan.LongestShown)])
		if max(len(name)-len(other), len(other)-len(name)) >= least {
			continue
		}
		if distance := spelling.Distance(name, other); distance < least {
			best, least = candidate, distance
		}
	}
	return best
}
