package cover

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ErrUnwritable is wrapped by the errors of [Write] that lie with the problem.
var ErrUnwritable = errors.New("the text format cannot hold this problem")

// Write writes p in [FormatKnuth]. Reading that back gives the same options
// with the same ids; the items too, if no primary one follows a secondary one.
// If a name holds white space, or an item's name ":" or "|", it writes nothing
// and returns an error: see [Problem.Renamed].
func Write(w io.Writer, p *Problem) error {
	if err := p.checkWritable(); err != nil {
		return fmt.Errorf("%w: %w", ErrUnwritable, err)
	}
	out := bufio.NewWriterSize(w, bufferBytes)
	if slices.ContainsFunc(p.items, mayMisleadDetection) {
		out.WriteString("| An exact-cover problem: the items, then one option a line\n")
	}
	text := append(p.appendItems(nil), '\n')
	_, err := out.Write(text)
	for option := Option(0); err == nil && int(option) < p.NumOptions(); option++ {
		text = append(p.appendOption(text[:0], option), '\n')
		_, err = out.Write(text)
	}
	return out.Flush()
}

// mayMisleadDetection reports whether a name could pass for a cell of a matrix
// or a mark of another dialect. A first line that is a comment settles those.
func mayMisleadDetection(item itemInfo) bool {
	first := item.name[0] | ('a' - 'A')
	return first < 'a' || first > 'z' || strings.ContainsAny(item.name, `,;"[`)
}

func (p *Problem) checkWritable() error {
	if !slices.ContainsFunc(p.items, func(item itemInfo) bool { return item.bounds.Max > 0 }) {
		return errors.New("it has no primary item")
	}
	longestColor := 0
	for _, name := range p.colors {
		if strings.ContainsFunc(name, endsName) {
			return fmt.Errorf("colour %s holds white space or NUL", quote([]byte(name)))
		}
		longestColor = max(longestColor, len(name))
	}
	for _, item := range p.items {
		if strings.ContainsFunc(item.name, endsName) || strings.ContainsAny(item.name, ":|") {
			return fmt.Errorf(`item %s holds white space, NUL, ":" or "|"`, quote([]byte(item.name)))
		}
	}
	text := p.appendItems(nil)
	const longestCost = len(" |9223372036854775807")
	mayOverflow := len(text)+p.NumItems()*(1+longestColor)+longestCost >= maxLineBytes
	for option := Option(0); len(text) < maxLineBytes; option++ {
		if !mayOverflow || int(option) == p.NumOptions() {
			return nil
		}
		text = p.appendOption(text[:0], option)
	}
	return fmt.Errorf("a line would be longer than %d MiB", maxLineBytes>>20)
}

func endsName(r rune) bool { return r == 0 || unicode.IsSpace(r) }

func (p *Problem) appendItems(text []byte) []byte {
	var secondary []byte
	for _, item := range p.items {
		switch bounds := item.bounds; {
		case bounds.Max == 0:
			secondary = append(append(secondary, ' '), item.name...)
			continue
		case bounds.Min != bounds.Max:
			text = fmt.Appendf(text, "%d:%d|", bounds.Min, bounds.Max)
		case bounds != once:
			text = fmt.Appendf(text, "%d|", bounds.Max)
		}
		text = append(append(text, item.name...), ' ')
	}
	if secondary == nil {
		return text[:len(text)-1]
	}
	return append(append(text, '|'), secondary...)
}

func (p *Problem) appendOption(text []byte, o Option) []byte {
	for i, entry := range p.entriesOf(o) {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(text, p.ItemName(entry.Item)...)
		if entry.Color != NoColor {
			text = append(append(text, ':'), p.ColorName(entry.Color)...)
		}
	}
	if cost := p.Cost(o); cost > 0 {
		text = strconv.AppendInt(append(text, " |"...), int64(cost), 10)
	}
	return text
}

// Renamed returns p with names that [Write] always accepts, in the order of the
// ids. The items are i0, i1, ... The first 62 colours are single letters and
// digits, as Knuth's programs need, and the rest c63, c64, ...
func (p *Problem) Renamed() *Problem {
	const shortColors = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	renamed := *p
	renamed.items, renamed.colors = slices.Clone(p.items), slices.Clone(p.colors)
	for i := range renamed.items {
		renamed.items[i].name = "i" + strconv.Itoa(i)
	}
	for i := range renamed.colors {
		if i < len(shortColors) {
			renamed.colors[i] = shortColors[i : i+1]
		} else {
			renamed.colors[i] = "c" + strconv.Itoa(i+1)
		}
	}
	return &renamed
}
