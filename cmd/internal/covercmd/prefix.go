package covercmd

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
)

// prefixFlags narrow a search to the solutions that hold some options and lack others.
type prefixFlags struct{ take, exclude []string }

func (f *prefixFlags) addPrefixTo(cmd *cli.Command) {
	cmd.Repeated(&f.take, "take",
		"only solutions with this `OPTION`: its line, enough of its items to tell it by, or #N for the Nth from 0; may be repeated")
	cmd.Repeated(&f.exclude, "exclude", "only solutions without this `OPTION`; may be repeated")
}

func (f prefixFlags) decisions(document *cover.Document) (prefix []cover.Decision, _ error) {
	for i, text := range slices.Concat(f.take, f.exclude) {
		option, err := findOption(document, text)
		excluded := i >= len(f.take)
		if err != nil {
			flag := "--take"
			if excluded {
				flag = "--exclude"
			}
			return nil, fmt.Errorf("%s %q: %w", flag, text, err)
		}
		prefix = append(prefix, cover.Decision{Option: option, Excluded: excluded})
	}
	return prefix, nil
}

// findOption returns the one option that text describes best.
func findOption(document *cover.Document, text string) (cover.Option, error) {
	p, words := document.Problem, strings.Fields(text)
	var sameLine, sameItems, moreItems []cover.Option
	for option := range cover.Option(p.NumOptions()) {
		if slices.Equal(words, strings.Fields(document.OptionText(option))) {
			sameLine = append(sameLine, option)
		} else if entries := p.Entries(option); len(words) > 0 && holdsAll(p, entries, words) {
			if moreItems = append(moreItems, option); len(entries) == len(words) {
				sameItems = append(sameItems, option)
			}
		}
	}
	for _, found := range [][]cover.Option{sameLine, sameItems, moreItems} {
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return 0, fmt.Errorf("that fits %d options, such as #%d (%s) and #%d (%s)",
				len(found), found[0], document.OptionText(found[0]), found[1], document.OptionText(found[1]))
		}
	}
	digits, numbered := strings.CutPrefix(text, "#")
	n, err := strconv.ParseUint(digits, 10, 64)
	switch {
	case !numbered || err != nil:
		return 0, errors.New("no option holds those items")
	case n >= uint64(p.NumOptions()):
		return 0, fmt.Errorf("options are numbered from 0, and there are %d", p.NumOptions())
	}
	return cover.Option(n), nil
}

// holdsAll reports whether each word is an item of the entries, with or without its colour.
func holdsAll(p *cover.Problem, entries []cover.Entry, words []string) bool {
	for _, word := range words {
		if !slices.ContainsFunc(entries, func(e cover.Entry) bool {
			rest, found := strings.CutPrefix(word, p.ItemName(e.Item))
			return found && (rest == "" || e.Color != cover.NoColor && rest == ":"+p.ColorName(e.Color))
		}) {
			return false
		}
	}
	return true
}
