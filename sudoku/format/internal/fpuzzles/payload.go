package fpuzzles

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/fpuzzles/lzstring"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// MaxText bounds the characters that a payload may expand to.
const MaxText = 1 << 20

var (
	objectStart   = token.Pattern(`^\{\s*"[a-z]{2}`)
	gridOfObjects = token.Pattern(`^[\s:]*\[\s*\[\s*\{`)

	// A "+" may have become a space in transit, and lz-string has a second alphabet for links.
	toBase64 = strings.NewReplacer(" ", "+", "-", "/", "$", "=")
)

// StartsPayload reports whether text is a payload: whether it expands to the start of an object.
func StartsPayload(text string) bool {
	const enough = 24
	if len(text) < enough || !strings.HasPrefix(text, "N4") {
		return false
	}
	head, _, _ := strings.Cut(text[:enough], "%")
	start, _ := lzstring.Decompress(toBase64.Replace(head), MaxText)
	return objectStart().MatchString(start)
}

// StartsJSON reports whether text is an object of f-puzzles, even a damaged one: it has a key of some rule, or a size and a grid of objects.
func StartsJSON(text []byte) bool {
	var all fields
	_ = all.UnmarshalJSON(text) // those up to a fault will do
	has := func(is func(field) bool) bool { return slices.ContainsFunc(all, is) }
	isGrid := func(f field) bool { return f.key == "grid" && gridOfObjects().Match(f.value) }
	isRule := func(f field) bool { return isRuleKey(f.key) && !f.isUnset() && bytes.IndexAny(f.value, "[t") == 0 }
	return has(isRule) || has(isGrid) && has(func(f field) bool { return f.key == "size" })
}

// Expand returns the JSON in a payload, which may be percent-encoded.
func Expand(payload string) (string, error) {
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return "", fmt.Errorf("the payload is damaged: %w", err)
	}
	text, err := lzstring.Decompress(toBase64.Replace(payload), MaxText)
	switch {
	case errors.Is(err, lzstring.ErrTooLong):
		return "", fmt.Errorf("%w: a payload expands to more than %d MiB", board.ErrLimit, MaxText>>20)
	case err != nil:
		return "", err
	}
	return text, nil
}

// AppendLink appends the link that opens a puzzle in f-puzzles. The arguments are those of [Marshal].
func AppendLink(dst []byte, p sudoku.Puzzle, title string, solution sudoku.Grid, unread ...doubt.Part) ([]byte, error) {
	text, err := Marshal(p, title, solution, unread...)
	if err != nil {
		return dst, err
	}
	return append(dst, "https://www.f-puzzles.com/?load="+lzstring.Compress(string(text))...), nil
}
