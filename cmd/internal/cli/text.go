package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Safe returns text with everything that a terminal would obey rather than
// show written as an escape, like \x1b. That includes tabs and line ends, so the
// result is also one field of one line.
func Safe(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		piece := text[:size]
		if isUnsafe(r) || r == utf8.RuneError && size == 1 {
			piece = strings.Trim(strconv.QuoteToASCII(piece), `"`)
		}
		safe.WriteString(piece)
		text = text[size:]
	}
	return safe.String()
}

func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) ||
		r == 0xfffe || r == 0xffff // which XML forbids
}

// appendSafeJSON escapes the unsafe characters that JSON allows in a string.
func appendSafeJSON(dst, text []byte) []byte {
	if !slices.ContainsFunc(text, func(c byte) bool { return c > '~' }) {
		return append(dst, text...)
	}
	for _, r := range string(text) {
		if isUnsafe(r) {
			dst = fmt.Appendf(dst, `\u%04x`, r)
		} else {
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}

// An Integer is a whole number of a kind that commands count with.
type Integer interface{ ~int | ~int64 | ~uint64 }

// Plural returns a number with its noun: "1 puzzle", "49,158 puzzles".
func Plural[T Integer](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(n) + " " + noun
}

// Grouped returns n, which is not negative, with commas between the thousands.
func Grouped[T Integer](n T) string {
	digits := strconv.FormatUint(uint64(n), 10)
	for end := len(digits) - 3; end > 0; end -= 3 {
		digits = digits[:end] + "," + digits[end:]
	}
	return digits
}

// Elapsed returns a time to about three digits.
func Elapsed(d time.Duration) string {
	unit := time.Duration(1)
	for d/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit).String()
}

// Join lists names with commas between them.
func Join[T ~string](names []T) string { return strings.Join(Strings(names), ", ") }

// Strings returns names as plain text.
func Strings[T ~string](names []T) []string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return texts
}

// ShellWord quotes text for a POSIX shell, if it needs that.
func ShellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._+-"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	// Empty quotes follow a line end in the text: sbatch refuses CRLF, and no line may pass for a directive.
	return "'" + strings.NewReplacer("'", `'\''`, "\r", "\r''", "\n", "\n''").Replace(text) + "'"
}
