package model_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx"
)

func ExampleQueens() {
	problem, err := model.Queens(8)
	if err != nil {
		log.Fatal(err)
	}
	solver, _ := dlx.NewSolver(problem, dlx.Settings{})
	result, _ := solver.Count(context.Background(), 0)
	fmt.Println(result.Count)
	// Output: 92
}

func ExamplePacking() {
	board, _ := model.ReadBoard(strings.NewReader("####\n#.##\n"), model.DrawingSettings{})
	pieces, _ := model.StandardPieces("L3,O4")
	problem, err := model.Packing{Board: board, Pieces: pieces}.Problem()
	if err != nil {
		log.Fatal(err)
	}
	solver, _ := dlx.NewSolver(problem, dlx.Settings{})
	painter, _ := model.NewPainter(problem)
	for solution := range solver.Solutions(context.Background()) {
		picture, _ := painter.Paint(solution)
		fmt.Print(picture)
	}
	// Output:
	// ┌───────┬───────┐
	// │    L3 │       │
	// │   ┌───┤       │
	// │   │ · │O4     │
	// └───┘   └───────┘
}
