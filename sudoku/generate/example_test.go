package generate_test

import (
	"context"
	"fmt"
	"log"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

func ExampleGenerator() {
	generator, err := generate.NewGenerator(generate.Settings{Seed: 1, Symmetry: generate.HalfTurn, MinClues: 30})
	if err != nil {
		log.Fatal(err)
	}
	for index := range uint64(2) {
		puzzle, err := generator.Puzzle(context.Background(), index)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(puzzle.Clues)
	}
	// Output:
	// 8.1.6.74.7....3....6947....5.7.......86...31.......4.7....9153....2....4.72.5.6.1
	// .7.64...26.....791..8.79..4.6.8.....4...1...8.....5.7.1..59.2..785.....92...83.5.
}

func ExampleMinimize() {
	solver, _ := sudoku.NewSolver(sudoku.Settings{})
	full, _ := sudoku.Parse("123456789456789123789123456231674895875912364694538217317265948542897631968341572")
	minimal, err := generate.Minimize(context.Background(), solver, full)
	fmt.Println(minimal.Clues, err)
	// Output: ...............123...123456..1..4....7.....6...4...2.7.1...5..8.42..76...683...7. <nil>
}

func ExampleCanonical() {
	puzzle, _ := sudoku.Parse("8......4.75...3.....9..5.......4.....86..731...36..........1.3....2..87...2.5.6..")
	disguised := generate.NewShuffler(1).Shuffle(puzzle)
	for _, p := range []sudoku.Puzzle{puzzle, disguised} {
		form, _ := generate.Canonical(p)
		fmt.Println(form.Clues)
	}
	// Output:
	// ..............1.23..4..51.6....2...7...4...8.18...65...9..12.7.6.3......8....3...
	// ..............1.23..4..51.6....2...7...4...8.18...65...9..12.7.6.3......8....3...
}
