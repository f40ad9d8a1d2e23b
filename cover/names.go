package cover

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Renamed returns p with plain names, in the order of the ids. The items are
// i0, i1, ... The first 62 colours are single letters and digits, as Knuth's
// programs need, and the rest c63, c64, ...
func (p *Problem) Renamed() *Problem {
	const shortColors = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return p.withNames(
		func(i int, _ string) string { return "i" + strconv.Itoa(i) },
		func(i int, _ string) string {
			if i < len(shortColors) {
				return shortColors[i : i+1]
			}
			return "c" + strconv.Itoa(i+1)
		})
}

// A renaming is given the index and the name of an item or a colour.
type renaming func(index int, name string) string

func (p *Problem) withNames(item, color renaming) *Problem {
	renamed := *p
	renamed.items, renamed.colors = slices.Clone(p.items), slices.Clone(p.colors)
	renamed.named = make(map[string]Item, len(p.items))
	for i, info := range p.items {
		renamed.items[i].name = item(i, info.name)
		renamed.named[renamed.items[i].name] = Item(i)
	}
	for i, name := range p.colors {
		renamed.colors[i] = color(i, name)
	}
	return &renamed
}

// escapedComment, above the items, says that names are percent-encoded. Other
// programs skip it and solve the same problem under the encoded names.
const escapedComment = "| names: percent-encoded"

func endsName(r rune) bool { return r == 0 || unicode.IsSpace(r) }

func endsItemName(r rune) bool { return endsName(r) || r == ':' || r == '|' }

func (p *Problem) needsEscapes() bool {
	return slices.ContainsFunc(p.colors, func(name string) bool { return strings.ContainsFunc(name, endsName) }) ||
		slices.ContainsFunc(p.items, func(item itemInfo) bool { return strings.ContainsFunc(item.name, endsItemName) })
}

func escape(_ int, name string) string {
	var text []byte
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		for _, b := range []byte(name[:size]) {
			if endsItemName(r) || r == '%' {
				text = fmt.Appendf(text, "%%%02X", b)
			} else {
				text = append(text, b)
			}
		}
		name = name[size:]
	}
	return string(text)
}

// unescapeNames accepts only what escape writes, so no two names become one.
func (t *textReader) unescapeNames() (err error) {
	unescape := func(i int, text string) string {
		name, _ := url.PathUnescape(text)
		if escape(i, name) != text {
			err = t.lines.errorAt(field{line: t.declaredAt}, `the name %s is not encoded as %q promises: only blanks, ":", "|" and "%%" are, as in "a%%3Ab"`,
				quote([]byte(text)), escapedComment)
		}
		return name
	}
	if t.escaped {
		t.builder.problem = *t.builder.problem.withNames(unescape, unescape)
	}
	return err
}
