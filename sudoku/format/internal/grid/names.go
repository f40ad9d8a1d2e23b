package grid

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file drops the coordinates that are written round some grids. A first
// row or column may count from 1 to 9 by chance, so each is only a try.

// withoutBullets drops the "- " before each row of a list in YAML or Markdown.
func withoutBullets(lines []draft.Line) (bare []draft.Line, ok bool) {
	for _, line := range lines {
		if line.Text, ok = strings.CutPrefix(strings.TrimSpace(line.Text), "- "); !ok {
			return nil, false
		}
		bare = append(bare, line)
	}
	return bare, ok
}

// withoutColumnNames drops a first line that numbers the columns, and its copies after whole grids.
func withoutColumnNames(lines []draft.Line) (body []draft.Line, columns int) {
	first := slices.IndexFunc(lines, hasCells)
	if first < 0 {
		return nil, 0
	}
	header := lines[first].Text
	names := token.Words(header)
	if len(names) < sudoku.MinSize {
		names = token.Characters(strings.Join(names, ""))
	}
	// A Markdown table must have a header, if only an empty one.
	if len(names) == 0 && first == 0 && len(lines) > 1 && IsRule(lines[1].Text) && !IsRule(lines[min(3, len(lines)-1)].Text) {
		columns = strings.Count(header, "|") - 1
	} else if token.CountsUp(names) {
		columns = len(names)
	}
	if columns < sudoku.MinSize {
		return nil, 0
	}
	rows := 0
	for i, line := range lines[first:] {
		isLastOrNamed := len(names) > 0 || i == 0 || first+i+1 < len(lines) && IsRule(lines[first+i+1].Text)
		if rows%columns == 0 && isLastOrNamed && strings.TrimSpace(line.Text) == strings.TrimSpace(header) {
			continue
		}
		if body = append(body, line); hasCells(line) {
			rows++
		}
	}
	return body, columns
}

var rowName = token.Pattern(`^\s*"?((?i:row|r)?\s?\d{1,2}|[A-Za-z])"?[.)]?([\s:,;]|[|!│║┃])`)

// withoutRowNames drops the name before each row, and its copy after a frame.
func withoutRowNames(lines []draft.Line) (unnamed []draft.Line, ok bool) {
	var names []string
	for _, line := range lines {
		if hasCells(line) {
			match := rowName().FindStringSubmatch(line.Text)
			if match == nil {
				return nil, false
			}
			name, separator := match[1], match[2]
			names, line.Text = append(names, name), line.Text[len(match[0]):]
			if separator != ":" && token.Only(separator, token.IsBar) {
				line.Text = separator + line.Text
			}
			framed := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line.Text), name))
			if strings.TrimLeftFunc(framed, token.IsBar) != framed && strings.TrimRightFunc(framed, token.IsBar) != framed {
				line.Text = framed
			}
		}
		unnamed = append(unnamed, line)
	}
	if len(names) == 0 {
		return nil, false
	}
	perGrid := slices.Index(names[1:], names[0]) + 1
	if perGrid == 0 {
		perGrid = len(names)
	}
	return unnamed, token.All(slices.Collect(slices.Chunk(names, perGrid)), token.CountsUp)
}
