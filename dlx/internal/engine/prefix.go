package engine

import (
	"slices"

	"example.com/exactcover/cover"
)

// A PrefixChecker turns any list of decisions into the checked prefix of a job.
type PrefixChecker struct {
	matrix  *Matrix
	decided []verdict     // per option
	uses    []int32       // per item
	colors  []cover.Color // per item: the colour of its latest use
}

type verdict uint8

const (
	undecided verdict = iota
	taken
	excluded
)

// NewPrefixChecker returns a checker for the jobs of m.
func NewPrefixChecker(m *Matrix) *PrefixChecker {
	return &PrefixChecker{
		matrix:  m,
		decided: make([]verdict, m.NumOptions()),
		uses:    make([]int32, m.NumItems),
		colors:  make([]cover.Color, m.NumItems),
	}
}

// Load sets the prefix of job. It returns false if the decisions cannot hold
// together, and the job must then not be searched. Their options must exist.
func (c *PrefixChecker) Load(job *Job, prefix []cover.Decision) bool {
	job.Taken, job.Excluded = job.Taken[:0], job.Excluded[:0]
	consistent := !slices.ContainsFunc(prefix, func(d cover.Decision) bool { return !c.decide(job, d) })
	for _, option := range job.Excluded {
		c.decided[option] = undecided
	}
	for _, option := range job.Taken {
		c.decided[option] = undecided
		for _, item := range c.matrix.ItemsOf(option) {
			c.uses[item] = 0
		}
	}
	return consistent
}

func (c *PrefixChecker) decide(job *Job, d cover.Decision) bool {
	switch earlier := c.decided[d.Option]; {
	case earlier != undecided:
		return (earlier == excluded) == d.Excluded
	case d.Excluded:
		c.decided[d.Option], job.Excluded = excluded, append(job.Excluded, d.Option)
		return true
	default:
		c.decided[d.Option], job.Taken = taken, append(job.Taken, d.Option)
		return c.fits(d.Option)
	}
}

// fits records the uses of a taken option, and reports whether they are allowed.
func (c *PrefixChecker) fits(option cover.Option) bool {
	m := c.matrix
	for entry := m.Starts[option]; entry < m.Starts[option+1]; entry++ {
		item, color := m.Items[entry], m.Color(entry)
		c.uses[item]++
		if int(item) < m.NumPrimary {
			if _, most := m.Bounds(item); c.uses[item] > most {
				return false
			}
		} else if c.uses[item] > 1 && (color == cover.NoColor || color != c.colors[item]) {
			return false
		}
		c.colors[item] = color
	}
	return true
}
