package stream

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku/format"
)

// Columns is the flag --keep-columns. A command answers with lines of fields
// as usual, and [Thread.Join] joins each to its record as that was written.
type Columns struct {
	Keep bool
	// Names are those of the fields of a result. A last column, the note, takes
	// what else a line has: a reason, findings, or a verdict in place of a result.
	Names []string
	// IsWrittenByCommand is for one that writes the columns in a format of its own.
	IsWrittenByCommand bool

	terminal bool
	first    *format.Row // of the run; all others must have its header
}

// AddColumnsFlag gives cmd the flag --keep-columns, for a result with fields of these names.
func (p *Pipeline) AddColumnsFlag(cmd *cli.Command, names ...string) {
	p.Columns.Names = names
	cmd.Switch(&p.Columns.Keep, "keep-columns", "write each row of the input whole, with the result in further columns")
}

func (c *Columns) start(run *cli.Run) error {
	if !c.Keep {
		return nil
	} else if run.JSON && !c.IsWrittenByCommand {
		return errors.New("--keep-columns writes the input's own format, so it does not go with --json")
	}
	c.terminal, run.Terminal = run.Terminal, false // no pictures
	return nil
}

// header returns the line that goes before a batch, if any. It is called in the order of the batches.
func (c *Columns) header(b *Batch) (line []byte, err error) {
	for i := 0; c.joins() && i < b.Len(); i++ {
		switch row := b.Row(i); {
		case c.first == nil:
			if c.first = &row; row.Header != "" {
				line = c.appendJoined(nil, row, row.Header, c.titles(row.Header))
			}
		case row.Header != c.first.Header:
			record := b.Record(i)
			return nil, &format.Error{File: record.File, Line: record.Line, Err: errors.New("--keep-columns needs the same columns in all of its input")}
		}
	}
	return line, nil
}

// titles have a prefix, so that they are not taken for the input's own columns,
// and a number if an earlier run has left the same title in the header or object.
func (c *Columns) titles(existing string) (titles []string) {
	if c.Names == nil {
		return nil
	}
	for _, name := range append(slices.Clone(c.Names), "note") {
		title := "dlx_" + name
		for n := 2; strings.Contains(existing, title); n++ {
			title = fmt.Sprintf("dlx_%s_%d", name, n)
		}
		titles = append(titles, title)
	}
	return titles
}

func (c *Columns) joins() bool { return c.Keep && !c.IsWrittenByCommand }

// Join puts record i, as it was given, before the line that t.Out has from start on, if that was asked for.
func (t *Thread) Join(i, start int) {
	if c, text := &t.flow.Columns, t.Out.Text; c.joins() && len(text) > start {
		t.Out.Text = c.appendRow(text[:start], &t.Batch, i, c.cells(text[start:len(text)-1]))
	}
}

// cells fits the fields of a line to the columns.
func (c *Columns) cells(line []byte) []string {
	if c.Names == nil {
		return nil
	}
	fields := strings.Split(string(line), "\t")
	results := min(len(fields), len(c.Names))
	if v := verdict.Named(strings.TrimSuffix(fields[0], "?")); v != verdict.Answered && v != verdict.Unique && v != verdict.Mismatch {
		results = slices.Index(c.Names, "verdict") + 1
	}
	cells := make([]string, len(c.Names), len(c.Names)+1)
	copy(cells, fields[:results])
	return append(cells, strings.Join(fields[results:], "; "))
}

// appendRow writes record i as it was given, and then the cells.
func (c *Columns) appendRow(dst []byte, b *Batch, i int, cells []string) []byte {
	row := b.Row(i)
	if row.Text == "" { // it was spread over lines
		record := b.Record(i)
		fields := []string{verdict.Unreadable.String(), string(record.Alphabet.AppendGrid(nil, record.Stated)), format.GuardFormula(record.Label)}
		if record.Err == nil {
			line, _ := record.AppendLine(nil) // an empty field if it cannot be written
			fields[0] = string(line)
		}
		for _, column := range record.Columns {
			if column.Use == format.Unused {
				fields = append(fields, format.GuardFormula(cli.Safe(column.Name+": "+column.Text)))
			}
		}
		row.Text, row.Separator = strings.Join(fields, "\t"), 0
	}
	return c.appendJoined(dst, row, row.Text, cells)
}

// appendJoined writes text, which is the row or its header, with further cells in the row's notation.
func (c *Columns) appendJoined(dst []byte, row format.Row, text string, cells []string) []byte {
	switch object, isObject := strings.CutSuffix(strings.TrimSpace(text), "}"); {
	case len(cells) == 0:
	case isObject && json.Valid([]byte(text)):
		for i, title := range c.titles(text) {
			if cells[i] != "" {
				value, _ := json.Marshal(cells[i]) // a string cannot fail
				object += fmt.Sprintf(",%q:%s", title, value)
			}
		}
		text = object + "}"
	case row.Separator == 0:
		text += tableCells('\t', 0, cells)
	default:
		// Cells beyond the header's go last, so that the results stand under their titles.
		ends, width := cellEnds(text, row.Separator), len(cellEnds(row.Header, row.Separator))
		end := len(text)
		if row.Header != "" && len(ends) > width {
			end = ends[width-1]
		}
		text = text[:end] + tableCells(row.Separator, width-len(ends), cells) + text[end:]
	}
	if c.terminal {
		fields := strings.Split(text, "\t")
		for i := range fields {
			fields[i] = cli.Safe(fields[i])
		}
		text = strings.Join(fields, "\t")
	}
	return append(append(dst, text...), '\n')
}

// csvBuffers spare each row the buffer that a [csv.Writer] would make.
var csvBuffers = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}

// tableCells returns what continues a row that is short of some cells.
func tableCells(separator rune, missing int, cells []string) string {
	fields := make([]string, 1+max(missing, 0))
	for _, cell := range cells {
		fields = append(fields, format.GuardFormula(cell))
	}
	var text strings.Builder
	buffer := csvBuffers.Get().(*bufio.Writer)
	defer csvBuffers.Put(buffer)
	buffer.Reset(&text)
	w := csv.NewWriter(buffer)
	w.Comma = separator
	w.WriteAll([][]string{fields}) // it cannot fail on a buffer
	return strings.TrimSuffix(text.String(), "\n")
}

// cellEnds returns the offset at which each cell of a row ends.
func cellEnds(text string, separator rune) (ends []int) {
	quoted, start := false, 0
	for i, r := range text {
		switch {
		case r == '"' && strings.HasPrefix(strings.TrimLeft(text[start:], " "), `"`): // any other quote is text
			quoted = !quoted
		case r == separator && !quoted:
			ends, start = append(ends, i), i+utf8.RuneLen(r)
		}
	}
	return append(ends, len(text))
}
