package variant

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/token"
)

// sites matches the start of a link to a site that holds puzzles, up to the path.
var sites = token.Pattern(`^(?i)(?:https?://)?(?:[a-z]+\.)?` +
	`(f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|sudokumaker\.app|tinyurl\.com|sigh\.github\.io)/`)

// padID matches the start of an id of SudokuPad that holds its puzzle. It names the
// notation, and is longer than the ids that SudokuPad hands out, which could start alike.
var padID = token.Pattern(`^(fpuzzles|fpuz|scl|ctc|scf)[\w+/=$% -]{32}`)

var errShortLink = errors.New("a short link only names a puzzle on a server, and dlx fetches nothing; " +
	"give the long link, which holds the puzzle")

// IsShortLink reports whether text is a link that names a puzzle but does not hold it.
func IsShortLink(text string) bool {
	_, err := unwrap(text)
	return err == errShortLink
}

// IsLink reports whether text is a link to a puzzle, or the id at the end of one.
func IsLink(text string) bool {
	if len(text) > 3 && strings.Contains("fpu scl ctc", text[:3]) && padID().MatchString(text) {
		return fpuzzles.StartsPayload(text[len(padID().FindStringSubmatch(text)[1]):])
	}
	return strings.Contains(text, "/") && (sites().MatchString(text) || onAnyHost().MatchString(text))
}

// onAnyHost matches a link that holds an f-puzzles payload, which other players take too. The group is the payload.
var onAnyHost = token.Pattern(`^(?i:https?://)?[\w.-]+(?::\d+)?/(?:\S*?[/=#?])??(?:fpuzzles|fpuz|load=)(N4[^?&#]*)`)

// unwrap returns the ISS text or the JSON in a link, an id or a payload. It leaves other text as it is.
func unwrap(text string) (string, error) {
	if fpuzzles.StartsPayload(text) {
		return fpuzzles.Expand(text)
	} else if !IsLink(text) {
		return text, nil
	}
	site := sites().FindString(text)
	address, _, _ := strings.Cut(text[len(site):], "#")
	path, query, _ := strings.Cut(address, "?")
	// url.ParseQuery would turn the "+" of a payload into a space.
	for parameter := range strings.SplitSeq(query, "&") {
		switch name, value, _ := strings.Cut(parameter, "="); {
		case site == "":
		case name == "load" || name == "puzzle":
			return fpuzzles.Expand(value)
		case name == "q":
			return url.QueryUnescape(value)
		case name == "puzzleid":
			return unwrapID(value)
		}
	}
	if match := onAnyHost().FindStringSubmatch(text); match != nil {
		return fpuzzles.Expand(match[1])
	}
	return unwrapID(strings.TrimPrefix(path, "sudoku/"))
}

// unwrapID returns the JSON in an id of SudokuPad.
func unwrapID(id string) (string, error) {
	switch match := padID().FindStringSubmatch(id); {
	case match == nil:
		return "", errShortLink
	case strings.HasPrefix(id, "fpuz"):
		return fpuzzles.Expand(id[len(match[1]):])
	default:
		return "", fmt.Errorf("SudokuPad's %s notation holds a drawing of the puzzle, not its rules; give an f-puzzles link or ISS text", match[1])
	}
}
