package cover_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

func TestBuilderKeepsWhatItIsGiven(t *testing.T) {
	var b cover.Builder
	x, a, many := b.Secondary("x"), b.Primary("a"), b.PrimaryWithin("many", cover.Bounds{Max: 3})
	red := b.Color("red")
	require.Equal(t, red, b.Color("red"))
	first, second := b.ColoredOption(x.Colored(red), a.Plain()), b.Option(many)
	b.SetCost(first, 7)
	p, err := b.Build()
	require.NoError(t, err)

	require.Equal(t, []cover.Option{0, 1}, []cover.Option{first, second})
	require.Equal(t, []int{3, 2, 3}, []int{p.NumItems(), p.NumOptions(), p.NumEntries()})
	require.Equal(t, []cover.Bounds{{}, {Min: 1, Max: 1}, {Max: 3}}, []cover.Bounds{p.Bounds(x), p.Bounds(a), p.Bounds(many)})
	require.Equal(t, []bool{false, true, true}, []bool{p.IsPrimary(x), p.IsPrimary(a), p.IsPrimary(many)})
	require.Equal(t, []string{"many", "red", ""}, []string{p.ItemName(many), p.ColorName(red), p.ColorName(cover.NoColor)})
	require.Equal(t, []cover.Cost{7, 0, 7}, []cover.Cost{p.Cost(first), p.Cost(second), p.Cost(first, second)})
	require.True(t, p.HasColors() && p.HasMultiplicities())

	// Neither what the problem hands out nor the builder can change it.
	p.Entries(first)[0].Item = many
	b.Option(b.Primary("a"))
	require.Equal(t, []cover.Entry{x.Colored(red), a.Plain()}, p.Entries(first))
	next, err := b.Build()
	require.NoError(t, err)
	require.Equal(t, 1, next.NumItems())
	require.False(t, next.HasColors() || next.HasMultiplicities())
}

func TestBuilderReportsTheFirstMistake(t *testing.T) {
	const a, x = cover.Item(0), cover.Item(1)
	for want, mistake := range map[string]func(*cover.Builder){
		`item "a" is declared twice`:            func(b *cover.Builder) { b.Secondary("a") },
		`item 2 has no name`:                    func(b *cover.Builder) { b.Primary("") },
		`bounds -1:1`:                           func(b *cover.Builder) { b.PrimaryWithin("m", cover.Bounds{Min: -1, Max: 1}) },
		`bounds 0:0`:                            func(b *cover.Builder) { b.PrimaryWithin("m", cover.Bounds{}) },
		`bounds 3:2`:                            func(b *cover.Builder) { b.PrimaryWithin("m", cover.Bounds{Min: 3, Max: 2}) },
		`a colour has no name`:                  func(b *cover.Builder) { b.Color("") },
		`item 2 is not declared`:                func(b *cover.Builder) { b.Option(a, 2) },
		`item -1 is not declared`:               func(b *cover.Builder) { b.Option(-1) },
		`colour 1 is not declared`:              func(b *cover.Builder) { b.ColoredOption(a.Plain(), x.Colored(1)) },
		`primary item "a" cannot have a colour`: func(b *cover.Builder) { b.ColoredOption(a.Colored(b.Color("red"))) },
		`holds item "x" twice`:                  func(b *cover.Builder) { b.Option(x, a, x) },
		`option 0 holds no primary item`:        func(b *cover.Builder) { b.Option(x) },
		`option 1 holds no primary item`:        func(b *cover.Builder) { b.Option(a); b.Option() },
		`cost of option 0: no such option`:      func(b *cover.Builder) { b.SetCost(0, 1) },
		`negative cost -1`:                      func(b *cover.Builder) { b.SetCost(b.Option(a), -1) },
	} {
		var b cover.Builder
		b.Primary("a")
		b.Secondary("x")
		mistake(&b)
		b.Primary("x")
		p, err := b.Build()
		require.Nil(t, p)
		require.ErrorIs(t, err, cover.ErrInvalid)
		require.ErrorContains(t, err, want)
	}
}

func TestCostsMustAddUpWithoutOverflow(t *testing.T) {
	for extra, fits := range []bool{true, false} {
		var b cover.Builder
		a := b.Primary("a")
		b.SetCost(b.Option(a), math.MaxInt64)
		b.SetCost(b.Option(a), cover.Cost(extra))
		_, err := b.Build()
		require.Equal(t, fits, err == nil)
	}
}
