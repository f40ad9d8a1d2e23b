package belief

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A network joins groups of options to the items that they compete for. It is laid out
// in the order in which a round reads it, since a large one would otherwise wait for memory.
type network struct {
	*sets.Sets
	// weights has, per option, its bias times the messages to it. It is negated while the option is not live.
	weights []float64
	groupOf []int32 // per option
	groups  []group
	items   []item
	links   []link        // item by item
	members []sets.Option // link by link
	// live holds every live option. Others are swapped past the end, so that regrowing the slice undoes that.
	live []sets.Option

	job  *engine.Job
	work int64

	claims []claim
	colorScratch
}

// A group is options of which a solution has at most one: those of an item, which
// then owns them and has no links, or a single one. No two groups share an option.
type group struct {
	none  float64 // the weight of taking none: 0 or 1
	total float64 // that, and the weights of its live options
}

type item struct {
	first, end int32 // its links
	colors     int32
}

// A link stands for all the options of a group that give one item the same colour, or none.
// If they had one each, the item would count them as rivals, though they exclude each other anyway.
type link struct {
	// message is how many times likelier the item finds it that the group takes one of them than that it keeps off.
	message float32
	group   int32
	color   int32 // numbered from 1 for each item
	first   int32 // its members, which end where those of the next begin
}

func newNetwork(s *sets.Sets, job *engine.Job) *network {
	n := &network{Sets: s, job: job, items: make([]item, len(s.Items))}
	n.weights, n.live = make([]float64, s.NumOptions()), make([]sets.Option, s.NumOptions())
	n.formLinks(n.formGroups())
	return n
}

func (n *network) formGroups() (owners []bool) {
	const noGroup = 0
	n.groups, n.groupOf, owners = make([]group, 1), make([]int32, n.NumOptions()), make([]bool, len(n.Items))
	isGrouped := func(entry int32) bool { return n.groupOf[n.Entries[entry].Option] != noGroup }
	for i := range int32(n.Matrix.NumPrimary) {
		if n.Items[i].Room == 1 && !slices.ContainsFunc(n.Live(i), isGrouped) {
			for _, entry := range n.Live(i) {
				n.groupOf[n.Entries[entry].Option] = int32(len(n.groups))
			}
			owners[i], n.groups = true, append(n.groups, group{none: float64(1 - n.Items[i].Need())})
		}
	}
	for o, g := range n.groupOf {
		if g == noGroup {
			n.groupOf[o], n.groups = int32(len(n.groups)), append(n.groups, group{none: 1})
		}
	}
	return owners
}

func (n *network) formLinks(owners []bool) {
	n.links, n.members = make([]link, 0, len(n.Entries)), make([]sets.Option, 0, len(n.Entries))
	colors := make([]int32, len(n.Matrix.ColorItems)+1)
	sizes := make([]int32, len(n.groups))
	var byColor [][]sets.Option
	for i := range n.items {
		if owners[i] {
			continue
		}
		it := &n.items[i]
		byColor = sets.Resize(byColor, 1)
		for _, entry := range n.Live(int32(i)) {
			color := n.Color(entry)
			if color != cover.NoColor && colors[color] == 0 {
				it.colors++
				colors[color], byColor = it.colors, sets.Resize(byColor, len(byColor)+1)
			}
			byColor[colors[color]] = append(byColor[colors[color]], n.Entries[entry].Option)
		}
		it.first = int32(len(n.links))
		for color, options := range byColor {
			n.addLinks(options, int32(color), sizes)
			byColor[color] = options[:0]
		}
		it.end = int32(len(n.links))
	}
	n.links = append(n.links, link{first: int32(len(n.members))})
}

// addLinks sorts some options by group, by counting, and makes a link of each group's.
func (n *network) addLinks(options []sets.Option, color int32, sizes []int32) {
	first := len(n.links)
	for _, o := range options {
		g := n.groupOf[o]
		if sizes[g]++; sizes[g] == 1 {
			n.links = append(n.links, link{message: 1, group: g, color: color})
		}
	}
	for l := first; l < len(n.links); l++ {
		size := &sizes[n.links[l].group]
		n.links[l].first, n.members = int32(len(n.members)), n.members[:len(n.members)+int(*size)]
		*size = int32(len(n.members))
	}
	for _, o := range options {
		sizes[n.groupOf[o]]--
		n.members[sizes[n.groupOf[o]]] = o
	}
	for _, l := range n.links[first:] {
		sizes[l.group] = 0
	}
}

func (n *network) membersOf(l int32) []sets.Option {
	return n.members[n.links[l].first:n.links[l+1].first]
}

// chance returns how likely a live option is to be in a solution, as of the latest round.
func (n *network) chance(o sets.Option) float64 { return n.weights[o] / n.groups[n.groupOf[o]].total }

func (n *network) pay(work int) {
	if n.work += int64(work); !n.job.Stopped() {
		n.job.Spend(work)
	}
}
