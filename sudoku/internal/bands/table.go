package bands

// A table holds the number of fillings of one band, for each split of its
// middle box (a row of the table), each of its inner box (a column), and the
// split that each lane gives its outer box.
//
// Those are splits into columns. A filling adds to them a triple of splits into
// rows, each of which must fill its box with the one that crosses it. So the
// table is a sum over the band's triples, made one box at a time.
type table struct {
	entries []vector
	stride  int // the entries in a row: whole strips

	// The band's splits into rows are numbered box by box.
	outer []crossing
	lanes []vector // for each of outer, 1 in the lanes whose split it fills
	// rest has, for each split of the inner box, those of the others in each of its triples.
	rest      [][]outerAndMiddle
	numMiddle int
	// For each row and column of the table, the splits that cross it to fill its box.
	byRow, byColumn [][]uint16
}

type outerAndMiddle struct{ outer, middle uint16 }

// newTable prepares the table of a band, whose outer, middle and inner boxes are
// given. It counts the fillings up to swaps of like rows.
func newTable(band *chute, boxes order, rows, columns []split) *table {
	triples := band.leastIn(boxes[middle])
	outers, middles, inners := number(triples, boxes[outer]), number(triples, boxes[middle]), number(triples, boxes[inner])
	t := &table{
		stride:    (len(columns) + stripWidth - 1) / stripWidth * stripWidth,
		outer:     band.crossings(boxes[outer], outers.splits),
		lanes:     make([]vector, len(outers.splits)),
		rest:      make([][]outerAndMiddle, len(inners.splits)),
		numMiddle: len(middles.splits),
		byRow:     fillers(band.crossings(boxes[middle], middles.splits), rows),
		byColumn:  fillers(band.crossings(boxes[inner], inners.splits), columns),
	}
	t.entries = make([]vector, len(rows)*t.stride)
	for i, id := range inners.of {
		t.rest[id] = append(t.rest[id], outerAndMiddle{outers.of[i], middles.of[i]})
	}
	return t
}

func (c *chute) crossings(box int, splits []split) []crossing {
	crossings := make([]crossing, len(splits))
	for i, s := range splits {
		crossings[i] = c.crossing(box, s)
	}
	return crossings
}

// fillers returns, for each split, the numbers of the crossings that it fills.
func fillers(crossings []crossing, splits []split) [][]uint16 {
	lists := make([][]uint16, len(splits))
	var found [maxSplits + 1]uint16
	for i, s := range splits {
		n := 0
		for id := range crossings {
			if found[n] = uint16(id); crossings[id].fills(s) {
				n++
			}
		}
		lists[i] = append(lists[i], found[:n]...)
	}
	return lists
}

// setLanes gives each lane its split of the outer box. That of an idle lane is 0.
func (t *table) setLanes(splits *[numLanes]split) {
	clear(t.lanes)
	for id := range t.outer {
		for lane, s := range splits {
			if t.outer[id].fills(s) {
				t.lanes[id].mark(lane)
			}
		}
	}
}

// fillStrip computes the entries of the columns from first on, for one strip.
func (t *table) fillStrip(first int, scratch []strip) {
	// The fillings of the outer and inner boxes, by the split that they leave to the middle one.
	twoBoxes := scratch[:t.numMiddle]
	clear(twoBoxes)
	for i, inners := range t.byColumn[first:min(first+stripWidth, len(t.byColumn))] {
		for _, id := range inners {
			for _, rest := range t.rest[id] {
				twoBoxes[rest.middle][i].add(&t.lanes[rest.outer])
			}
		}
	}
	for row, middles := range t.byRow {
		sumStrips((*strip)(t.entries[row*t.stride+first:]), twoBoxes, middles)
	}
}

func (t *table) row(i uint16) []vector { return t.entries[int(i)*t.stride:][:t.stride] }
