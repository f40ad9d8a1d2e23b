package explain_test

import (
	"context"
	"fmt"
	"log"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
)

func ExampleMissingClue() {
	puzzle, err := sudoku.Parse("349618572782359...651742389273895...195476238864231957527164893918523764436987125")
	if err != nil {
		log.Fatal(err)
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})
	if err != nil {
		log.Fatal(err)
	}
	clue, found, err := explain.MissingClue(context.Background(), solver, puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found, puzzle.Shape.CellName(clue.Cell), clue.Value)
	// Output: true r2c7 4
}
