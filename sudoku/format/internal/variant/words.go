package variant

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/killer"
)

// startsPuzzle reports whether a puzzle or a link stands at the very start of text.
func startsPuzzle(text string) bool {
	return iss.Starts(text) || killer.Starts(text) || fpuzzles.StartsPayload(text) || isLink(text)
}

func unquote(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.ContainsAny(text[:1], `"'`) && !strings.Contains(text[1:last], `"`) {
		return text[1:last]
	}
	return text
}

// amongWords finds the one killer or long link in a sentence, and returns the other words as a label.
func amongWords(text string) (puzzle, label string, found bool) {
	// Any of these is at least as long as a classic puzzle, and a word of half that may be another puzzle.
	const shortest, longestWord = 81, 40
	if len(text) <= shortest || !strings.ContainsAny(text, " (") || strings.ContainsAny(text[:1], "{<#/;") ||
		text[0] == '[' && !strings.Contains(text, "](") || iss.Starts(text) {
		return "", "", false
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`()[]"`, r) })
	isLong := func(word string) bool { return len(word) > longestWord }
	i := slices.IndexFunc(words, isLong)
	if i < 0 || slices.ContainsFunc(words[i+1:], isLong) {
		return "", "", false
	}
	if puzzle = words[i]; !startsPuzzle(puzzle) || isLink(puzzle) {
		puzzle = strings.Trim(puzzle, "<>.,")
	}
	if iss.Starts(puzzle) && len(words) > 1 {
		return "", "", false // the other words could be more of its items
	}
	if len(puzzle) < shortest || !startsPuzzle(puzzle) || IsShortLink(puzzle) {
		return "", "", false
	}
	return puzzle, strings.Join(slices.Delete(words, i, i+1), " "), true
}
