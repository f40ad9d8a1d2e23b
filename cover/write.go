package cover

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/knuth"
	"example.com/exactcover/cover/internal/matrix"
	"example.com/exactcover/cover/internal/scan"
)

// Write writes p in [FormatKnuth]. Reading that back gives the same options
// with the same ids; the items too, if no primary one follows a secondary one.
// If a name holds what the format gives a meaning, as "Mon 09:00" does, the names
// are percent-encoded, under a comment that tells [Read] to decode them.
func Write(w io.Writer, p *Problem) error {
	header := ""
	if p.needsEscapes() {
		escape := func(_ int, name string) string { return knuth.Escape(name) }
		p, header = p.withNames(escape, escape), knuth.EscapedComment+"\n"
	} else if slices.ContainsFunc(p.data.Names, mayMisleadDetection) {
		header = "| An exact-cover problem: the items, then one option a line\n"
	}
	if err := p.checkWritable(); err != nil {
		return fmt.Errorf("the text format cannot hold this problem: %w", err)
	}
	out := bufio.NewWriterSize(w, 64<<10)
	text := append(p.appendItems([]byte(header)), '\n')
	_, err := out.Write(text)
	for option := Option(0); err == nil && int(option) < p.NumOptions(); option++ {
		text = append(p.appendOption(text[:0], option), '\n')
		_, err = out.Write(text)
	}
	for _, symmetry := range p.data.Symmetries {
		out.Write(append(p.appendSymmetry(text[:0], symmetry), '\n'))
	}
	return out.Flush()
}

func (p *Problem) needsEscapes() bool {
	return slices.ContainsFunc(p.data.ColorNames, func(name string) bool { return strings.ContainsFunc(name, knuth.EndsColor) }) ||
		slices.ContainsFunc(p.data.Names, func(name string) bool { return strings.ContainsFunc(name, knuth.EndsItem) })
}

// mayMisleadDetection reports whether a name could pass for a cell of a matrix
// or a mark of another dialect. A first line that is a comment settles those.
func mayMisleadDetection(name string) bool {
	first := name[0] | ('a' - 'A')
	_, isBit := matrix.ParseBit([]byte(name))
	return first < 'a' || first > 'z' || isBit || name == "ec" || strings.ContainsAny(name, `,;"[{=`)
}

func (p *Problem) checkWritable() error {
	if !slices.ContainsFunc(p.data.Bounds, func(bounds draft.Bounds) bool { return bounds.Max > 0 }) {
		return errors.New("it has no primary item")
	}
	longestColor := 0
	for _, name := range p.data.ColorNames {
		longestColor = max(longestColor, len(name))
	}
	// A symmetry's line adds at most a bar for each item, and an option's a colour.
	text := p.appendItems(nil)
	const longestCost = len(" |9223372036854775807")
	mayOverflow := len(text)+p.NumItems()*(1+longestColor)+longestCost >= scan.MaxLineBytes
	fits := len(text) < scan.MaxLineBytes
	for option := Option(0); fits && mayOverflow && int(option) < p.NumOptions(); option++ {
		text = p.appendOption(text[:0], option)
		fits = len(text) < scan.MaxLineBytes
	}
	for i := 0; fits && mayOverflow && i < len(p.data.Symmetries); i++ {
		text = p.appendSymmetry(text[:0], p.data.Symmetries[i])
		fits = len(text) < scan.MaxLineBytes
	}
	if !fits {
		return fmt.Errorf("a line would be longer than %d MiB", scan.MaxLineBytes>>20)
	}
	return nil
}

func (p *Problem) appendItems(text []byte) []byte {
	var secondary []byte
	for item, name := range p.data.Names {
		switch bounds := p.Bounds(Item(item)); {
		case bounds.Max == 0:
			secondary = append(append(secondary, ' '), name...)
			continue
		case bounds.Min != bounds.Max:
			text = fmt.Appendf(text, "%d:%d|", bounds.Min, bounds.Max)
		case bounds != once:
			text = fmt.Appendf(text, "%d|", bounds.Max)
		}
		text = append(append(text, name...), ' ')
	}
	if secondary == nil {
		return text[:len(text)-1]
	}
	return append(append(text, '|'), secondary...)
}

func (p *Problem) appendOption(text []byte, o Option) []byte {
	d := &p.data
	for i, start := d.Start(int(o)), len(text); i < int(d.Ends[o]); i++ {
		if len(text) > start {
			text = append(text, ' ')
		}
		if text = append(text, d.Names[d.Items[i]]...); p.HasColors() && d.Colors[i] != 0 {
			text = append(append(text, ':'), d.ColorNames[d.Colors[i]-1]...)
		}
	}
	if cost := p.Cost(o); cost > 0 {
		text = strconv.AppendInt(append(text, " |"...), int64(cost), 10)
	}
	return text
}

func (p *Problem) appendSymmetry(text []byte, s []draft.Item) []byte {
	text = append(text, knuth.SymmetryComment...)
	written := make([]bool, len(s))
	for first := range draft.Item(len(s)) {
		if written[first] || s[first] == first {
			continue
		}
		for item := first; !written[item]; item = s[item] {
			text, written[item] = append(append(text, ' '), p.data.Names[item]...), true
		}
		text = append(text, " |"...)
	}
	return bytes.TrimSuffix(text, []byte(" |"))
}
