package dlx

import (
	"cmp"
	"errors"
	"fmt"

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
	// Memo says whether a count may merge equal subproblems, which is what [Sweep]
	// does. [Auto] and [Bits] do so by giving a sweep turns beside their search, and
	// the other engines never do. The default is [MemoAuto].
	Memo Memo
	// MemoBytes caps the memory for that, over all threads. Past it [Sweep] fails with
	// [ErrMemory], and the others go on searching. The default is [DefaultMemoBytes].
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

// config checks the settings, and returns those that concern an engine.
func (s Settings) config() (engine.Config, error) {
	config := engine.Config{MemoBytes: cmp.Or(s.MemoBytes, DefaultMemoBytes)}
	switch {
	case s.Threads < 0:
		return config, fmt.Errorf("%w number of threads: %d", ErrUnsupported, s.Threads)
	case s.MemoBytes < 0:
		return config, fmt.Errorf("%w memory cap: %d bytes", ErrUnsupported, s.MemoBytes)
	}
	switch s.Memo {
	case MemoAuto, "":
		config.Memo = engine.MemoAuto
	case MemoOn:
		config.Memo = engine.MemoOn
	case MemoOff:
		config.Memo = engine.MemoOff
	default:
		return config, fmt.Errorf("%w memo %q: choose one of %v", ErrUnsupported, s.Memo, []Memo{MemoAuto, MemoOn, MemoOff})
	}
	return config, nil
}
