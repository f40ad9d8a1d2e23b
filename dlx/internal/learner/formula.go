package learner

import (
	"cmp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// A formula is the problem as the learner sees it.
//
// Each option is a variable, unless it belongs to a [relation]. So is each *claim*: that an item
// has a certain colour, or that it is used by a certain relation, such as one piece of a packing.
// A claim stands for all the options that make it, so what is learnt from one holds for all.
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
	users   table[literal] // per colour, and then per item: the literals that use it so

	relations  []*relation
	slotsOf    [][]*slot // per literal of a claim: those that have options
	related    []bool    // per option
	numRelated int

	// These are needed only while it is built.
	pairs    []pair
	palettes table[cover.Color] // per item: the colours that its options give it
	claims   []literal          // per colour
}

// build makes the formula of freshly loaded sets.
func (f *formula) build(s *sets.Sets) {
	f.Sets, f.numVariables = s, s.NumOptions()
	plain := f.claimColors()
	f.findRelations(plain)
	f.listUsers()
	f.clauses.reset()
	f.lists.reset()
	f.pairs = f.pairs[:0]
	var rivals []literal
	for i := range int32(len(s.Items)) {
		rivals = f.addItem(i, rivals[:0])
	}
	f.denials.fill(2*f.numVariables, f.pairs)
}

func taken(o sets.Option) literal { return positive(variable(o)) }

func (f *formula) isOption(lit literal) bool { return int(lit.variable()) < f.NumOptions() }

// appendVariables appends those in use, as they are to be decided until conflicts say otherwise:
// who uses each item, from the one with the fewest options up; then the colours; then the options.
func (f *formula) appendVariables(dst []variable) []variable {
	var claimed []int32
	for i := range int32(len(f.Items)) {
		if users := f.usersOf(i); len(users) > 0 && !f.isOption(users[0]) {
			claimed = append(claimed, i)
		}
	}
	slices.SortStableFunc(claimed, func(a, b int32) int { return cmp.Compare(f.Items[a].Size(), f.Items[b].Size()) })
	for _, i := range claimed {
		for _, user := range f.usersOf(i) {
			if !f.isOption(user) {
				dst = append(dst, user.variable())
			}
		}
	}
	for _, color := range f.palettes.values {
		dst = append(dst, f.claims[color].variable())
	}
	for o, related := range f.related {
		if !related {
			dst = append(dst, variable(o))
		}
	}
	return dst
}

// isRelational reports whether the relations have a good part of the options.
func (f *formula) isRelational() bool { return 4*f.numRelated > f.NumOptions() }

func (f *formula) newClaim() literal {
	f.numVariables++
	return positive(variable(f.numVariables - 1))
}

// claimColors makes a claim for each colour that is left to choose. It returns the items that some option gives none.
func (f *formula) claimColors() (plain []bool) {
	plain, f.pairs = make([]bool, len(f.Items)), f.pairs[:0]
	f.claims = slices.Repeat([]literal{sets.None}, len(f.Matrix.ColorItems)+1)
	for e, entry := range f.Entries[:len(f.Members)] {
		if color := f.Color(int32(e)); color == cover.NoColor {
			plain[entry.Item] = true
		} else if f.claims[color] == sets.None && f.Items[entry.Item].Room == 1 {
			f.claims[color], f.pairs = f.newClaim(), append(f.pairs, pair{entry.Item, int32(color)})
		}
	}
	f.palettes.fill(len(f.Items), f.pairs)
	return plain
}

// listUsers is given, in pairs, the items that relations claim.
func (f *formula) listUsers() {
	firstItem := int32(len(f.claims))
	for k := range f.pairs {
		f.pairs[k].row += firstItem
	}
	for o := range sets.Option(f.NumOptions()) {
		for e := f.Starts[o]; e < f.Starts[o+1] && !f.related[o]; e++ {
			row := int32(f.Color(e))
			if row == int32(cover.NoColor) {
				row = firstItem + f.Entries[e].Item
			}
			f.pairs = append(f.pairs, pair{row, int32(taken(o))})
		}
	}
	f.users.fill(len(f.claims)+len(f.Items), f.pairs)
}

// usersOf returns the options and claims that use an item without a colour.
func (f *formula) usersOf(i int32) []literal { return f.users.of(int32(len(f.claims)) + i) }

// addItem says that an item takes at most one of its claims and other options, and if it
// needs one, at least one. Other bounds are quotas.
func (f *formula) addItem(i int32, rivals []literal) []literal {
	it, users := &f.Items[i], f.usersOf(i)
	for _, color := range f.palettes.of(i) {
		rivals = append(rivals, f.claims[color])
		f.addImplied(f.claims[color], f.users.of(int32(color)))
	}
	if rivals = append(rivals, users...); len(rivals) == 0 {
		return rivals // it is a relation, or in no option
	}
	if it.Room == 1 && len(rivals) > 1 {
		list := f.lists.add(rivals)
		for _, rival := range rivals {
			f.deny(rival, list)
		}
	}
	// An item that a solution leaves unused may as well have some colour.
	if it.Need() == 1 || len(users) == 0 {
		f.clauses.add(rivals)
	}
	return rivals
}

// addImplied says that each of some options implies a claim.
func (f *formula) addImplied(claim literal, options []literal) {
	if len(options) == 0 {
		return
	}
	f.deny(claim.not(), f.lists.add(options))
	made := f.lists.add([]literal{claim.not()})
	for _, option := range options {
		f.deny(option, made)
	}
}

// deny makes a literal rule out the others of a list.
func (f *formula) deny(lit literal, list int32) { f.pairs = append(f.pairs, pair{int32(lit), list}) }
