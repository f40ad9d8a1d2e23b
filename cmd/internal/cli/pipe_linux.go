package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// widenPipe lets the two ends of a pipe wait for each other less often. It has
// no effect on any other file.
func widenPipe(file *os.File) {
	const size = 1 << 20 // the most that the system allows by default
	_, _ = unix.FcntlInt(file.Fd(), unix.F_SETPIPE_SZ, size)
}

// openStdin does without a pump, whose hand-offs would add a sixth to the time of an easy puzzle.
func openStdin(ctx context.Context) io.ReadCloser {
	widenPipe(os.Stdin)
	return &patientReader{ctx: ctx, readWithin: pollStdin, close: func() error { return nil }}
}

// pollStdin takes a failure for readiness, so that the read reports it.
func pollStdin(p []byte, wait time.Duration) (int, error) {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(os.Stdin.Fd()), Events: unix.POLLIN}}, int(wait.Milliseconds()))
	if ready > 0 || err != nil && !errors.Is(err, unix.EINTR) {
		return os.Stdin.Read(p)
	}
	return 0, nil
}
