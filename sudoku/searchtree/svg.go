package searchtree

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"strings"
)

// The layout, in pixels.
const (
	margin, gap, axisWidth = 16, 28, 44
	headingHeight          = 74
	treeHeight             = 480
	legendHeight           = 50
	leastWidth, mostWidth  = 200, 520
	labelWidth             = 44 // a leaf has this much room if the tree is small

	ink, faint, twig, red, green = "#222", "#e4e4e4", "#66707a", "#d1495b", "#1b9e5a"
)

// WriteSVG draws trees of one puzzle side by side. Time runs from left to right
// and the grid fills from top to bottom, so a long branch is a guess that forced
// much, and a dead end near the top was seen early.
func WriteSVG(w io.Writer, trees ...*Tree) error {
	cells, mostNodes, width := 1, uint64(1), float64(margin+axisWidth-gap+margin)
	for _, t := range trees {
		t.countLeaves()
		cells, mostNodes, width = max(cells, t.emptyCells()), max(mostNodes, t.totals.Nodes), width+gap+t.width()
	}
	width = max(width, 700)
	const height = headingHeight + treeHeight + legendHeight
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" viewBox="0 0 %.0[1]f %[2]d" font-family="Helvetica,Arial,sans-serif" font-size="12" fill="%s">`+"\n", width, height, ink)
	out.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	scale := float64(treeHeight) / float64(cells)
	writeAxis(out, width, cells, scale)
	left := float64(margin + axisWidth)
	for _, t := range trees {
		fmt.Fprintf(out, `<g transform="translate(%.0f %d)">`+"\n", left, headingHeight)
		t.writeHeading(out, mostNodes)
		newPanel(t, scale).write(out)
		out.WriteString("</g>\n")
		left += t.width() + gap
	}
	fmt.Fprintf(out, `<text x="%d" y="%d">Each fork is a choice, tried from left to right. <tspan fill="%s">● dead end</tspan> <tspan fill="%s">● solution</tspan>. `+
		"Where branches are too many to draw, deeper red means more dead ends.</text>\n</svg>\n", margin, height-margin, red, green)
	return out.Flush()
}

// width grows only slowly once the leaves no longer have room for labels.
func (t *Tree) width() float64 {
	leaves := float64(t.branches[0].leaves)
	return math.Round(min(max(min(leaves*labelWidth, 240+40*math.Log2(leaves)), leastWidth), mostWidth))
}

func writeAxis(out *bufio.Writer, width float64, cells int, scale float64) {
	step := int(math.Pow10(int(math.Log10(float64(cells) / 2))))
	for step = max(step, 1); cells/step > 12; {
		step *= 2
	}
	for filled := 0; filled <= cells; filled += step {
		y := headingHeight + float64(filled)*scale
		fmt.Fprintf(out, `<path d="M%d %.1fH%.0f" stroke="%s"/><text x="%d" y="%.1f" text-anchor="end">%d</text>`+"\n",
			margin+axisWidth-6, y, width-margin, faint, margin+axisWidth-10, y+4, filled)
	}
	fmt.Fprintf(out, `<text transform="translate(%d %d) rotate(-90)" text-anchor="middle">cells filled</text>`+"\n", margin+4, headingHeight+treeHeight/2)
}

// writeHeading has a bar for the nodes, since the trees are not to one scale.
func (t *Tree) writeHeading(out *bufio.Writer, mostNodes uint64) {
	title := strings.Map(func(r rune) rune { return max(r, ' ') }, t.Title)
	if t.Unfinished {
		title += " (cut short)"
	}
	fmt.Fprintf(out, `<text y="-50" font-size="16" font-weight="bold">%s</text>`+"\n", html.EscapeString(title))
	fmt.Fprintf(out, `<text y="-33">nodes: %s; dead ends: %s</text>`+"\n", grouped(t.totals.Nodes), grouped(t.totals.DeadEnds))
	fmt.Fprintf(out, `<rect y="-26" width="%.1f" height="6" fill="%s"/>`+"\n", max(leastWidth*float64(t.totals.Nodes)/float64(mostNodes), 1), twig)
}

// grouped writes a number with commas between its thousands.
func grouped(n uint64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
