package bitmatrix

// Costs are in rough CPU cycles. They steer the search, and never change its result.
const (
	cyclesPerNanosecond = 3
	visitCost           = 100 // what a node costs outside a bulk count, beyond its kernels
	freedomCost         = 3   // for each open item
	quotaCost           = 8   // to use an item with multiplicities, and to give it back
)

// costOfNode returns the cost of a node of m, were it of this size.
func (m *matrix) costOfNode(options, items int) int {
	halves, moving := ceilDiv(options, 32), 30+strideFor(options, items)*m.entriesPerOption()/6
	if m.bounded {
		moving += quotaCost * m.entriesPerOption()
	}
	if m.tier != portable && halves >= tallHalves {
		halves = (halves + tallHalves) / 2
	}
	return visitCost + moving + halves*ceilDiv(items, blockItems)*m.tier.twoTilesCost/2
}

// costOfBulk returns the costs of starting a bulk count in m, were it of this size, and of each round.
func (m *matrix) costOfBulk(options, items int) (start, round int) {
	flags := items * len(m.owners) / max(len(m.items), 1)
	if m.bounded {
		flags += options
	}
	words := flags/64 + 1
	round = m.tier.planeCost*(500+options*(3+4*m.entriesPerOption())+30*items+600*words) + lanes*(8+3*words)
	return 3*m.costOfShrinking(options) + words*options, round
}

// costOfSupports returns what they add to a round.
func (b *bulkCounter) costOfSupports() int {
	s, m := &b.layout.supports, &b.matrix
	return m.tier.planeCost * min(len(s.list), 1) * (4*len(s.list) + len(s.options.planes) + 3*len(m.options) + len(m.entries))
}

// costOfLook returns what a lookout would spend on a node, if its tries forced nothing.
func (m *matrix) costOfLook(live, items int) float64 {
	return float64(min(live, 3*items)) * float64(m.nodeCost+freedomCost*items)
}

func (m *matrix) costOfShrinking(live int) int {
	return 500 + live*(10+7*m.entriesPerOption())
}

func (m *matrix) entriesPerOption() int { return ceilDiv(len(m.entries), max(len(m.options), 1)) }
