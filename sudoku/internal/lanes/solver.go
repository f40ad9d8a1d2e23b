package lanes

// Assembly cannot be preempted, so every kernel returns within a microsecond or
// so. Searches ask whether to go on once in this many steps.
const pollSteps = 256

// A Job is a puzzle, and what was found out about it.
type Job struct {
	Clues *[cellCount]byte   // 0 for a blank; a value above 9 leaves no solution
	Marks *[cellCount]uint64 // nil, or per cell the digits allowed, digit d as bit d-1
	// Solution receives the first solution.
	Solution *[cellCount]byte

	Count, Guesses, Nodes uint64
	Status                Status
}

// A Status says how a job ended.
type Status uint8

const (
	// Unfinished jobs were given up, or took too long for a batch.
	Unfinished Status = iota
	// Exhausted jobs have an exact count.
	Exhausted
	// Stopped jobs reached their limit, or were stopped by their visitor.
	Stopped
)

// A Solver belongs to one goroutine and allocates nothing after New.
type Solver struct {
	kernels
	state *state // large enough to get pages of its own, which aligns its vectors
}

// New returns a solver for a tier, which must be available.
func New(t Tier) *Solver {
	k, _ := t.kernels()
	return &Solver{kernels: k, state: new(state)}
}

// step propagates, and makes a guess in each of the busy lanes that is stuck.
// It returns the busy lanes that guessed, those that hold a solution, and those
// that are at the end of a branch, solved or not. The solutions are left in state.packed.
func (s *Solver) step(busy laneSet) (guessed, solved, ended laneSet) {
	failed, solved, stuck := s.propagate(s.state)
	if (stuck|solved)&busy != 0 {
		s.push(s.state, stuck&busy)
	}
	return stuck & busy, solved & busy, (failed | solved) & busy
}
