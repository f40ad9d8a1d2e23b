package logic_test

import (
	"context"
	"fmt"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/logic"
)

func ExampleRater() {
	p, _ := sudoku.Parse(".3..182..7..4......5.......2..9...533..12......9....1...4............1658.16.24..")
	var rater logic.Rater
	d, _ := rater.Rate(context.Background(), p)
	fmt.Println(d.ER, d.Level(), d.Hardest)
	for step := range rater.Steps(context.Background(), p) {
		fmt.Println(step.Effects(), step.Reason)
		break
	}
	// Output:
	// 1.2 easy hidden single
	// r3c4=2 In box 2, 2 can only go in r3c4.
}
