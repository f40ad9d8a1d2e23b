package searchtree

import (
	"bufio"
	"fmt"
	"math"
	"strings"

	"example.com/exactcover/sudoku"
)

// Once leaves are too thin to tell apart, a subtree narrower than one column is not
// drawn: its dead ends shade the column. So any tree makes a small picture.
const (
	leastLeafWidth = 1.5
	columnWidth    = 3
	mostRows       = 80
	shades         = 6
)

// A panel draws one tree. Every leaf has the same width.
type panel struct {
	*Tree
	leafWidth, cellHeight float64

	twigs, route, marks strings.Builder
	deadEnds            [][]int // per column, per row
	rowHeight           float64
	lastRoute           float64 // where the latest thin way to a solution was drawn
}

func newPanel(t *Tree, cellHeight float64) *panel {
	p := &panel{Tree: t, leafWidth: t.width() / float64(t.branches[0].leaves), cellHeight: cellHeight, lastRoute: math.Inf(-1)}
	p.rowHeight = max(cellHeight, treeHeight/mostRows)
	p.deadEnds = make([][]int, int(t.width()/columnWidth)+1)
	for i := range p.deadEnds {
		p.deadEnds[i] = make([]int, mostRows+2)
	}
	return p
}

// A fork is where a branch ends, for its children to start from.
type fork struct {
	branch index
	x, y   float64
	drawn  bool
}

func (p *panel) write(out *bufio.Writer) {
	var forks []fork
	leaves := 0
	for i, b := range p.branches {
		width := float64(b.leaves) * p.leafWidth
		at := fork{branch: index(i), x: float64(leaves)*p.leafWidth + width/2, y: float64(b.filled) * p.cellHeight}
		from := fork{x: at.x, y: -6, drawn: true}
		if i > 0 {
			for forks[len(forks)-1].branch != b.parent {
				forks = forks[:len(forks)-1]
			}
			from = forks[len(forks)-1]
		}
		hasRoom, isNewRoute := p.leafWidth >= leastLeafWidth || width >= columnWidth, b.toSolution && at.x-p.lastRoute >= 1
		at.drawn = from.drawn && (hasRoom || isNewRoute)
		if at.drawn {
			p.drawBranch(b, from, at, width)
		}
		if !b.isLeaf {
			forks = append(forks, at)
			continue
		}
		if leaves++; !p.Unfinished || i < len(p.branches)-1 || b.toSolution {
			p.drawEnd(b, at)
		}
	}
	p.writeShading(out)
	fmt.Fprintf(out, `<path d="%s" fill="none" stroke="%s" stroke-width="%.2g"/>`+"\n", &p.twigs, twig, min(max(p.leafWidth/8, 0.6), 1.4))
	fmt.Fprintf(out, `<path d="%s" fill="none" stroke="%s" stroke-width="2"/>`+"\n", &p.route, green)
	out.WriteString(p.marks.String())
}

func (p *panel) drawBranch(b branch, from, to fork, width float64) {
	lines := &p.twigs
	if b.toSolution {
		lines = &p.route
	}
	fmt.Fprintf(lines, "M%.1f %.1fH%.1fV%.1f", from.x, from.y, to.x, to.y)
	// A label needs room beside the line, and height before the next fork's labels.
	if b.value != sudoku.Blank && (p.leafWidth >= labelWidth-4 || width >= 2*labelWidth) && (b.isLeaf || to.y-from.y >= 14) {
		fmt.Fprintf(&p.marks, `<text x="%.1f" y="%.1f" font-size="9" dx="5">%s=%d</text>`+"\n",
			to.x, from.y+10, p.puzzle.Shape.CellName(sudoku.Cell(b.cell)), b.value)
	}
}

func (p *panel) drawEnd(b branch, at fork) {
	const dot = `<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s"/>` + "\n"
	switch {
	case b.toSolution && at.drawn:
		p.lastRoute = at.x
		fmt.Fprintf(&p.marks, dot, at.x, at.y, 4.5, green)
	case b.toSolution:
	case at.drawn:
		fmt.Fprintf(&p.marks, dot, at.x, at.y, min(max(p.leafWidth/3, 1.6), 3), red)
	default:
		p.deadEnds[int(at.x/columnWidth)][int(at.y/p.rowHeight+0.5)]++
	}
}

func (p *panel) writeShading(out *bufio.Writer) {
	most := 1
	for _, column := range p.deadEnds {
		for _, n := range column {
			most = max(most, n)
		}
	}
	var areas [shades]strings.Builder
	for x, column := range p.deadEnds {
		for y, n := range column {
			if n > 0 {
				shade := int(math.Ceil(shades*math.Sqrt(float64(n)/float64(most)))) - 1
				fmt.Fprintf(&areas[shade], "M%d %.1fh%dv%.1fh-%[3]dz", x*columnWidth, (float64(y)-0.5)*p.rowHeight, columnWidth, p.rowHeight)
			}
		}
	}
	for shade := range areas {
		if areas[shade].Len() > 0 {
			fmt.Fprintf(out, `<path d="%s" fill="%s" fill-opacity="%.2f"/>`+"\n", &areas[shade], red, float64(shade+1)/shades)
		}
	}
}
