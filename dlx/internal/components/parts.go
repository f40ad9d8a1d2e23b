package components

import (
	"math"
	"math/bits"
	"slices"

	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/unchecked"
)

// A part is live options that are joined to each other, and to no others.
type part struct {
	// key has the options, and then what is asked of the hubs. Parts with equal keys have the
	// same solutions. No colour is needed, since the options that disagree with one are gone.
	key         []word
	words, size int     // of the options
	hubs        []int32 // that join it, in order
	// items has all that join it and maybe others, by level. It is nil until they are needed.
	items []int32
}

func (p *part) options() []word { return p.key[:p.words] }

// A finder splits the live options of a state into parts.
//
// It grows a *group* from some option, until that is a whole part or touches the *main* part. The first
// group to grow large becomes the main one. That is known to hang together, so its options need no
// look, and a split that finds one part costs little more than a few rows that cover it.
type finder struct {
	state
	job *engine.Job

	main     []uint64
	group    []word
	met      []uint64 // per primary item: the latest split that met it, and one more if that was outside the main part
	split    uint64
	hasMain  bool
	touching bool

	// Stacks, with a stretch for each level of the search.
	parts []part
	keys  []word
	lists []int32
}

func newFinder(s *sets.Sets, line []int32, job *engine.Job) finder {
	f := finder{state: newState(s, line), job: job, met: make([]uint64, s.Matrix.NumPrimary)}
	f.main, f.group = make([]uint64, len(f.live)), make([]word, 0, len(f.origins)+1)
	for i := range f.met {
		if !f.isHub(int32(i)) {
			f.met[i] = math.MaxUint64
		}
	}
	return f
}

// splitAll returns the parts of the whole layout.
func (f *finder) splitAll() []part {
	all := part{words: f.numWords(), size: len(f.origins), hubs: f.hubs}
	for o := range option(all.size) {
		all.key = extend(all.key, wordOf(o))
	}
	f.enter(&all)
	return f.splitLive(&all)
}

// splitLive stacks the parts that are left of one, and leaves that. The main one comes last. There are none if the job is stopped.
func (f *finder) splitLive(whole *part) []part {
	first := len(f.parts)
	f.split, f.hasMain = f.split+2, false
	options := whole.options()
	for k := len(options) - 1; k >= 0; k-- {
		for at := options[k].at; f.live[at] != 0; {
			if !f.grow(word{at, 1 << (bits.Len64(f.live[at]) - 1)}) {
				return nil
			}
		}
	}
	if !f.hasMain {
		return f.parts[first:]
	}
	firstKey, firstHub := len(f.keys), len(f.lists)
	for _, w := range options {
		if w.bits = f.main[w.at]; w.bits != 0 {
			f.keys, f.main[w.at] = append(f.keys, w), 0
		}
	}
	for _, i := range whole.hubs {
		if f.met[i] != f.split+1 && f.items[i].Binds() {
			f.lists = append(f.lists, i)
		}
	}
	f.owed += workPerKeyed * (len(options) + len(whole.hubs))
	f.stack(firstKey, firstHub, f.size, whole.items)
	return f.parts[first:]
}

// grow grows a group from an option. It returns false if the job is stopped.
func (f *finder) grow(seed word) bool {
	const mainShare = 4
	f.live[seed.at] ^= seed.bits
	f.group, f.touching = append(f.group[:0], seed), false
	size, firstHub := 1, len(f.lists)
	for next := 0; next < len(f.group); next++ {
		for w := f.group[next]; w.bits != 0; w.bits &= w.bits - 1 {
			o := option(w.lowest())
			if size += f.spread(f.row(o)); len(f.hubs) > 0 {
				for _, i := range f.primariesOf(o) {
					if f.met[i] < f.split && f.items[i].Binds() {
						f.met[i], f.lists, size = f.split, append(f.lists, i), size+f.spread(f.holders[i])
					}
				}
			}
			if f.touching || !f.hasMain && size*mainShare > f.size {
				for _, w := range f.group {
					f.main[w.at] |= w.bits
				}
				f.hasMain, f.lists = true, f.lists[:firstHub]
				return f.goesOn()
			}
			if !f.goesOn() {
				return false
			}
		}
	}
	for _, w := range f.group {
		f.scratch.add(w)
	}
	for _, i := range f.lists[firstHub:] {
		f.met[i]++
	}
	slices.Sort(f.lists[firstHub:])
	firstKey := len(f.keys)
	f.keys, f.size = f.scratch.drain(f.keys), f.size-size
	f.stack(firstKey, firstHub, size, nil)
	return true
}

// goesOn polls during a long split.
func (f *finder) goesOn() bool { return f.owed < 8*engine.PollInterval || f.settle() }

// settle tells the job of the work that is owed, and returns false once that is stopped.
func (f *finder) settle() bool {
	work := f.owed
	f.owed = 0
	return !f.job.Stopped() && f.job.Spend(work)
}

// spread moves the live options of a set into the group, and returns their number.
func (f *finder) spread(set []word) (n int) {
	live, main, group := unchecked.View(f.live), unchecked.View(f.main), unchecked.View(f.group[:cap(f.group)])
	end, touched := int32(len(f.group)), uint64(0)
	for _, w := range set {
		touched |= *main.At(w.at) & w.bits
		w.bits &= *live.At(w.at)
		*live.At(w.at) ^= w.bits
		*group.At(end) = w
		found := bits.OnesCount64(w.bits)
		n, end = n+found, end+int32(found+63)>>6
	}
	f.group, f.touching, f.owed = f.group[:end], f.touching || touched != 0, f.owed+workPerSpread+3*len(set)/2
	return n
}

// stack makes a part of the options and the hubs that are on top of the stacks.
func (f *finder) stack(firstKey, firstHub, size int, items []int32) {
	words, hubs := len(f.keys)-firstKey, f.lists[firstHub:]
	for _, i := range hubs {
		it, field := &f.items[i], f.fields[i]
		f.keys = extend(f.keys, word{field.at, uint64(min(it.Room, it.Size()))<<field.room | uint64(it.Need())<<field.need})
	}
	f.parts = append(f.parts, part{f.keys[firstKey:], words, size, hubs, items})
	f.owed += workPerPart + workPerKeyed*len(hubs)
}
