package model

import (
	"fmt"
	"strings"
	"unicode"
)

// String draws the outlines of the pieces in box-drawing characters.
func (p Picture) String() string {
	var text strings.Builder
	p.pitch = max(p.pitch, 1)
	for row := range p.size.Row + 1 {
		var walls, cells strings.Builder
		for column := range p.size.Column + 1 {
			cell := Cell{row, column}
			walls.WriteRune(p.junction(cell))
			walls.WriteString(choose(p.wallAbove(cell), "───", "   "))
			cells.WriteString(choose(p.wallLeftOf(cell), "│", " "))
			cells.WriteString(choose(p.at[cell] == nil && column%p.pitch < p.pitch-1, " · ", fitted(p.labelAt(cell), 3)))
		}
		text.WriteString(strings.TrimRight(walls.String(), " ") + "\n")
		if row < p.size.Row {
			text.WriteString(strings.TrimRight(cells.String(), " ") + "\n")
		}
	}
	return text.String()
}

// junction returns the character for the top left corner of a cell.
func (p Picture) junction(c Cell) rune {
	index := 0
	for bit, wall := range [...]bool{p.wallLeftOf(c.minus(Cell{1, 0})), p.wallAbove(c), p.wallLeftOf(c), p.wallAbove(c.minus(Cell{0, 1}))} {
		if wall {
			index |= 1 << bit
		}
	}
	return []rune(" ╵╶└╷│┌├╴┘─┴┐┤┬┼")[index]
}

// ANSI draws the pieces as blocks of colour, for a terminal.
func (p Picture) ANSI() string {
	const reset = "\x1b[0m"
	var text strings.Builder
	for row := range p.size.Row {
		for column := range p.size.Column {
			cell := Cell{row, column}
			if t := p.at[cell]; t == nil {
				text.WriteString(reset + "  ")
			} else {
				fmt.Fprintf(&text, "\x1b[38;5;16;48;5;%dm%s", t.color.terminal, fitted(p.labelAt(cell), 2))
			}
		}
		text.WriteString(reset + "\n")
	}
	return text.String()
}

// fitted centres label in that many columns, leaving out what does not fit and
// replacing what a terminal might obey or draw at another width.
func fitted(label string, width int) string {
	const narrowScriptsEnd = 0x0590
	runes := []rune(label)
	runes = runes[:min(len(runes), width)]
	for i, r := range runes {
		if r >= narrowScriptsEnd || !unicode.IsPrint(r) || unicode.IsMark(r) {
			runes[i] = '?'
		}
	}
	return fmt.Sprintf("%-*s", width, strings.Repeat(" ", (width-len(runes))/2)+string(runes))
}

func choose(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}
