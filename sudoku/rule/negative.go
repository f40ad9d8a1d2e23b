package rule

import (
	"cmp"
	"slices"

	"example.com/exactcover/sudoku"
)

// StrictWhiteDots says that two cells that share a side are not consecutive,
// unless a [WhiteDot] or a [BlackDot] joins them.
type StrictWhiteDots struct{}

// Holds implements [sudoku.Rule].
func (StrictWhiteDots) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return everyPair(grid, unmarked(shape, dotOf), func(a, b int) bool { return a != b+1 && b != a+1 })
}

// Lower implements [sudoku.Rule].
func (StrictWhiteDots) Lower(l *sudoku.Lowering) {
	lowerUnmarked(l, dotOf, notConsecutive)
}

// StrictBlackDots says that two cells that share a side are not in the ratio of any of the
// puzzle's black dots, or 2 if it has none, unless a [WhiteDot] or a [BlackDot] joins them.
type StrictBlackDots struct{}

// Holds implements [sudoku.Rule].
func (StrictBlackDots) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(dotRatios(shape), func(k int) bool {
		return everyPair(grid, unmarked(shape, dotOf), func(a, b int) bool {
			low, high := shape.Number(sudoku.Value(min(a, b))), shape.Number(sudoku.Value(max(a, b)))
			return high != k*low
		})
	})
}

// Lower implements [sudoku.Rule].
func (StrictBlackDots) Lower(l *sudoku.Lowering) {
	banned := dotRatios(l.Shape())
	lowerUnmarked(l, dotOf, func(a, b sudoku.Value) bool {
		return every(banned, func(ratio int) bool { return !inRatio(l.Shape(), a, b, ratio) })
	})
}

// StrictKropki is [StrictWhiteDots] and [StrictBlackDots] together.
type StrictKropki struct{}

// Holds implements [sudoku.Rule].
func (StrictKropki) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return StrictWhiteDots{}.Holds(shape, grid) && StrictBlackDots{}.Holds(shape, grid)
}

// Lower implements [sudoku.Rule].
func (StrictKropki) Lower(l *sudoku.Lowering) {
	StrictWhiteDots{}.Lower(l)
	StrictBlackDots{}.Lower(l)
}

// StrictXV says that two cells that share a side add up to neither 5 nor 10, unless an [X] or a [V] joins them.
type StrictXV struct{}

// Holds implements [sudoku.Rule].
func (StrictXV) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(unmarked(shape, letterOf), func(p pair) bool { return !X{p[0], p[1]}.Holds(shape, grid) && !V{p[0], p[1]}.Holds(shape, grid) })
}

// Lower implements [sudoku.Rule].
func (StrictXV) Lower(l *sudoku.Lowering) {
	lowerUnmarked(l, letterOf, func(a, b sudoku.Value) bool {
		sum := l.Shape().Number(a) + l.Shape().Number(b)
		return sum != 5 && sum != 10
	})
}

func lowerUnmarked(l *sudoku.Lowering, markOf func(sudoku.Rule) pair, allowed func(a, b sudoku.Value) bool) {
	Walk(l.Shape().Rules(), func(r sudoku.Rule, inOr bool) {
		l.Require(!inOr || markOf(r) == pair{}, "it is not clear where it applies, with one of its marks inside an Or")
		l.Spend(1)
	})
	l.Table(allowed, unmarked(l.Shape(), markOf)...)
}

// unmarked returns the adjacent pairs that no rule of the shape marks.
func unmarked(shape *sudoku.Shape, markOf func(sudoku.Rule) pair) []pair {
	marked := map[pair]bool{}
	Walk(shape.Rules(), func(r sudoku.Rule, _ bool) {
		p := markOf(r)
		marked[pair{min(p[0], p[1]), max(p[0], p[1])}] = true
	})
	return slices.DeleteFunc(adjacentPairs(shape), func(p pair) bool { return marked[p] })
}

// dotOf returns the cells of a dot, or the zero pair, which is not adjacent.
func dotOf(r sudoku.Rule) pair {
	if dot, ok := r.(interface{ dot() pair }); ok {
		return dot.dot()
	}
	return pair{}
}

// letterOf is like dotOf, for an X or a V.
func letterOf(r sudoku.Rule) pair {
	if letter, ok := r.(interface{ letter() pair }); ok {
		return letter.letter()
	}
	return pair{}
}

// Finding marks by their methods also finds those that were given by pointer.

func (r WhiteDot) dot() pair  { return pair{r.A, r.B} }
func (r BlackDot) dot() pair  { return pair{r.A, r.B} }
func (r BlackDot) ratio() int { return cmp.Or(r.Ratio, 2) }
func (r X) letter() pair      { return pair{r.A, r.B} }
func (r V) letter() pair      { return pair{r.A, r.B} }

func dotRatios(shape *sudoku.Shape) (ratios []int) {
	Walk(shape.Rules(), func(r sudoku.Rule, _ bool) {
		if dot, ok := r.(interface{ ratio() int }); ok && !slices.Contains(ratios, dot.ratio()) {
			ratios = append(ratios, dot.ratio())
		}
	})
	if ratios == nil {
		return []int{2}
	}
	return ratios
}
