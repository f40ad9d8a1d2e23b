package logic

// The places of a house that it shares with another: three in a run, or every third.
const firstRun, firstStride mask = 0o007, 0o111

// crossings has, for each set of two or three places of a house that lie in one
// run, 1 to 3; for those that lie in one stride, 4 to 6; and otherwise 0.
var crossings = func() (table [allNine + 1]uint8) {
	for places := range allNine + 1 {
		for i := range uint8(3) {
			switch {
			case places.len() < 2:
			case places&^(firstRun<<(3*i)) == 0:
				table[places] = 1 + i
			case places&^(firstStride<<i) == 0:
				table[places] = 4 + i
			}
		}
	}
	return table
}()

// pointing yields the digits whose places in a box lie in one column or row.
func pointing(m *marks, yield func(pattern) bool) {
	_ = locked(m, firstBox, 4, 3, yield) && locked(m, firstBox, 1, 2, yield)
}

// claiming yields the digits whose places in a column or row lie in one box.
func claiming(m *marks, yield func(pattern) bool) {
	_ = locked(m, firstColumn, 1, 1, yield) && locked(m, firstRow, 1, 1, yield)
}

// locked searches the nine houses from first for places with one of the three
// crossings from crossing. The cover is the item in that slot of their candidates.
func locked(m *marks, first house, crossing uint8, slot int, yield func(pattern) bool) bool {
	start := first.item(0)
	for i, places := range m[start:][:81] {
		if crossings[places&allNine]-crossing >= 3 {
			continue
		}
		base := start + item(i)
		cover := slots[members[base][places.first()]][slot].item
		if m[cover].len() > places.len() && !yield(pattern{1, [4]item{base}, [4]item{cover}}) {
			return false
		}
	}
	return true
}
