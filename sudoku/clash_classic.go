package sudoku

// classicClashes reports whether a classic grid, whose values are at most 9, has
// one twice in a unit. Finding which would take a fifth of the time to solve an easy puzzle.
//
// The bits of a unit's values add up to their union, unless two are the same. A
// word has a 16-bit field for each of three cells, which holds the sum of 27 values.
func classicClashes(grid *[classicCells]Value) bool {
	const fields = 1 | 1<<16 | 1<<32
	fold := func(w uint64) uint64 { return (w | w>>16 | w>>32) & 0xffff }
	var sum, unions uint64
	var left, middle, right uint64 // the columns of each stack
	for band := range 3 {
		var a, b, c uint64 // the same within this band
		for row := range 3 {
			v := (*[9]Value)(grid[27*band+9*row:])
			triad := func(at int) uint64 {
				return (1<<(v[at]%16) | 1<<16<<(v[at+1]%16) | 1<<32<<(v[at+2]%16)) &^ fields
			}
			x, y, z := triad(0), triad(3), triad(6)
			a, b, c = a|x, b|y, c|z
			sum, unions = sum+x+y+z, unions+fold(x|y|z)
		}
		unions += fold(a) + fold(b) + fold(c)
		left, middle, right = left|a, middle|b, right|c
	}
	total := func(w uint64) uint64 { return w&0xffff + w>>16&0xffff + w>>32 }
	return unions+total(left+middle+right) != 3*total(sum)
}
