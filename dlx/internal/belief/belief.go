// Package belief looks for a solution by taking the options that seem likeliest to be in one.
//
// The chances come from belief propagation, which would be exact if the problem were a tree
// (Pesant, From support propagation to belief propagation in constraint programming, JAIR 2019).
// They foresee shortages long before an item runs out of options, so one dive often
// solves what a backtracker cannot. It proves nothing.
// docs/internals/engines.md works through an example.
package belief

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A diver goes from the root towards a solution, again and again.
type diver struct {
	*network
	guesses []guess
	picks   []sets.Option // to be taken before the next round
}

// A guess is an option taken or, later, excluded.
type guess struct {
	option   sets.Option
	before   sets.Mark
	live     int // the network's live options then
	excluded bool
}

const (
	// firstRounds come before the first guess of a dive.
	firstRounds = 4
	// One in so many of the options that a solution still lacks is taken after each round.
	// The first dive is hasty, and each further one takes twice the care.
	firstCare, mostCare = 8.0, 256
	// Patience is how long a dive may get no deeper, for each unit of its work until then.
	// It grows, so that dives cannot go round in a circle for ever.
	firstPatience, patienceGrowth = 0.3, 1.02
	// noise is how far the biases of options differ. More spoils the chances.
	noise = 0.1
)

// SetupWork is roughly the nanoseconds that go by before the first round.
func SetupWork(m *engine.Matrix) int64 { return 5 * sets.SetupWork(m) / 2 }

// Find dives in freshly loaded sets until it has a solution, sees that there is none, or the job stops.
func Find(s *sets.Sets, job *engine.Job) (chosen []cover.Option, found bool) {
	if !s.Force() {
		return nil, false
	}
	d, random := diver{network: newNetwork(s, job)}, rand.New(rand.NewPCG(1, 2))
	for care, patience := firstCare, firstPatience; ; care, patience = min(2*care, mostCare), patience*patienceGrowth {
		d.rebias(func() float64 { return 1 + noise*random.Float64() })
		if d.dive(care, patience) {
			return s.AppendChosen(nil, sets.Mark{}), true
		}
		if d.job.Stopped() || len(d.guesses) == 0 {
			return nil, false
		}
		// The messages stay, and steer the next dive by what this one came to.
		d.undo(&d.guesses[0])
		d.guesses = d.guesses[:0]
	}
}

// dive reports whether it has come to a solution. It backs up from dead ends only while that gets it deeper.
func (d *diver) dive(care, patience float64) bool {
	start, deadline, deepest := d.work, int64(math.MaxInt64), int32(-1)
	for range firstRounds {
		d.round()
	}
	for alive := true; !d.job.Stopped(); {
		switch {
		case !alive:
			if d.Top > deepest {
				deepest, deadline = d.Top, d.work+int64(patience*float64(d.work-start))
			}
			for len(d.guesses) > 0 && d.guesses[len(d.guesses)-1].excluded {
				d.guesses = d.guesses[:len(d.guesses)-1]
			}
			if len(d.guesses) == 0 || d.work > deadline {
				return false
			}
			g := &d.guesses[len(d.guesses)-1]
			d.undo(g)
			g.excluded = true
			alive = d.follow(g)
		case len(d.picks) > 0:
			o := d.picks[0]
			if d.picks = d.picks[1:]; d.IsLive(o) && d.isNeeded(o) {
				d.guesses = append(d.guesses, guess{option: o, before: d.Mark(), live: len(d.live)})
				d.job.Stats.Guesses++
				alive = d.follow(&d.guesses[len(d.guesses)-1])
			}
		default:
			if d.pick(care); len(d.picks) == 0 {
				return true
			}
		}
	}
	return false
}

// follow takes or excludes the option of a guess. It returns false at a dead end.
func (d *diver) follow(g *guess) bool {
	decide := d.Take
	if g.excluded {
		decide = d.Remove
	}
	alive := decide(g.option) && d.Force()
	d.job.Stats.Nodes += uint64(d.Mark().Chosen - g.before.Chosen)
	d.pay(int(d.Top-g.before.Top+1) * sets.WorkPerUpdate)
	return alive
}

func (d *diver) undo(g *guess) {
	d.Restore(g.before)
	d.live, d.picks = d.live[:g.live], nil
}

// pick makes a round, and picks the likeliest option from each stretch of them
// whose chances add up to care. It picks none if no item needs any.
func (d *diver) pick(care float64) {
	d.round()
	best, most, expected := sets.Option(sets.None), -1.0, 0.0
	for k, o := range d.live {
		chance := d.chance(o)
		if !(chance <= most) && d.isNeeded(o) { // NaN passes too
			best, most = o, chance
		}
		if expected += chance; best != sets.None && (expected >= care || k == len(d.live)-1) {
			d.picks, best, most, expected = append(d.picks, best), sets.None, -1, 0
		}
	}
}

func (d *diver) isNeeded(o sets.Option) bool {
	return slices.ContainsFunc(d.EntriesOf(o), func(e sets.Entry) bool { return d.Items[e.Item].Need() > 0 })
}
