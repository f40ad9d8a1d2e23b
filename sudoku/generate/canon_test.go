package generate_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

func canonical(t testing.TB, p sudoku.Puzzle) sudoku.Grid {
	form, err := generate.Canonical(p)
	if err != nil {
		t.Fatal(err)
	}
	return form.Clues
}

// lineOrders returns the 1,296 orders of nine lines that keep their threes together.
func lineOrders() (orders [][9]int) {
	threes := [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	for n := range 6 * 6 * 6 * 6 {
		groups, within := threes[n%6], [3][3]int{threes[n/6%6], threes[n/36%6], threes[n/216]}
		var order [9]int
		for i := range order {
			order[i] = 3*groups[i/3] + within[i/3][i%3]
		}
		orders = append(orders, order)
	}
	return orders
}

// smallestForm tries all 3,359,232 ways to move the cells, each with its smallest labels.
func smallestForm(clues sudoku.Grid) sudoku.Grid {
	best, form := slices.Repeat(sudoku.Grid{10}, 81), make(sudoku.Grid, 81)
	try := func(rows, cols *[9]int, rowStep, colStep int) {
		var labels [10]sudoku.Value
		next, tied := sudoku.Value(1), true
		for cell := range form {
			v := clues[rows[cell/9]*rowStep+cols[cell%9]*colStep]
			if v != sudoku.Blank && labels[v] == 0 {
				labels[v], next = next, next+1
			}
			if form[cell] = labels[v]; tied && form[cell] > best[cell] {
				return
			}
			tied = tied && form[cell] == best[cell]
		}
		copy(best, form)
	}
	orders := lineOrders()
	for rows := range orders {
		for cols := range orders {
			try(&orders[rows], &orders[cols], 9, 1)
			try(&orders[rows], &orders[cols], 1, 9)
		}
	}
	return best
}

// assortedPuzzles returns minimal puzzles, and grids from empty to full, some of which break the rules.
func assortedPuzzles(t *testing.T, n int) []sudoku.Puzzle {
	random := rand.New(rand.NewPCG(1, 2))
	puzzles := makePuzzles(t, generate.Settings{}, n/4)
	for i, p := range makePuzzles(t, generate.Settings{MinClues: 81}, n-n/4) {
		for _, cell := range random.Perm(81)[[]int{81, 5, 12, 17, 40, 9, 70, 2, 0}[i%9]:] {
			p.Clues[cell] = sudoku.Blank
		}
		if i%4 == 1 {
			p.Clues[random.IntN(9)], p.Clues[random.IntN(9)] = 1, 1
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
}

func TestCanonicalAgreesWithBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("brute force takes a second")
	}
	for _, p := range assortedPuzzles(t, 9) {
		require.Equal(t, smallestForm(p.Clues), canonical(t, p), "%s", p.Clues)
	}
}

func TestFullGridsAgreeWithBruteForce(t *testing.T) {
	grids := makePuzzles(t, generate.Settings{MinClues: 81}, fewerIfShort(4))
	// These have many automorphisms, and so many ties.
	for _, line := range []string{
		"123456789456789123789123456231564897564897231897231564312645978645978312978312645",
		"123456789456789123789123456234567891567891234891234567345678912678912345912345678",
	}[:fewerIfShort(2)] {
		p, err := sudoku.Parse(line)
		require.NoError(t, err)
		grids = append(grids, p)
	}
	shuffler := generate.NewShuffler(1)
	for _, p := range grids {
		want := smallestForm(p.Clues)
		for range 30 {
			require.Equal(t, want, canonical(t, shuffler.Shuffle(p)), "%s", p.Clues)
		}
	}
}

func TestEquivalentFormsHaveOneCanonicalForm(t *testing.T) {
	shuffler := generate.NewShuffler(1)
	for _, p := range assortedPuzzles(t, fewerIfShort(120)) {
		want := canonical(t, p)
		for range 5 {
			require.Equal(t, want, canonical(t, shuffler.Shuffle(p)), "%s", p.Clues)
		}
	}
}

func TestCanonicalRefusesWhatIsNotClassic(t *testing.T) {
	for want, puzzles := range map[error][]sudoku.Puzzle{
		sudoku.ErrMalformed: {{}, {Shape: sudoku.Classic(), Clues: slices.Repeat(sudoku.Grid{10}, 81)}},
		sudoku.ErrUnsupported: {
			{Shape: shapeOf(t, sudoku.Layout{Diagonal: true}), Clues: make(sudoku.Grid, 81)},
			{Shape: sudoku.Classic(), Clues: make(sudoku.Grid, 81), Marks: make([]sudoku.ValueSet, 81)},
		},
	} {
		for _, p := range puzzles {
			_, err := generate.Canonical(p)
			require.ErrorIs(t, err, want)
		}
	}
}

func seventeenClues(t testing.TB) (puzzles []sudoku.Puzzle) {
	if os.Getenv("DLX_DATA") == "" || testing.Short() {
		t.Skip("needs DLX_DATA to name the folder of the public puzzle sets, and no -short")
	}
	file, err := os.Open(filepath.Join(os.Getenv("DLX_DATA"), "sudoku", "17clue.txt"))
	require.NoError(t, err)
	defer file.Close()
	reader, err := format.NewReader(file, file.Name(), format.Settings{})
	require.NoError(t, err)
	for reader.Scan() {
		puzzles = append(puzzles, reader.Record().Puzzle.Clone())
	}
	require.NoError(t, reader.Err())
	return puzzles
}

func TestSeventeenCluePuzzlesHaveThePublishedNumberOfClasses(t *testing.T) {
	shuffler := generate.NewShuffler(1)
	classes := map[string]bool{}
	for i, p := range seventeenClues(t) {
		classes[string(canonical(t, p))] = true
		if i%20 == 0 {
			classes[string(canonical(t, shuffler.Shuffle(p)))] = true
		}
	}
	require.Len(t, classes, 49158)
}
