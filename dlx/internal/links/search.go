package links

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A frame is a choice with more than one branch. Without multiplicities it
// tries each option of an item in turn. With them it has one option, which it
// takes and then excludes.
type frame struct {
	mark     mark  // the state that each branch starts from
	node     index // of the option being tried
	left     int32 // branches after this one
	excluded bool
}

// nodeWork is the work of a node, besides its updates.
const nodeWork = 16

// Search implements [engine.Engine].
func (l *Links) Search(job *engine.Job) {
	defer l.finish()
	alive := l.assume(job)
	for {
		for alive {
			alive = l.advance()
		}
		if len(l.frames) == 0 || job.Stopped() {
			return
		}
		alive = l.backtrack()
	}
}

// assume applies the job's prefix, and returns false if that is a dead end.
func (l *Links) assume(job *engine.Job) bool {
	l.job = job
	for _, option := range job.Excluded {
		l.remove(l.firstNode(option))
	}
	alive := l.viable()
	for i := 0; alive && i < len(job.Taken); i++ {
		p := l.firstNode(job.Taken[i])
		for !l.isPrimary(l.nodes.At(p).item) {
			p++
		}
		l.prepare(l.nodes.At(p).item)
		alive = l.take(p)
	}
	l.work = 0
	return alive
}

// finish makes the links whole again.
func (l *Links) finish() {
	l.rewind(l.start)
	l.frames, l.job = l.frames[:0], nil
}

// prepare does the work that all the options of an item have in common.
func (l *Links) prepare(item index) {
	if l.uses == nil {
		before := l.top.unlinked
		l.close(item)
		l.cover(item)
		l.work += int(l.top.unlinked - before)
	}
}

// advance goes one level down, and returns false if the search must back up.
func (l *Links) advance() bool {
	if l.solved() {
		if l.job.WantsSolution() {
			l.job.Found(l.chosen[len(l.job.Taken):])
		} else {
			l.job.Add(1)
		}
		return false
	}
	return l.branch(l.choose())
}

// branch enters the first branch on an item.
func (l *Links) branch(item index, degree int32) bool {
	first := l.nodes.At(item).down
	if first == item { // it has the uses that it needs, and can get no more
		l.close(item)
		return true
	}
	l.prepare(item)
	if degree > 1 {
		l.frames = append(l.frames, frame{mark: l.top, node: first, left: degree - 1})
		l.job.Stats.Guesses++
	}
	return l.try(first)
}

// backtrack enters the next branch of the latest choice, or drops that choice.
// It returns false if the search must back up again.
func (l *Links) backtrack() bool {
	f := &l.frames[len(l.frames)-1]
	if f.left == 0 {
		l.frames = l.frames[:len(l.frames)-1]
		return false
	}
	l.rewind(f.mark)
	if l.uses != nil {
		f.left, f.excluded = 0, true
		l.remove(f.node)
		return l.viable()
	}
	f.node = l.nodes.At(f.node).down
	if f.left--; f.left > 0 {
		l.job.Stats.Guesses++
	}
	return l.try(f.node)
}

// try takes p's option, if the job agrees.
func (l *Links) try(p index) bool {
	job, work := l.job, l.work+nodeWork
	l.work = 0
	if !job.Spend(work) || !job.Admits(len(l.chosen)-len(job.Taken), *l.optionOf.At(p)) {
		return false
	}
	job.Stats.Nodes++
	return l.take(p)
}

// Path implements [engine.Engine].
func (l *Links) Path(path []engine.Step) ([]engine.Step, bool) {
	for _, f := range l.frames {
		if l.uses == nil {
			head := l.nodes.At(l.nodes.At(f.node).item)
			for p := head.down; p != f.node; p = l.nodes.At(p).down {
				path = append(path, engine.Step{Decision: cover.Exclude(*l.optionOf.At(p))})
			}
		}
		decision := cover.Decision{Option: *l.optionOf.At(f.node), Excluded: f.excluded}
		path = append(path, engine.Step{Decision: decision, Left: f.left})
	}
	return path, true
}
