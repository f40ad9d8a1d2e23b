package learner

import (
	"cmp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// A formula is the problem as the learner sees it.
//
// Each option is a variable. So is each *claim*: that an item has a certain colour, or
// that it is used by the options of a certain *owner*, such as one piece of a packing.
// A claim stands for all the options that make it. So a clause can name it in place of
// any of them, and what is learnt from one holds for all.
//
// That the claims and options of an item clash is not written as clauses, which
// would take quadratic space, but read from a list.
type formula struct {
	*sets.Sets
	numVariables int
	clauses      table[literal]
	lists        table[literal]
	// denials has, per literal, the lists in which it makes all other literals fail.
	denials table[int32]
	holders table[literal] // per item: its options

	// These are needed only while it is built.
	pairs           []pair    // of a literal and a list that it denies
	owners          []int32   // per option: an item that is wanted once, or None
	claims          []literal // per entry: the claim that it makes, or else its option
	groups          grouper
	rivals, options []literal
}

const (
	// leastClaimants is as few options of an owner as are worth a claim.
	leastClaimants = 3
	// mostOthers keeps the supports linear in size: it is the options of one that may lack the colour, for each that has it.
	mostOthers = 8
)

// build makes the formula of freshly loaded sets.
func (f *formula) build(s *sets.Sets) {
	f.Sets, f.numVariables, f.pairs = s, s.NumOptions(), slices.Grow(f.pairs[:0], len(s.Entries)+len(s.Entries)/4)
	f.clauses.reset()
	f.lists.reset()
	f.lists.values = slices.Grow(f.lists.values, cap(f.pairs))
	f.clauses.values = slices.Grow(f.clauses.values, cap(f.pairs))
	f.listHolders()
	f.findOwners()
	f.claims = sets.Resize(f.claims, len(s.Entries))
	for e, entry := range s.Entries {
		f.claims[e] = taken(entry.Option)
	}
	for i := range int32(len(s.Items)) {
		f.addItem(i)
	}
	if len(s.Colors) > 0 {
		f.addSupports()
	}
	f.denials.fill(2*f.numVariables, f.pairs)
}

func taken(o sets.Option) literal { return positive(variable(o)) }

func (f *formula) isOption(lit literal) bool { return int(lit.variable()) < f.NumOptions() }

func (f *formula) listHolders() {
	f.holders.reset()
	f.holders.values = sets.Resize(f.holders.values, len(f.Members))
	for place, e := range f.Members {
		f.holders.values[place] = taken(f.Entries[e].Option)
	}
	for _, it := range f.Items {
		f.holders.starts = append(f.holders.starts, it.End)
	}
}

// findOwners picks items that share no option. Those come first whose options overlap
// the most, as the ways to fill one cage do.
func (f *formula) findOwners() {
	type candidate struct {
		item    int32
		overlap float64
	}
	var candidates []candidate
	metBy := make([]int32, len(f.Items))
	for i := range int32(f.Matrix.NumPrimary) {
		if it := &f.Items[i]; it.Need() != 1 || it.Room != 1 || int(it.Size()) < leastClaimants {
			continue
		}
		entries, items := 0, 0
		for _, member := range f.Live(i) {
			for _, entry := range f.EntriesOf(f.Entries[member].Option) {
				if entries++; metBy[entry.Item] != i+1 {
					metBy[entry.Item], items = i+1, items+1
				}
			}
		}
		candidates = append(candidates, candidate{i, float64(entries) / float64(items)})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.overlap, a.overlap) })
	f.owners = sets.Resize(f.owners, f.NumOptions())
	for o := range f.owners {
		f.owners[o] = sets.None
	}
	for _, c := range candidates {
		options := f.holders.of(c.item)
		if !slices.ContainsFunc(options, func(o literal) bool { return f.owners[o.variable()] != sets.None }) {
			for _, o := range options {
				f.owners[o.variable()] = c.item
			}
		}
	}
}

// addItem says that an item takes at most one of its claims and other options, and if it
// needs one, at least one. Other bounds are quotas.
func (f *formula) addItem(i int32) {
	it := &f.Items[i]
	if it.Room != 1 || it.Size() < 2 {
		if it.Need() == 1 {
			f.clauses.add(f.holders.of(i))
		}
		return
	}
	// The keys are the owners, with i standing for none, and then the colours.
	firstColor, allColored := int32(len(f.Items)), true
	f.rivals = f.rivals[:0]
	for key, entries := range f.groups.split(f.Live(i), func(e int32) int32 {
		if color := f.Color(e); color != cover.NoColor {
			return firstColor + int32(color)
		} else if owner := f.owners[f.Entries[e].Option]; owner != sets.None {
			return owner
		}
		return i
	}) {
		allColored = allColored && key >= firstColor
		if f.listOptions(entries); key >= firstColor {
			f.rivals = append(f.rivals, f.newClaim(entries))
		} else if key != i && len(entries) >= leastClaimants {
			claim := f.newClaim(entries)
			f.rivals = append(f.rivals, claim)
			f.clauses.add([]literal{claim.not()}, f.options)
		} else {
			f.rivals = append(f.rivals, f.options...)
		}
	}
	list := f.lists.add(f.rivals)
	for _, rival := range f.rivals {
		f.deny(rival, list)
	}
	// An item that a solution leaves unused may as well have some colour.
	if it.Need() == 1 || allColored {
		f.clauses.add(f.rivals)
	}
}

func (f *formula) listOptions(entries []int32) {
	f.options = f.options[:0]
	for _, e := range entries {
		f.options = append(f.options, taken(f.Entries[e].Option))
	}
}

// newClaim returns a variable that some entries imply. Their options have just been listed.
func (f *formula) newClaim(entries []int32) literal {
	claim := positive(variable(f.numVariables))
	f.numVariables++
	f.deny(claim.not(), f.lists.add(f.options))
	made := f.lists.add([]literal{claim.not()})
	for k, e := range entries {
		f.claims[e] = claim
		f.deny(f.options[k], made)
	}
	return claim
}

// deny makes a literal rule out the others of a list.
func (f *formula) deny(lit literal, list int32) { f.pairs = append(f.pairs, pair{int32(lit), list}) }

// addSupports says that a colour fails once some primary item has no option left that
// agrees with it. That follows from the other clauses, but they do not propagate it.
func (f *formula) addSupports() {
	var (
		byColor grouper
		colored []int32
		others  []literal
		holds   = make([]bool, f.NumOptions())
	)
	for p := range int32(f.Matrix.NumPrimary) {
		if f.Items[p].Need() == 0 {
			continue
		}
		colored = colored[:0]
		for _, holder := range f.holders.of(p) {
			for e := f.Starts[holder.variable()]; e < f.Starts[holder.variable()+1]; e++ {
				if f.Colors[e] != cover.NoColor && !f.isOption(f.claims[e]) {
					colored = append(colored, e)
				}
			}
		}
		for _, entries := range f.groups.split(colored, func(e int32) int32 { return f.Entries[e].Item }) {
			if 2*len(entries) < int(f.Items[p].Size()) {
				continue
			}
			for _, e := range entries {
				holds[f.Entries[e].Option] = true
			}
			others = others[:0]
			for _, holder := range f.holders.of(p) {
				if !holds[holder.variable()] {
					others = append(others, holder)
				}
				holds[holder.variable()] = false
			}
			for _, same := range byColor.split(entries, func(e int32) int32 { return int32(f.Colors[e]) }) {
				if f.listOptions(same); len(others) <= mostOthers*len(same) {
					f.clauses.add([]literal{f.claims[same[0]].not()}, f.options, others)
				}
			}
		}
	}
}
