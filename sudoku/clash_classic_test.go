package sudoku

import "testing"

func TestClassicClashesOnEveryPairOfCells(t *testing.T) {
	for a := range classicCells {
		for b := range a {
			peers := a/9 == b/9 || a%9 == b%9 || a/27 == b/27 && a%9/3 == b%9/3
			for v := range Value(10) {
				for _, w := range []Value{v, v%9 + 1} {
					var grid [classicCells]Value
					grid[a], grid[b] = v, w
					if want := peers && v == w && v != Blank; classicClashes(&grid) != want {
						t.Fatalf("%d in cell %d and %d in cell %d: want %t", v, a, w, b, want)
					}
				}
			}
		}
	}
}

func TestClassicClashesOnFullGrids(t *testing.T) {
	var valid, nines [classicCells]Value
	for cell := range valid {
		valid[cell], nines[cell] = Value((cell/9*3+cell/27+cell%9)%9+1), 9
	}
	if classicClashes(&valid) || !classicClashes(&nines) {
		t.Fatal("want a clash among the nines alone")
	}
}
