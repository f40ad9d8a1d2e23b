package benchreport

import (
	"image/color"
	"io"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"example.com/exactcover/cmd/internal/bench"
)

// The chart has a section for each job and view, and there a panel for each set,
// with a row for each solver on a logarithmic axis. Bars would suggest a zero that such an axis does not have.
const (
	columns                 = 3
	panelWidth    vg.Length = 290
	rowHeight     vg.Length = 13
	panelFrame    vg.Length = 52 // the title and the axis
	headingHeight vg.Length = 28
	margin        vg.Length = 10
)

var (
	ink      = color.Gray{Y: 0x22}
	faint    = color.Gray{Y: 0xc8}
	ordinary = color.RGBA{R: 0x1f, G: 0x6f, B: 0xb4, A: 0xff}
	fastest  = color.RGBA{R: 0xd9, G: 0x5f, B: 0x02, A: 0xff}
	dropped  = color.Gray{Y: 0x77}
)

// WriteChart draws as SVG the mean times, the guesses, and how the times of
// single puzzles are spread.
func (r *Report) WriteChart(w io.Writer) error {
	var sections []section
	for _, j := range r.jobs {
		sections = append(sections, j.sections()...)
	}
	var width, height vg.Length
	for _, s := range sections {
		width = max(width, vg.Length(min(max(len(s.tables), 2), columns))*panelWidth)
		height += headingHeight
		for strip := range slices.Chunk(s.tables, columns) {
			height += stripHeight(strip)
		}
	}
	svg := vgsvg.New(width+2*margin, height+2*margin)
	page := draw.New(svg)
	page.SetColor(color.White)
	page.Fill(page.Rectangle.Path())
	top := height + margin
	for _, s := range sections {
		top -= headingHeight
		page.FillText(style(13, ink), vg.Point{X: margin, Y: top + headingHeight/2}, s.title)
		for strip := range slices.Chunk(s.tables, columns) {
			for i, t := range strip {
				left := margin + vg.Length(i)*panelWidth
				area := vg.Rectangle{Min: vg.Point{X: left, Y: top - t.height() + margin}, Max: vg.Point{X: left + panelWidth - 2*margin, Y: top}}
				s.panel(t).Draw(draw.Canvas{Canvas: svg, Rectangle: area})
			}
			top -= stripHeight(strip)
		}
	}
	var text strings.Builder
	svg.WriteTo(&text) // to memory, so it cannot fail
	// Few viewers have the font that the text was measured in, but Arial has its widths.
	_, err := io.WriteString(w, strings.ReplaceAll(text.String(), "font-family:Liberation Sans", "font-family:Liberation Sans,Arial,Helvetica,sans-serif"))
	return err
}

func (t *table) height() vg.Length { return panelFrame + vg.Length(len(t.rows))*rowHeight }

func stripHeight(tables []*table) (height vg.Length) {
	for _, t := range tables {
		height = max(height, t.height())
	}
	return height
}

// span returns the axis that all panels of s share, with room for a label after the last mark.
func (s section) span() (low, high float64) {
	low = math.Inf(1)
	for _, t := range s.tables {
		for _, row := range t.rows {
			if row.Dropout == "" {
				m := s.mark(row)
				low, high = min(low, m.first()), max(high, m.last())
			}
		}
	}
	if high == 0 {
		return 1e3, 1e6
	}
	low = math.Pow(10, math.Floor(math.Log10(low/1.2)))
	return low, max(high*math.Pow(high/low, 0.27), 10*low)
}

