package variant

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// sites matches the start of a link to a site that holds puzzles, up to the path.
var sites = regexp.MustCompile(`^(?i)(?:https?://)?(?:[a-z]+\.)?` +
	`(f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|sudokumaker\.app|tinyurl\.com|sigh\.github\.io)/`)

// padID matches an id of SudokuPad that holds its puzzle. It names the notation, and
// is longer than the ids that SudokuPad hands out, which could start alike.
var padID = regexp.MustCompile(`^(fpuzzles|fpuz|scl|ctc|scf)([\w+/=$% -]{32,})$`)

var errShortLink = errors.New("a short link only names a puzzle on a server, and dlx fetches nothing; " +
	"give the long link, which holds the puzzle")

// IsShortLink reports whether text is a link that names a puzzle but does not hold it.
func IsShortLink(text string) bool {
	_, err := unwrapLink(text)
	return sites.MatchString(text) && err == errShortLink
}

// unwrapLink returns the ISS text or the f-puzzles payload in a link. It leaves other text as it is.
func unwrapLink(text string) (string, error) {
	site := sites.FindStringSubmatch(text)
	if site == nil {
		return text, nil
	}
	address, _, _ := strings.Cut(text[len(site[0]):], "#")
	path, query, _ := strings.Cut(address, "?")
	// url.ParseQuery would turn the "+" of a payload into a space.
	for parameter := range strings.SplitSeq(query, "&") {
		switch name, value, _ := strings.Cut(parameter, "="); name {
		case "load":
			return value, nil
		case "q":
			return url.QueryUnescape(value)
		case "puzzleid":
			path = value
		case "puzzle":
			return "", fmt.Errorf("a link to %s is in a notation that dlx does not read; export the puzzle for f-puzzles", site[1])
		}
	}
	if id := strings.TrimPrefix(path, "sudoku/"); padID.MatchString(id) {
		return id, nil
	}
	return "", errShortLink
}

// unwrapID returns the payload in an id of SudokuPad. It leaves other text as it is.
func unwrapID(text string) (string, error) {
	id := padID.FindStringSubmatch(text)
	switch {
	case id == nil:
		return text, nil
	case strings.HasPrefix(id[1], "fpuz"):
		return id[2], nil
	}
	return "", fmt.Errorf("SudokuPad's %s notation holds a drawing of the puzzle, not its rules; give an f-puzzles link or ISS text", id[1])
}

func isLink(text string) bool {
	return strings.Contains(text, "/") && sites.MatchString(text)
}

// unwrap returns the ISS text or the f-puzzles payload in a link or an id. It leaves other text as it is.
func unwrap(text string) (string, error) {
	text, err := unwrapLink(text)
	if err != nil {
		return "", err
	}
	return unwrapID(text)
}
