package cli

import (
	"errors"
	"runtime"
	"syscall"
)

// A Status is how a process exits.
type Status int

// The statuses. Of two, the one that is later here wins.
const (
	Success     Status = 0
	Negative    Status = 1 // the answer is no
	TimedOut    Status = 3
	Failure     Status = 2 // bad usage, an I/O failure or an unreadable record
	Interrupted Status = 130
)

// Worse returns whichever of s and t wins.
func (s Status) Worse(t Status) Status {
	if s == Failure && t == TimedOut || s == TimedOut && t == Failure {
		return Failure
	}
	return max(s, t)
}

// Exit returns an error that ends a command with a status other than
// [Failure], such as [Negative] for a request that cannot be met. Like any
// error it is printed, and it keeps the output file from being replaced.
func Exit(status Status, err error) error { return &exitError{err, status} }

type exitError struct {
	error
	status Status
}

func (e *exitError) Unwrap() error { return e.error }

func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // as Windows numbers them
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
