package sudoku

// backendTable lists the backends in the order that users see them.
func backendTable() []backendInfo {
	return []backendInfo{
		// Exact cover.

		// Constraint propagation.

		// Classic 9x9 only.
	}
}
