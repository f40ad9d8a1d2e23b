package bitmatrix

// Costs are in rough CPU cycles. They steer the search, and never change its result.
const (
	cyclesPerNanosecond = 3
	visitCost           = 100 // what a node costs outside a bulk count, beyond its kernels
)

// A method is the way in which most nodes of a matrix are searched.
type method uint8

const (
	byBranching method = iota // depth first, counting every item at every node
	byCensus                  // depth first, adjusting the sizes
	inWord                    // this and the rest count in bulk
	inLanes
	inBatches
)

func (method method) inBulk() bool { return method >= inWord }

// bestMethod returns the cheapest method for m, were it of this size, and the
// cost of a node.
func (m *matrix) bestMethod(options, items int) (method, int) {
	halves, stride, length := ceilDiv(options, 32), strideFor(options, items), m.entriesPerOption()
	switch {
	case m.tier == avx512 && !m.bounded && options <= maxLaneOptions && items <= 64:
		return inLanes, 6 + (halves+1)*(items+halves+4)/10
	case options <= 64 && items <= 64:
		return inWord, 15 + items*3/4
	}
	blocks, moving := ceilDiv(items, blockItems), 30+stride*length/6
	if m.tier != portable && halves >= tallHalves {
		halves = (halves + tallHalves) / 2
	}
	best, cost := inBatches, moving+halves*blocks*m.tier.costOfTwoTiles()/2
	if m.bounded || stride > maxBulkStride {
		best, cost = byBranching, cost+visitCost
	}
	if census := m.costOfCensus(options, items, moving); !m.bounded && items > 0 && census < cost {
		return byCensus, census
	}
	return best, cost
}

// nodeWork is what a job is charged for a node. The costs serve to choose among the
// methods, but these are nearer the time, which the scheduler compares with other engines'.
func (m *matrix) nodeWork() int {
	switch {
	case m.method == inWord && m.bounded:
		return 4 * m.nodeCost
	case m.method == inWord:
		return 3 * m.nodeCost / 2
	case m.method == byCensus:
		return 2 * m.nodeCost
	}
	return 2 * m.nodeCost / 3
}

// costOfCensus assumes that three nodes in four are forced, and so need no pass
// over the whole state, and that items have half the options they start with.
func (m *matrix) costOfCensus(options, items, moving int) int {
	length := m.entriesPerOption()
	allItems := max(items*(len(m.owners)-m.colorRows)/max(len(m.items), 1), 1)
	ruledOut := length * (options * length / allItems) / 2
	passes := moving + 2*strideFor(options, items) + ceilDiv(items, blockItems)*m.tier.costOfLeastKey()
	return 2*visitCost + passes/4 + ruledOut*(length+4)
}

// costOfTwoTiles returns the cost of counting 64 options for 16 items.
func (t tier) costOfTwoTiles() int { return [...]int{20, 9, 4}[t] }

// costOfLeastKey returns the cost of scanning 16 keys.
func (t tier) costOfLeastKey() int { return [...]int{16, 1, 1}[t] }

func (m *matrix) costOfShrinking(live int) int {
	return 500 + live*(10+7*m.entriesPerOption())
}

func (m *matrix) entriesPerOption() int { return ceilDiv(len(m.entries), max(len(m.options), 1)) }
