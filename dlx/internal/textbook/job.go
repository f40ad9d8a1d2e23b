package textbook

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// This file is what the book does not have: prefixes, statistics and stopping.

// Search implements [engine.Engine].
func (t *Textbook) Search(job *engine.Job) {
	t.job = job
	for _, option := range job.Excluded {
		t.hide(t.starts[option])
		t.unlink(t.starts[option])
	}
	for _, option := range job.Taken {
		for p := t.starts[option]; t.nodes[p].top > 0; p++ {
			t.cover(t.nodes[p].top)
		}
	}
	t.work = -workPerUpdate * int(job.Stats.Updates)
	t.search()
	for _, option := range slices.Backward(job.Taken) {
		for p := t.left(t.starts[option]); t.nodes[p].top > 0; p-- {
			t.uncover(t.nodes[p].top)
		}
	}
	for _, option := range slices.Backward(job.Excluded) {
		t.relink(t.starts[option])
		t.unhide(t.starts[option])
	}
	t.job = nil
}

// workPerUpdate is roughly the nanoseconds that it takes to unlink and relink a node.
const workPerUpdate = 4

// enter accounts for trying the last option of t.x, and reports whether to go on with it.
func (t *Textbook) enter() bool {
	job, level := t.job, len(t.x)-1
	x := t.x[level]
	if t.nodes[x].dlink != t.nodes[x].top {
		job.Stats.Guesses++
	}
	updates := workPerUpdate * int(job.Stats.Updates)
	work := t.work + updates + 1
	t.work = -updates
	if !job.Spend(work) || job.Admit != nil && !job.Admits(level, t.optionOf(x)) {
		return false
	}
	job.Stats.Nodes++
	return true
}

func (t *Textbook) visit() {
	if !t.job.WantsSolution() {
		t.job.Add(1)
		return
	}
	t.solution = t.solution[:0]
	for _, x := range t.x {
		t.solution = append(t.solution, t.optionOf(x))
	}
	t.job.Found(t.solution)
}

// optionOf reads the number of p's option from the spacer before it.
func (t *Textbook) optionOf(p link) cover.Option {
	for t.nodes[p].top > 0 {
		p--
	}
	return cover.Option(-t.nodes[p].top)
}

// Path implements [engine.Engine].
func (t *Textbook) Path(path []engine.Step) ([]engine.Step, bool) {
	for _, x := range t.x {
		i := t.nodes[x].top
		left := t.items[i].len - 1
		for p := t.nodes[i].dlink; p != x; p = t.nodes[p].dlink {
			path, left = append(path, engine.Step{Decision: cover.Exclude(t.optionOf(p))}), left-1
		}
		path = append(path, engine.Step{Decision: cover.Take(t.optionOf(x)), Left: left})
	}
	return path, true
}
