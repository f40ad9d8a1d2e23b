package components

import (
	"math"

	"example.com/exactcover/dlx/internal/engine"
)

// A gauge guesses how much of a job is done.
//
// The path says how much of the tree is behind. But where parts come again, the first
// branch of a choice does most of the work for the others. That share of the tree then
// grows as a power of the work, and the gauge takes the power from the recent past.
type gauge struct {
	path  []stretch
	work  int64
	next  int64 // the work at which to forecast again
	trend engine.Trend
}

// A stretch is where the search is within one level, in any unit.
type stretch struct{ before, here, all int }

func (g *gauge) push() { g.path = append(g.path, stretch{0, 1, 1}) }

func (g *gauge) pop() { g.path = g.path[:len(g.path)-1] }

func (g *gauge) at(before, here, all int) { g.path[len(g.path)-1] = stretch{before, here, all} }

// freeze keeps the latest forecast for good.
func (g *gauge) freeze() { g.next = math.MaxInt64 }

// note accounts for work, and now and then tells the job how far it has come.
func (g *gauge) note(work int, job *engine.Job) {
	// With fewer hits than one for so many parts, the search is a plain one.
	const partsPerHit = 16
	// Hits come in bursts, and the work left has mostly been several times what their trend foretold.
	const caution = 7
	if g.work += int64(work); g.work < max(g.next, engine.PollInterval) {
		return
	}
	g.next = g.work + g.work/16
	logDone, power := g.logDone(), 1.0
	if math.IsInf(logDone, -1) {
		return
	}
	if since, moved := g.trend.Note(float64(g.work), logDone); moved && since.Work > 0 && job.Stats.MemoHits*partsPerHit > job.Stats.Updates {
		power = max((logDone-since.Done)/math.Log(float64(g.work)/since.Work), 1)
	}
	job.Fraction = math.Exp(logDone / power)
	job.Left = max(caution*float64(g.work)*(1/job.Fraction-1), 1)
}

// logDone returns the logarithm of the share of the tree that is behind, which may be too small for a float.
func (g *gauge) logDone() float64 {
	var logScale, done, scale float64 = 0, 0, 1
	for _, s := range g.path {
		done += scale * float64(s.before) / float64(s.all)
		if scale *= float64(s.here) / float64(s.all); done == 0 && scale < 1e-100 {
			logScale, scale = logScale+math.Log(scale), 1
		}
	}
	return logScale + math.Log(done)
}
