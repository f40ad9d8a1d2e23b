package dlx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/dlx/internal/engine"
)

// Settings configure a [Solver]. The zero value is the default.
type Settings struct {
	// Engine is the algorithm. The default is [Auto].
	Engine Engine
	// Threads is how many goroutines may search at once. The default is 1. With
	// more, the order of solutions and the [Stats] may vary. Each has its own copy
	// of the problem, so one with millions of entries may get fewer.
	Threads int
	// Memo says whether a count may merge equal subproblems, which is what [Sweep] and
	// [Components] do. [Auto] gives both of them turns, [Bits] gives a sweep turns, and
	// the other engines never do. For [Auto] that includes branches which symmetries make alike. The default is [MemoAuto].
	Memo Memo
	// MemoBytes caps the memory for that, over all threads. Past it [Sweep] fails with
	// [ErrMemory], [Components] forgets what it can, and the others go on searching.
	// The default is [DefaultMemoBytes].
	MemoBytes int64
	// Progress, if set, is called several times a second while solutions are
	// counted or listed, on the goroutine that asked for them.
	Progress func(Progress)
}

// DefaultMemoBytes is the default of [Settings.MemoBytes].
const DefaultMemoBytes = 512 << 20

// Memo names a policy for memoising.
type Memo string

// The policies for memoising.
const (
	MemoAuto Memo = "auto" // for as long as it pays
	MemoOn   Memo = "on"   // for as long as it fits in memory
	MemoOff  Memo = "off"
)

// ErrUnsupported is wrapped by the errors about settings that mean nothing, and
// about an engine that cannot take a problem.
var ErrUnsupported = errors.New("unsupported")

const (
	maxThreads = 1024
	// maxEntriesOverThreads keeps the threads' copies of a huge matrix to a few gigabytes.
	maxEntriesOverThreads = 1 << 27
)

// resolve checks the settings for m, and fills in their defaults.
func (s Settings) resolve(m *engine.Matrix) (Settings, error) {
	s.Engine, s.Memo, s.MemoBytes = cmp.Or(s.Engine, Auto), cmp.Or(s.Memo, MemoAuto), cmp.Or(s.MemoBytes, DefaultMemoBytes)
	switch memos := []Memo{MemoAuto, MemoOn, MemoOff}; {
	case s.Threads < 0:
		return s, fmt.Errorf("%w number of threads: %d", ErrUnsupported, s.Threads)
	case s.MemoBytes < 0:
		return s, fmt.Errorf("%w memory cap: %d bytes", ErrUnsupported, s.MemoBytes)
	case !slices.Contains(memos, s.Memo):
		return s, fmt.Errorf("%w memo %q: choose one of %v", ErrUnsupported, s.Memo, memos)
	}
	s.Threads = max(min(s.Threads, maxThreads, maxEntriesOverThreads/(len(m.Items)+m.NumItems+1)), 1)
	return s, s.Engine.check(m)
}

// plain returns settings that neither memoise nor report progress.
func (s Settings) plain(threads int) Settings {
	s.Memo, s.Progress, s.Threads = MemoOff, nil, threads
	return s
}
