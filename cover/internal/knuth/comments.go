package knuth

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

// The comments that have a meaning. Other programs skip them, and solve the same problem.
const (
	// EscapedComment, above the items, says that names are percent-encoded.
	EscapedComment = "| names: percent-encoded"
	// SymmetryComment starts a line that lists the cycles of a symmetry, parted by
	// bars. "a b c | d e" sends a to b, b to c and c to a, and swaps d and e.
	SymmetryComment = "| symmetry:"
)

// symmetryMark matches [SymmetryComment] as people type it: with a few words round
// "symmetry" before the colon, or with no colon if the word comes first. To skip
// one would make a count up to symmetry wrong, so it takes in some prose too.
var symmetryMark = scan.Pattern(`(?i)^(?:(\W*symmetry\s*:)|[^:]*\bsymmetr(?:y|ies)\b[^:]*:|\W*symmetr(?:y|ies)(?:\s*=|\s|$))`)

// maxSymmetries bounds the declarations, each of which takes memory for every
// item. The generators of a group that can be counted with are far fewer.
const maxSymmetries = 64

// A declaration is a comment that may list a symmetry.
type declaration struct {
	scan.Line
	cycles  int  // their offset
	isPlain bool // it cannot be prose, so a fault in it is worth a warning
}

// readComment keeps a comment that says something of the problem. It starts at that offset.
func (r *reader) readComment(l scan.Line, offset int) {
	const longestMark = 48
	if !r.pastItems && string(l.Trimmed()) == EscapedComment {
		r.escaped = true
	}
	head := l.Text[offset:min(len(l.Text), offset+longestMark)]
	if !bytes.Contains(bytes.ToLower(head), []byte("symmetr")) || len(r.symmetries) > maxSymmetries {
		return
	}
	if mark := symmetryMark().FindSubmatchIndex(head); mark != nil {
		r.symmetries = append(r.symmetries, declaration{l.Clone(), offset + mark[1], mark[2] >= 0})
	}
}

// declareSymmetries leaves a fault for whoever asks for the symmetries, as it must not keep the problem from being read.
func (r *reader) declareSymmetries() {
	for i, d := range r.symmetries {
		fault := d.First().Errorf("more than %d symmetries are declared, which is the limit", maxSymmetries)
		if i < maxSymmetries {
			fault = r.declareSymmetry(d)
		}
		if fault != nil {
			if r.Symmetries, r.SymmetryFault = nil, fault; d.isPlain {
				r.Warnings = append(r.Warnings, fault)
			}
			return
		}
	}
}

func (r *reader) declareSymmetry(d declaration) *scan.Error {
	const hint = `; a comment about symmetry must list one, as in "| symmetry: a b c | d e"`
	image, moved := make([]draft.Item, len(r.Names)), map[draft.Item]bool{}
	for item := range image {
		image[item] = draft.Item(item)
	}
	last := draft.Item(-1) // of the cycle so far, whose image is the first
	for start, end := d.Word(d.cycles); start < end; start, end = d.Word(end) {
		word := d.Span(start, end)
		item, declared := r.Named[string(word.Text)]
		switch {
		case word.Is("|"):
			last = -1
			continue
		case !declared:
			return word.Errorf("the symmetry names %s, which is no item"+hint, scan.Quote(word.Text))
		case moved[item]:
			return word.Errorf("the symmetry names item %s twice", scan.Quote(word.Text))
		case last >= 0:
			image[item], image[last] = image[last], item
		}
		last, moved[item] = item, true
	}
	if len(moved) == 0 {
		return d.First().Errorf("the symmetry names no item" + hint)
	}
	if !slices.IsSorted(image) {
		r.Symmetries = append(r.Symmetries, image)
	}
	return nil
}

// EndsColor reports whether the name of a colour cannot hold r.
func EndsColor(r rune) bool { return r == 0 || unicode.IsSpace(r) }

// EndsItem reports whether the name of an item cannot hold r.
func EndsItem(r rune) bool { return EndsColor(r) || r == ':' || r == '|' }

// Escape returns a name as it is written below [EscapedComment].
func Escape(name string) string {
	var text []byte
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		for _, b := range []byte(name[:size]) {
			if EndsItem(r) || r == '%' {
				text = fmt.Appendf(text, "%%%02X", b)
			} else {
				text = append(text, b)
			}
		}
		name = name[size:]
	}
	return string(text)
}

// unescapeNames accepts only what Escape writes, so no two names become one.
func (r *reader) unescapeNames() error {
	if !r.escaped {
		return nil
	}
	for _, names := range [][]string{r.Names, r.ColorNames} {
		for i, text := range names {
			if names[i], _ = url.PathUnescape(text); Escape(names[i]) != text {
				return scan.Field{Line: r.declaredAt}.Errorf(`the name %s is not encoded as %q promises: only blanks, ":", "|" and "%%" are, as in "a%%3Ab"`,
					scan.Quote([]byte(text)), EscapedComment)
			}
		}
	}
	clear(r.Named)
	for item, name := range r.Names {
		r.Named[name] = draft.Item(item)
	}
	return nil
}
