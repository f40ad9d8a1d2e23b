package cover

import (
	"bytes"
	"fmt"
	"strconv"
)

// A SyntaxError is a fault in the text of a problem.
type SyntaxError struct {
	File   string // may be empty
	Line   int    // from 1
	Column int    // from 1, in characters
	Cause  string
}

func (e *SyntaxError) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Cause)
}

// longestShown bounds what a message repeats of a name, and what is compared of it.
const longestShown = 48

func quote(text []byte) string {
	if len(text) > longestShown {
		return strconv.Quote(string(text[:longestShown])) + "..."
	}
	return strconv.Quote(string(text))
}

// nearestItem returns the first of the items whose name is most like name.
func (p *Problem) nearestItem(name []byte) Item {
	name = bytes.ToLower(name[:min(len(name), longestShown)])
	nearest, least := Item(0), 1<<30
	for item, info := range p.items {
		other := bytes.ToLower([]byte(info.name[:min(len(info.name), longestShown)]))
		if max(len(name)-len(other), len(other)-len(name)) >= least {
			continue
		}
		if distance := editDistance(name, other); distance < least {
			nearest, least = Item(item), distance
		}
	}
	return nearest
}

// editDistance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func editDistance(a, b []byte) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, old, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = min(row[j], old[j], old[j+1]) + 1
			if a[i] == b[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
