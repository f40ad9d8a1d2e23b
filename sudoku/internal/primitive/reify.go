package primitive

import "slices"

// Exact cover has no way to leave a variable out of a count. So it does not choose a
// branch: each primitive of a branch gets a flag that says whether it holds, and a grid
// fixes every flag.

// addChoice adds the automata of a choice, or leaves it to the filter if it has no such form.
func (c *Compiler) addChoice(choice Choice) {
	automata, hidden := len(c.automata), len(c.model.Hidden)
	if flag, ok := c.flagOfChoice(choice); ok {
		c.addAutomaton(c.model.Given(flag, func(v int) bool { return v == Yes }), nil)
		return
	}
	c.automata, c.model.Hidden, c.Relaxed = c.automata[:automata], c.model.Hidden[:hidden], true
}

func (c *Compiler) addAutomaton(a Automaton, err error) bool {
	c.automata = append(c.automata, compiled{Automaton: a})
	return err == nil
}

func (c *Compiler) flagOfChoice(choice Choice) (Cell, bool) {
	var flags []Cell
	for _, branch := range choice {
		flag, ok := c.flagOfBranch(branch)
		if !ok {
			return 0, false
		}
		flags = append(flags, flag)
	}
	return c.flag(flags, func(found, _, v int) (int, bool) { return max(found, v), true }, func(found int) bool { return found == Yes })
}

func (c *Compiler) flagOfBranch(branch System) (Cell, bool) {
	if branch.HasVars { // they are not fixed where the branch fails
		return 0, false
	}
	automata := slices.Concat(c.model.chains(branch.Tables), branch.Automata)
	for _, sum := range branch.Sums {
		a, err := c.model.sumAutomaton(sum)
		if err != nil {
			return 0, false
		}
		automata = append(automata, a)
	}
	var flags []Cell
	all := true
	note := func(flag Cell, ok bool) { flags, all = append(flags, flag), all && ok }
	for _, a := range automata {
		a, err := c.model.Determinize(a)
		if err != nil {
			return 0, false
		}
		note(c.flag(a.Cells, a.next, nil))
	}
	for _, choice := range branch.Choices {
		note(c.flagOfChoice(choice))
	}
	if !all || len(flags) == 1 {
		return flags[0], all
	}
	return c.flag(flags, func(_, _, v int) (int, bool) { return 0, v == Yes }, nil)
}

// flag returns a new cell that says whether an automaton accepts.
func (c *Compiler) flag(cells []Cell, next Transition, accepts func(label int) bool) (Cell, bool) {
	const rejected = MaxStates // no automaton here has such a label
	c.model.Hidden = append(c.model.Hidden, 1<<(No-1)|1<<(Yes-1))
	flag := Cell(c.model.Variables() - 1)
	return flag, c.addAutomaton(c.model.Unroll(append(slices.Clip(cells), flag), func(label, place, v int) (int, bool) {
		if place == len(cells) {
			return 0, (v == Yes) == (label != rejected && (accepts == nil || accepts(label)))
		}
		if label != rejected {
			if label, ok := next(label, place, v); ok {
				return label, true
			}
		}
		return rejected, true
	}, nil))
}
