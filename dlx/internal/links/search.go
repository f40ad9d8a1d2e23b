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
	node     link  // of the option being tried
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
	l.job, l.work = job, 0
	if l.holders != nil {
		l.layOut(job)
		return l.viable()
	}
	for _, option := range job.Excluded {
		l.remove(l.firstNode(option))
	}
	alive := l.viable()
	for i := 0; alive && i < len(job.Taken); i++ {
		p := l.firstNode(job.Taken[i])
		for l.node(p).item >= l.endOfPrimary {
			p += nodeWords
		}
		alive = l.take(p)
	}
	l.work = -int(l.top.unlinked)
	return alive
}

// finish makes the links whole again, unless the next job will lay them out.
func (l *Links) finish() {
	l.forgetBlame()
	if l.holders != nil {
		l.job.Stats.Updates += uint64(l.top.unlinked)
	} else {
		l.rewind(&l.start)
	}
	l.frames, l.job = l.frames[:0], nil
}

// advance goes one level down, and returns false if the search must back up.
func (l *Links) advance() bool {
	if l.quads && !l.forceQuads() {
		return false
	}
	if l.solved() {
		if l.job.WantsSolution() {
			l.job.Found(l.solution())
		} else {
			l.job.Add(1)
		}
		return false
	}
	return l.branch(l.choose())
}

// branch enters the first branch on an item.
func (l *Links) branch(i link, degree int32) bool {
	first := l.node(i).down
	if first == i { // it has the uses that it needs, and can get no more
		l.close(i, i)
		return true
	}
	if degree > 1 {
		if !l.counted && !l.quads { // all the branches have this in common
			l.close(i, i)
			for p := first; p != i; p = l.node(p).down {
				l.hide(p)
			}
		}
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
	l.rewind(&f.mark)
	if l.counted {
		f.left, f.excluded = 0, true
		l.remove(f.node)
		return l.viable()
	}
	f.node = l.node(f.node).down
	if f.left--; f.left > 0 {
		l.job.Stats.Guesses++
	}
	return l.try(f.node)
}

// try takes p's option, if the job agrees.
func (l *Links) try(p link) bool {
	job, work := l.job, l.work+nodeWork+int(l.top.unlinked)
	l.work = -int(l.top.unlinked)
	if !job.Spend(work) || job.Admit != nil && !job.Admits(l.depth(), l.optionOf(p)) {
		return false
	}
	job.Stats.Nodes++
	return l.take(p)
}

// Path implements [engine.Engine].
func (l *Links) Path(path []engine.Step) ([]engine.Step, bool) {
	for _, f := range l.frames {
		if !l.counted {
			head := l.node(l.node(f.node).item)
			for p := head.down; p != f.node; p = l.node(p).down {
				path = append(path, engine.Step{Decision: cover.Exclude(l.optionOf(p))})
			}
		}
		decision := cover.Decision{Option: l.optionOf(f.node), Excluded: f.excluded}
		path = append(path, engine.Step{Decision: decision, Left: f.left})
	}
	return path, true
}
