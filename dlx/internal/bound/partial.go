package bound

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// A verdict is what has been decided about an option.
type verdict uint8

const (
	open verdict = iota
	taken
	excluded
)

// A tree keeps its decisions, and all that they force, in sparse sets. Those are loaded
// without a prefix, so they number the options as the matrix does.

func (t *Tree) isOpen(option cover.Option) bool { return t.sets.IsLive(sets.Option(option)) }

// decide makes a decision and draws its consequences. It returns false at a dead end.
func (t *Tree) decide(d cover.Decision) (alive bool) {
	option, before := sets.Option(d.Option), t.sets.Top
	switch {
	case !t.isOpen(d.Option):
		return slices.Contains(t.sets.Chosen, option) != d.Excluded
	case d.Excluded:
		alive = t.sets.Remove(option) && t.sets.Force()
	default:
		alive = t.sets.Take(option) && t.sets.Force()
	}
	t.work += sets.WorkPerUpdate * int(t.sets.Top-before)
	return alive
}

// noteVerdicts brings those of the relaxation up to date.
func (t *Tree) noteVerdicts() {
	for option := range t.verdicts {
		if t.verdicts[option] = excluded; t.isOpen(cover.Option(option)) {
			t.verdicts[option] = open
		}
	}
	for _, option := range t.sets.Chosen {
		t.verdicts[option] = taken
	}
	t.liveEntries = len(t.sets.Members) - int(t.sets.Top)
	t.work += 3 * len(t.verdicts)
}

// tighten is given the floor of a dual, and decides each option whose other
// verdict would lift that above the ceiling. It returns false at a dead end.
func (t *Tree) tighten(d *dual, floor int64) bool {
	ceiling := t.goal.Ceiling()
	most := d.parts(ceiling)
	if ceiling < 0 || floor > most {
		return false
	}
	for option, verdict := range t.verdicts {
		if reduced := d.reduced[option]; verdict == open && floor+max(reduced, -reduced) > most &&
			!t.decide(cover.Decision{Option: cover.Option(option), Excluded: reduced > 0}) {
			return false
		}
	}
	t.work += 2 * len(t.verdicts)
	return true
}
