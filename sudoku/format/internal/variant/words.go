package variant

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/killer"
	"example.com/exactcover/sudoku/format/internal/solo"
	"example.com/exactcover/sudoku/format/internal/token"
)

// startsPuzzle reports whether a puzzle or a link stands at the very start of text.
func startsPuzzle(text string) bool {
	return iss.Starts(withoutComments(text)) || killer.Starts(text) || solo.Starts(text) || fpuzzles.StartsPayload(text) || IsLink(text)
}

// withoutComments drops the lines of comments that a text of several lines starts with.
func withoutComments(text string) string {
	for strings.HasPrefix(text, "#") {
		_, text, _ = strings.Cut(text, "\n")
		text = strings.TrimSpace(text)
	}
	return text
}

func unquote(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.ContainsAny(text[:1], `"'`) && !strings.Contains(text[1:last], `"`) {
		return text[1:last]
	}
	return text
}

// IsISS reports whether text starts as ISS text does.
func IsISS(text string) bool { return iss.Starts(text) }

// ContinuesISS reports whether a line can only go on with the ISS text before it.
func ContinuesISS(text string) bool {
	return len(text) > 1 && (text[0] == '~' || text[0] == '.' && token.IsUpper(rune(text[1]))) && continuation().MatchString(text)
}

var (
	continuation = token.Pattern(`^(~\S|\.(Or|And|End)(\.|\s*(#|$)))`)
	issWord      = token.Pattern(`(?:^|[\s,;|:"'(])(\.[A-Z~][\w~.%=+-]*)`)
)

// CutISS returns the words of a line that are ISS text, and the line without them.
func CutISS(line string) (text, rest string) {
	if !strings.Contains(line, ".") || !strings.Contains(line, "~") && !strings.ContainsFunc(line, token.IsUpper) {
		return "", line
	}
	var words, others []string
	end := 0
	for _, at := range issWord().FindAllStringSubmatchIndex(line, -1) {
		if word := line[at[2]:at[3]]; iss.Starts(word) || ContinuesISS(word) {
			words, others, end = append(words, word), append(others, line[end:at[2]]), at[3]
		}
	}
	return strings.Join(words, ""), strings.Join(others, "") + line[end:]
}

// amongWords finds the one killer or long link in a sentence, and returns the other words as a label.
func amongWords(text string) (puzzle, label string, found bool) {
	if strings.Contains(text, " ") && strings.Contains(text, ":") && len(text) < 2000 {
		words := strings.Fields(text)
		if i := slices.IndexFunc(words, solo.Starts); i >= 0 && !slices.ContainsFunc(words, func(word string) bool { return word != words[i] && len(word) > 15 }) {
			return words[i], strings.Join(slices.Concat(words[:i], words[i+1:]), " "), true
		}
	}
	// Any other is at least as long as a classic puzzle, and a word of half that may be another puzzle.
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
	if puzzle = words[i]; !startsPuzzle(puzzle) || IsLink(puzzle) {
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

// HasSoloID reports whether a word of text is an id of Solo, which may hold commas.
func HasSoloID(text string) bool { return slices.ContainsFunc(strings.Fields(text), solo.Starts) }

var oddShape = token.Pattern(`\.Shape~(\d+)x(\d+)(~(\d+-)?\d+)?`)

// StatesBoard reports whether ISS text has a grid that is not square, or values of its own.
func StatesBoard(text string) bool {
	if text == "" {
		return false
	}
	match := oddShape().FindStringSubmatch(text)
	return match != nil && (match[1] != match[2] || match[3] != "")
}
