package cover_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
)

// assertSameOptions compares by name, since writing puts the primary items first.
func assertSameOptions(t require.TestingT, want, got *cover.Problem) {
	type use struct {
		item, color string
		bounds      cover.Bounds
	}
	uses := func(p *cover.Problem, o cover.Option) (uses []use) {
		for _, e := range p.Entries(o) {
			uses = append(uses, use{p.ItemName(e.Item), p.ColorName(e.Color), p.Bounds(e.Item)})
		}
		return uses
	}
	require.Equal(t, want.NumItems(), got.NumItems())
	require.Equal(t, want.NumOptions(), got.NumOptions())
	for o := range cover.Option(want.NumOptions()) {
		require.Equal(t, uses(want, o), uses(got, o))
		require.Equal(t, want.Cost(o), got.Cost(o))
	}
}

// drawAwkwardProblem names its items after the marks of every format.
func drawAwkwardProblem(t *rapid.T) *cover.Problem {
	name := rapid.SampledFrom([]string{"a", "b", "0", "1", "01", "0,1", "a,1", "1.0", "//", `\`, "#", "<", ">", ";", "[", "é", "a b", "%20", "true", "p", "ec", "{", "=", "sep=,", "\uFEFF", "\xff\xfe", "\x1f\x8b"})
	var b cover.Builder
	var primary, secondary []cover.Item
	for i, name := range rapid.SliceOfNDistinct(name, 1, 5, rapid.ID).Draw(t, "names") {
		if i > 0 && rapid.Bool().Draw(t, "secondary") {
			secondary = append(secondary, b.Secondary(name))
			continue
		}
		bounds := rapid.SampledFrom([]cover.Bounds{{Min: 1, Max: 1}, {Min: 0, Max: 1}, {Min: 2, Max: 2}}).Draw(t, "bounds")
		primary = append(primary, b.PrimaryWithin(name, bounds))
	}
	for range rapid.IntRange(0, 4).Draw(t, "options") {
		var entries []cover.Entry
		for _, item := range rapid.SliceOfNDistinct(rapid.SampledFrom(primary), 1, -1, rapid.ID).Draw(t, "items") {
			entries = append(entries, item.Plain())
		}
		for _, item := range secondary {
			if rapid.Bool().Draw(t, "used") {
				entries = append(entries, item.Colored(b.Color(rapid.SampledFrom([]string{"R", ":", "|5"}).Draw(t, "colour"))))
			}
		}
		b.SetCost(b.ColoredOption(entries...), cover.Cost(rapid.IntRange(0, 2).Draw(t, "cost")))
	}
	p, err := b.Build()
	require.NoError(t, err)
	return p
}

func TestWriteThenRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawAwkwardProblem(t)
		got, err := cover.Read(strings.NewReader(written(t, want)))
		require.NoError(t, err)
		assertSameOptions(t, want, got)
	})
}

func TestWriteHoldsAnyName(t *testing.T) {
	for _, c := range [][2]string{{"Mon 09:00", "R"}, {"a:b", "50%"}, {"2|a", "R"}, {"a\nb", "R"}, {"a\u00a0b", "R"}, {"a\x00\xff", "R"}, {"a", "light red"}} {
		var b cover.Builder
		b.ColoredOption(b.Primary(c[0]).Plain(), b.Secondary("x").Colored(b.Color(c[1])))
		p, err := b.Build()
		require.NoError(t, err)
		again, err := cover.Read(strings.NewReader(written(t, p)))
		require.NoError(t, err)
		assertSameOptions(t, p, again)
		item, found := again.Item(c[0])
		assert.True(t, found && item == 0, c)
		assert.Equal(t, "i0 | i1\ni0 i1:a\n", written(t, p.Renamed()))
	}
	assert.ErrorContains(t, cover.Write(&strings.Builder{}, &cover.Problem{}), "no primary item")
}

func TestSymmetriesAreWrittenAndRead(t *testing.T) {
	const text = "a b c d | x\na\n| symmetry: a b c | d x\n| symmetry: b c\n"
	p, err := cover.Read(strings.NewReader(text))
	require.NoError(t, err)
	symmetries, err := p.Symmetries()
	require.NoError(t, err)
	assert.Equal(t, []cover.Symmetry{{1, 2, 0, 4, 3}, {0, 2, 1, 3, 4}}, symmetries)
	assert.Equal(t, text, written(t, p))

	for comment, want := range map[string]string{"none": `column 13: the symmetry names "none"`, "a b | a": `item "a" twice`} {
		p, err = cover.Read(strings.NewReader("| symmetry: " + comment + "\na b\n"))
		require.NoError(t, err)
		_, err = p.Symmetries()
		assert.ErrorContains(t, err, want)
	}

	var b cover.Builder
	b.Symmetry([2]cover.Item{b.Primary("a"), b.Primary("b")})
	_, err = b.Build()
	assert.ErrorContains(t, err, "two items to one")
}

func TestSymmetriesAreReadOrRefusedHoweverTheyAreTyped(t *testing.T) {
	symmetriesOf := func(comment string) (*cover.Document, []cover.Symmetry, error) {
		document, err := read("a b c\na\n"+comment+"\n", cover.ReadSettings{Name: "f.xc"})
		require.NoError(t, err, comment)
		symmetries, err := document.Problem.Symmetries()
		return document, symmetries, err
	}
	for _, mark := range []string{"| Symmetry: ", "| SYMMETRY ", "|symmetry:", "  ||\tsymmetry : ", "| symmetries: ", "| symmetry = ",
		"| Symmetry 2: ", "| mirror symmetry: ", "// symmetry: ", "b // Symmetry "} {
		_, symmetries, err := symmetriesOf(mark + "a c")
		assert.NoError(t, err, mark)
		assert.Equal(t, []cover.Symmetry{{2, 1, 0}}, symmetries, mark)
	}
	for comment, warnings := range map[string]int{"| Symmetry: (a c)": 1, "| symmetry:": 1, "| symmetry a, c": 0, "| Symmetry is not broken": 0} {
		document, _, err := symmetriesOf(comment)
		assert.ErrorContains(t, err, "f.xc:3:", comment)
		assert.Len(t, document.Warnings, warnings, comment)
	}
	for _, comment := range []string{"| 8 solutions, up to symmetry", "| asymmetry: a c", "| symmetry.txt in a board of 6 cells"} {
		_, symmetries, err := symmetriesOf(comment)
		assert.NoError(t, err, comment)
		assert.Empty(t, symmetries, comment)
	}
}

func TestRenamedColorsAreDistinctAndShortWhileTheyCanBe(t *testing.T) {
	const colors, short = 100, 62
	var b cover.Builder
	item, shared := b.Primary("item"), b.Secondary("shared")
	for i := range colors {
		b.ColoredOption(item.Plain(), shared.Colored(b.Color("shade "+strconv.Itoa(i))))
	}
	p, err := b.Build()
	require.NoError(t, err)
	p, err = cover.Read(strings.NewReader(written(t, p.Renamed())))
	require.NoError(t, err)

	names := map[string]bool{}
	for option := range cover.Option(colors) {
		name := p.ColorName(p.Entries(option)[1].Color)
		assert.Equal(t, option < short, len(name) == 1, name)
		names[name] = true
	}
	assert.Len(t, names, colors)
}
