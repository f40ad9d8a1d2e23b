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

// streamStdin does without a goroutine, whose hand-offs would add half to the time of an easy puzzle.
func streamStdin(ctx context.Context) io.ReadCloser {
	widenPipe(os.Stdin)
	return io.NopCloser(&polledFile{ctx: ctx, file: os.Stdin})
}

// A polledFile behaves like a [stream], by reading only when that will not block.
type polledFile struct {
	ctx  context.Context
	file *os.File
	err  error // is kept, since a terminal reports its end only once
}

func (f *polledFile) Read(p []byte) (n int, _ error) {
	const checkEvery = 50 * time.Millisecond
	wait, giveUp := checkEvery, time.Time{}
	for n < len(p) && f.err == nil && wait > 0 {
		if err := f.ctx.Err(); err != nil {
			return 0, err
		}
		if f.readyWithin(wait) {
			var more int
			more, f.err = f.file.Read(p[n:])
			n += more
		}
		if n > 0 {
			if giveUp.IsZero() {
				giveUp = time.Now().Add(patience)
			}
			wait = time.Until(giveUp)
		}
	}
	return n, f.err
}

// readyWithin takes a failure for readiness, so that the read reports it.
func (f *polledFile) readyWithin(wait time.Duration) bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(f.file.Fd()), Events: unix.POLLIN}}, int(wait.Milliseconds()))
	return ready > 0 || err != nil && !errors.Is(err, unix.EINTR)
}