func style(size vg.Length, c color.Color) text.Style {
	return text.Style{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
}

func (s section) panel(t *table) *plot.Plot {
	low, high := s.span()
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font = t.label, style(11, ink).Font
	p.X.Scale, p.X.Tick.Marker, p.X.Tick.Label.Font = plot.LogScale{}, plot.TickerFunc(s.decades), style(8, ink).Font
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = low, high, -float64(len(t.rows))+0.4, 0.6
	var names plot.ConstantTicks
	for i, row := range t.rows {
		name := row.label + row.caveats()
		names = append(names, plot.Tick{Value: -float64(i), Label: name})
	}
	p.Y.Tick.Marker, p.Y.Tick.Label.Font, p.Y.Tick.Length, p.Y.Width = names, style(9, ink).Font, 0, 0
	p.Y.Padding = 10
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = faint, faint
	p.Add(grid, marks{s, t.rows})
	return p
}

// decades marks the powers of ten, and names as many as fit.
func (s section) decades(low, high float64) (ticks []plot.Tick) {
	every := int(math.Log10(high/low)/6) + 1
	for i := 0; low*math.Pow10(i) <= high; i++ {
		tick := plot.Tick{Value: low * math.Pow10(i)}
		if i%every == 0 {
			tick.Label = s.show(tick.Value)
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

// marks draws the rows of one panel.
type marks struct {
	section
	rows []*Row
}

func (ms marks) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for i, row := range ms.rows {
		level := y(-float64(i))
		if row.Dropout != "" {
			label := style(8, dropped)
			label.XAlign = draw.XRight
			c.FillText(label, vg.Point{X: c.Max.X, Y: level + 1}, row.Dropout)
			continue
		}
		m, shade := ms.mark(row), fastest
		if slices.ContainsFunc(ms.rows, func(other *Row) bool { return other.Dropout == "" && ms.mark(other).dot < m.dot }) {
			shade = ordinary
		}
		for _, line := range m.lines {
			c.StrokeLine2(draw.LineStyle{Color: shade, Width: line.width}, max(x(line.from), c.Min.X), level, x(line.to), level)
		}
		c.DrawGlyph(draw.GlyphStyle{Color: shade, Radius: 2.8, Shape: draw.CircleGlyph{}}, vg.Point{X: x(m.dot), Y: level})
		if m.hollow {
			c.DrawGlyph(draw.GlyphStyle{Color: color.White, Radius: 1.6, Shape: draw.CircleGlyph{}}, vg.Point{X: x(m.dot), Y: level})
		}
		c.FillText(style(8, ink), vg.Point{X: x(m.last()) + 6, Y: level + 1}, m.label)
	}
}

// A section charts one view of a job.
type section struct {
	title  string
	tables []*table
	mark   func(*Row) mark
	show   func(float64) string
}

// A mark is what is drawn for one solver on one set.
type mark struct {
	dot    float64
	hollow bool
	lines  []line // ascending
	label  string
}

type line struct {
	from, to float64
	width    vg.Length
}

func (m mark) first() float64 {
	if m.hollow && len(m.lines) > 0 {
		return m.lines[0].from
	}
	return m.dot
}

func (m mark) last() float64 {
	if len(m.lines) == 0 {
		return m.dot
	}
	return max(m.dot, m.lines[len(m.lines)-1].to)
}

// sections leaves out the views of what was not measured.
func (j *job) sections() []section {
	return slices.DeleteFunc([]section{
		{j.title() + " (log scale, left is faster)", j.tables, timeMark, duration},
		{"Guesses for the same work, on average (log scale)", j.tablesWith(bench.Guesses), guessMark, number},
		{"Times of single puzzles: the median, 10 to 90% (thick), 99% (thin) and the slowest", j.tablesWith(bench.Slowest), spreadMark, duration},
	}, func(s section) bool { return len(s.tables) == 0 })
}

// tablesWith keeps the rows that have a unit.
func (j *job) tablesWith(unit bench.Unit) (tables []*table) {
	for _, t := range j.tables {
		if rows := slices.DeleteFunc(slices.Clone(t.rows), func(r *Row) bool { return !r.has(unit) }); len(rows) > 0 {
			tables = append(tables, &table{label: t.label, rows: rows})
		}
	}
	return tables
}

func timeMark(r *Row) mark {
	m := mark{dot: r.time(), label: duration(r.time())}
	if r.High > 0 {
		m.lines = []line{{r.Low, r.High, 1.2}}
	}
	return m
}

func guessMark(r *Row) mark {
	const least = 0.02 // stands for 0, which the axis lacks
	guesses := r.Medians[bench.Guesses]
	return mark{dot: max(guesses, least), label: number(guesses)}
}

// spreadMark uses the mean for the quantiles that a file does not have.
func spreadMark(r *Row) mark {
	at := func(unit bench.Unit) float64 {
		if r.has(unit) {
			return max(r.Medians[unit], 1)
		}
		return r.time()
	}
	return mark{dot: at(bench.P50), hollow: true, label: duration(at(bench.Slowest)), lines: []line{
		{at(bench.P10), at(bench.P90), 4.5}, {at(bench.P90), at(bench.P99), 1.8}, {at(bench.P99), at(bench.Slowest), 0.5},
	}}
}
