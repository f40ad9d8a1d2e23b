package format

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// This file drops the coordinates that are written round some grids. A first
// row or column may count from 1 to 9 by chance, so each is only a try.

// readBlock reads lines as they are or, if that works better, without the names of rows and columns.
func (d *decoder) readBlock(lines []textLine) reading {
	body, columns := withoutColumnNames(lines)
	hasColumns := func(r reading) bool { return r.isWhole && r.width == columns }
	if columns > 0 {
		if unnamed, ok := withoutRowNames(body); ok {
			if r := d.readLines(unnamed); hasColumns(r) {
				return r
			}
		}
		if r := d.readLines(body); hasColumns(r) && r.rows%columns == 0 {
			return r
		}
	}
	plain := d.readLines(lines)
	if plain.isWhole {
		return plain
	}
	for _, without := range []func([]textLine) ([]textLine, bool){withoutRowNames, withoutBullets} {
		if bare, ok := without(lines); ok {
			if r := d.readLines(bare); r.isWhole {
				return r
			}
		}
	}
	return plain
}

// withoutBullets drops the "- " before each row of a list in YAML or Markdown.
func withoutBullets(lines []textLine) (bare []textLine, ok bool) {
	for _, line := range lines {
		if line.text, ok = strings.CutPrefix(strings.TrimSpace(line.text), "- "); !ok {
			return nil, false
		}
		bare = append(bare, line)
	}
	return bare, ok
}

// withoutColumnNames drops a first line that numbers the columns, and its copies after whole grids.
func withoutColumnNames(lines []textLine) (body []textLine, columns int) {
	first := slices.IndexFunc(lines, textLine.hasCells)
	if first < 0 {
		return nil, 0
	}
	header := lines[first].text
	names := words(header)
	if len(names) < sudoku.MinSize {
		names = characters(strings.Join(names, ""))
	}
	// A Markdown table must have a header, if only an empty one.
	if len(names) == 0 && first == 0 && len(lines) > 1 && isRule(lines[1].text) && !isRule(lines[min(3, len(lines)-1)].text) {
		columns = strings.Count(header, "|") - 1
	} else if countsUp(names) {
		columns = len(names)
	}
	if columns < sudoku.MinSize {
		return nil, 0
	}
	rows := 0
	for i, line := range lines[first:] {
		isLastOrNamed := len(names) > 0 || i == 0 || first+i+1 < len(lines) && isRule(lines[first+i+1].text)
		if rows%columns == 0 && isLastOrNamed && strings.TrimSpace(line.text) == strings.TrimSpace(header) {
			continue
		}
		if body = append(body, line); line.hasCells() {
			rows++
		}
	}
	return body, columns
}

var rowName = pattern(`^\s*"?((?i:row|r)?\s?\d{1,2}|[A-Za-z])"?[.)]?([\s:,;]|[|!│║┃])`)

// withoutRowNames drops the name before each row, and its copy after a frame.
func withoutRowNames(lines []textLine) (unnamed []textLine, ok bool) {
	var names []string
	for _, line := range lines {
		if line.hasCells() {
			match := rowName().FindStringSubmatch(line.text)
			if match == nil {
				return nil, false
			}
			name, separator := match[1], match[2]
			names, line.text = append(names, name), line.text[len(match[0]):]
			if separator != ":" && allRunes(separator, isBar) {
				line.text = separator + line.text
			}
			framed := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line.text), name))
			if strings.TrimLeftFunc(framed, isBar) != framed && strings.TrimRightFunc(framed, isBar) != framed {
				line.text = framed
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
	return unnamed, all(slices.Collect(slices.Chunk(names, perGrid)), countsUp)
}

// countsUp reports whether names go 1, 2, 3 or 0, 1, 2 or A, B, C, perhaps skipping I.
func countsUp(names []string) bool {
	const a, j = 10, 19
	previous := 0
	for i, name := range names {
		if number := strings.TrimLeftFunc(name, func(r rune) bool { return !isDigit(r) }); number != "" {
			name = number
		}
		v := canonicalValue(name)
		starts := name == "0" || v == 1 || v == a && !isNumber(name)
		follows := v == previous+1 || v == j && previous == j-2
		if i == 0 && !starts || i > 0 && !follows {
			return false
		}
		previous = v
	}
	return len(names) >= sudoku.MinSize
}
