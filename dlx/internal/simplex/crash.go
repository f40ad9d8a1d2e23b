package simplex

// Crash makes Solve, until the next call of SetBasis, a Gaussian elimination: it
// minds only the rows that are equations, and lets the basis break its bounds.
// Most colouring arguments show that the equations alone have no solution.
//
// Solve would need a step for each row. Crash saves most of them: it gives a row
// to each column that has only that one left, which keeps the basis triangular
// (Bixby, Implementing the simplex method: the initial basis, 1992). The basis must
// be the first, of slacks.
func (s *Solver) Crash() {
	s.listFree()
	left := make([]int32, s.numColumns) // per column: its rows that have yet to be reached
	for j := range s.numColumns {
		left[j] = int32(len(s.rowsOf(j)))
	}
	reached := make([]bool, len(s.basis))
	var ready []int32 // columns that have had one row left
	reach := func(row int32) {
		reached[row] = true
		for _, j := range s.freeIn(row) {
			if j < s.numColumns {
				if left[j]--; left[j] == 1 {
					ready = append(ready, j)
				}
			}
		}
	}
	for row := range int32(len(s.basis)) {
		if !s.isFixed(s.numColumns + row) {
			reach(row)
		}
	}
	for first := range int32(len(s.basis)) {
		for ; len(ready) > 0; ready = ready[1:] {
			for _, row := range s.rowsOf(ready[0]) {
				if !reached[row] {
					s.inBasis[s.basis[row]], s.inBasis[ready[0]], s.basis[row] = false, true, ready[0]
					reach(row)
				}
			}
		}
		if !reached[first] {
			reach(first) // it keeps its slack
		}
	}
	s.factored, s.onlyEquations = false, true
	s.work += workPerLine * len(s.free)
}
