package sudoku_test

import (
	"context"
	"fmt"
	"log"

	"example.com/exactcover/sudoku"
)

// A limit of 2 checks that a puzzle has one solution only.
func Example() {
	puzzle, err := sudoku.Parse("....6..8..2.........1.......7....1.25...3..........4....42.1...3..7..6.........5.")
	if err != nil {
		log.Fatal(err)
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Count(context.Background(), puzzle, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Unique(), result.Solution)
	// Output: true 947165283823974516651328947478596132516432879239817465764251398385749621192683754
}

func ExampleSolver_CountBatch() {
	var puzzles []sudoku.Puzzle
	for _, line := range []string{
		"........2.2..5.8.1......3..7.4.9........8541...5.37...18....9....7..9...2...4..58",
		"........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58",
		"2.......2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58",
	} {
		puzzle, err := sudoku.Parse(line)
		if err != nil {
			log.Fatal(err)
		}
		puzzles = append(puzzles, puzzle)
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	outcomes, err := solver.CountBatch(context.Background(), nil, puzzles, 1000)
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range outcomes {
		fmt.Println(outcome.Count, outcome.Exact, outcome.Err)
	}
	// Output:
	// 1 true <nil>
	// 26 true <nil>
	// 0 true 2 at r1c1 and r1c9
}

// An empty 4x4 grid whose diagonals are units too, counted by Dancing Links.
func ExampleNewShape() {
	shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2, Diagonal: true})
	if err != nil {
		log.Fatal(err)
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.DLX})
	if err != nil {
		log.Fatal(err)
	}
	empty := sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells())}
	result, err := solver.Count(context.Background(), empty, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shape, "has", result.Count, "solutions")
	// Output: 4x4 with 2x2 boxes and diagonals has 48 solutions
}
