package format_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

func ExampleReader_Scan() {
	const post = `
Monday
| 1 3 | . 4 |
| . . | . . |
|-----+-----|
| . 2 | . . |
| 4 1 | . 2 |

Tuesday
| 1 3 | . 4 |
| . . | . . |
`
	r, err := format.NewReader(strings.NewReader(post), "post.txt", format.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	for r.Scan() {
		if record := r.Record(); record.Err != nil {
			fmt.Println(record.Err)
		} else {
			fmt.Println(record.Label, record.Puzzle.Clues)
		}
	}
	if err := r.Err(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Monday 13.4.....2..41.2
	// post.txt:10: not a square grid: 2 rows of 4 cells
}

func ExampleReader_ReadBatch() {
	const file = `.....43.7...72.486.............7.9......3..6.3..8...147..3.1..9.9....1.8.2.....3.
.....43.7...72.486.............7.9......3..6.3..8...147..3.1..9.9....1.8.2.......
`
	r, err := format.NewReader(strings.NewReader(file), "puzzles.txt", format.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	var batch format.Batch
	var outcomes []sudoku.Outcome
	for {
		if err := r.ReadBatch(&batch, 4096); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		if outcomes, err = solver.CountBatch(context.Background(), outcomes[:0], batch.Puzzles(), 2); err != nil {
			log.Fatal(err)
		}
		for i, outcome := range outcomes {
			fmt.Println("line", batch.Record(i).Line, "is unique:", outcome.Unique())
		}
	}
	// Output:
	// line 1 is unique: true
	// line 2 is unique: false
}

func ExampleWriter() {
	shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	if err != nil {
		log.Fatal(err)
	}
	w, err := format.NewWriter(os.Stdout, format.Grid)
	if err != nil {
		log.Fatal(err)
	}
	puzzle := sudoku.Puzzle{Shape: shape, Clues: sudoku.Grid{1, 3, 0, 4, 0, 0, 0, 0, 0, 2, 0, 0, 4, 1, 0, 2}}
	if err := w.Write(format.Record{Puzzle: puzzle, Label: "Monday", Alphabet: "WORD"}); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # Monday
	// +-----+-----+
	// | W R | . D |
	// | . . | . . |
	// +-----+-----+
	// | . O | . . |
	// | D W | . O |
	// +-----+-----+
}
