package sudoku

import "example.com/exactcover/sudoku/internal/gac"

// backendTable lists the backends in the order that users see them.
func backendTable() []backendInfo {
	return []backendInfo{
		// Exact cover.

		// Constraint propagation.
		constraintBackend(GAC, gac.AllDifferent, "forward checking plus generalized arc consistency on every unit"),
		constraintBackend(FC, gac.Trail, "forward checking on bit masks, undone from a trail"),
		constraintBackend(FCLCV, gac.LeastConstraining, "fc that tries the least constraining value first"),
		constraintBackend(FCSnapshot, gac.Snapshot, "fc undone from saved copies of the domains"),
		constraintBackend(FCList, gac.Lists, "fc with lists of values, the textbook baseline"),

		// Classic 9x9 only.
		bitboardBackend(),
	}
}
