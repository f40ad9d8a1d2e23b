package belief

import (
	"math"

	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/unchecked"
)

// A claim is what a link asks of its item.
type claim struct {
	link, group, color int32
	weight             float64 // of its live options
	// odds are those that the group takes one of them, had the item sent no message.
	odds    float64
	message float64 // the new one
}

// Roughly the nanoseconds that a round takes.
const (
	workPerOption = 8
	workPerItem   = 40
	workPerMember = 2
	workPerClaim  = 8
)

const (
	// Messages stay within this of 1, and odds below mostOdds, so that none is beyond correction.
	mostMessage, mostOdds = 1e6, 1e9
	huge                  = 1e100
)

// clamp returns least for NaN, so that an overflow only spoils some chances.
func clamp(x, least, most float64) float64 {
	if x > most {
		return most
	}
	if x > least {
		return x
	}
	return least
}

// rebias gives each option a new bias, and all are live again.
func (n *network) rebias(bias func() float64) {
	n.live = n.live[:len(n.weights)]
	for o := range n.weights {
		n.weights[o], n.live[o] = bias(), sets.Option(o)
	}
	for l := range int32(len(n.links) - 1) {
		for _, o := range n.membersOf(l) {
			n.weights[o] *= float64(n.links[l].message)
		}
	}
	n.pay(workPerOption*len(n.weights) + workPerMember*len(n.members))
}

// round has each item answer the claims on it. The next item already sees the answer.
func (n *network) round() {
	n.sumGroups()
	for i := 0; i < len(n.items) && !n.job.Stopped(); i++ {
		if it := &n.items[i]; it.end > it.first && n.Items[i].Size() > 0 {
			n.update(it, &n.Items[i])
		}
	}
}

func (n *network) sumGroups() {
	kept := 0
	for k, o := range n.live {
		if n.weights[o] = -math.Abs(n.weights[o]); n.IsLive(o) {
			n.live[k], n.live[kept] = n.live[kept], o
			kept++
			g := &n.groups[n.groupOf[o]]
			g.total = g.none
		}
	}
	n.pay(workPerOption*len(n.live) + 2*len(n.items))
	n.live = n.live[:kept]
	for _, o := range n.live {
		n.weights[o] = clamp(-n.weights[o], 1/huge, huge)
		n.groups[n.groupOf[o]].total += n.weights[o]
	}
}

func (n *network) update(it *item, set *sets.Item) {
	claims := n.gather(it)
	switch {
	case set.Room != 1:
		n.share(claims, set)
	case it.colors > 0:
		n.agree(claims, it.colors)
	default:
		n.exclude(claims, set)
	}
	weights, groups, links, members := unchecked.View(n.weights), unchecked.View(n.groups), unchecked.View(n.links), unchecked.View(n.members)
	for k := range claims {
		c := &claims[k]
		l, g := links.At(c.link), groups.At(c.group)
		message := float32(clamp(c.message, 1/mostMessage, mostMessage))
		factor := float64(message / l.message)
		l.message, g.total = message, math.Abs(g.total-c.weight)+c.weight*factor
		for m, end := l.first, links.At(c.link+1).first; m < end; m++ {
			*weights.At(int32(*members.At(m))) *= factor
		}
	}
	n.pay(workPerItem + workPerMember*int(links.At(it.end).first-links.At(it.first).first) + workPerClaim*len(claims))
}

// gather returns the claims on an item, with their old messages.
func (n *network) gather(it *item) []claim {
	if size := int(it.end - it.first); len(n.claims) < size {
		n.claims = sets.Resize(n.claims, size)
	}
	weights, links, members, claims := unchecked.View(n.weights), unchecked.View(n.links), unchecked.View(n.members), unchecked.View(n.claims)
	size, m := int32(0), links.At(it.first).first
	for k := it.first; k < it.end; k++ {
		l, twice := links.At(k), 0.0
		for end := links.At(k + 1).first; m < end; m++ {
			weight := *weights.At(int32(*members.At(m)))
			twice += weight + math.Abs(weight)
		}
		// No processor can predict which links have a live option, so each is written down.
		c := claims.At(size)
		if c.link, c.group, c.color, c.weight, c.message = k, l.group, l.color, twice/2, float64(l.message); math.Float64bits(twice) != 0 {
			size++
		}
	}
	return n.claims[:size]
}
