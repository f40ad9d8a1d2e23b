// Package lanes solves classic Sudoku with one search in each 16-bit lane of the
// CPU's vectors. docs/internals/kernels.md explains the method; _gen writes the assembly.
package lanes

import "math/bits"

//lint:file-ignore U1000 some fields of state are used by the assembly alone

//go:generate go run -C _gen .

const (
	laneCount = 32
	cellCount = 81
	allDigits = 0x1ff

	// Each guess on a stack has decided another digit of another band, and push
	// writes one frame above them.
	stackLevels = 6*9 + 1
	// levelStep is one level of the stacks in the 8-byte units of state.top.
	levelStep = laneCount * 64 / 8
)

// A vector has a word for each lane.
type vector [laneCount]uint16

// A laneSet has bit i set for lane i.
type laneSet = uint32

const allLanes = 1<<laneCount - 1

// A row is a lane's grid, padded to whole 16-byte pieces.
type row struct {
	values [cellCount]byte
	_      [15]byte
}

// A frame is a lane's routes, packed.
type frame [64]byte

// state is all that the kernels touch. Every field is a whole number of cache lines.
type state struct {
	routes  [6 * 6]vector     // per band and route, the digits that may take it
	allowed [cellCount]vector // per cell, the digits that its clue and marks allow

	guess       [6]vector // per band, the digit that propagate chose to branch on
	top, bottom vector    // the ends of the stack, in levelSteps
	guesses     vector    // made since load

	routeSum vector // before the last turn of propagate
	spills   [64]vector

	clues, solutions [laneCount]row
	solved           [laneCount]frame // waiting for unload, which costs the same for one as for all
	stack            [stackLevels][laneCount]frame
}

// kernels are the functions of one instruction set. Their declarations say what each does.
type kernels struct {
	load      func(s *state, lanes laneSet)
	propagate func(s *state) (failed, solved, stuck laneSet)
	unload    func(s *state)
	push      func(s *state, lanes laneSet)
	pop       func(s *state, lanes laneSet) (exhausted laneSet)
}

// first returns the lowest lane of a set that is not empty.
func first(set laneSet) int { return bits.TrailingZeros32(set) % laneCount }

// depth returns the number of alternatives on a lane's stack.
func (s *state) depth(lane int) int { return int(s.top[lane]-s.bottom[lane]) / levelStep }

// packed returns the routes of a lane that made no guess in the last push.
func (s *state) packed(lane int) *frame { return &s.stack[s.top[lane]/levelStep][lane] }

// applyMarks narrows the cells of a lane that has just been loaded. Each cell has a cache
// line of its own, so it passes over the rows without a mark, as most are in a test of one clue.
func (s *state) applyMarks(lane int, marks *[cellCount]uint64) {
	for start := 0; start < cellCount; start += 9 {
		m := (*[9]uint64)(marks[start:])
		if m[0]&m[1]&m[2]&m[3]&m[4]&m[5]&m[6]&m[7]&m[8]&allDigits == allDigits {
			continue
		}
		for col, digits := range m {
			s.allowed[start+col][lane] &= uint16(digits & allDigits)
		}
	}
}
