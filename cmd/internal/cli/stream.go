package cli

import (
	"context"
	"io"
	"time"
)

const (
	chunkSize   = 64 << 10 // what a pipe holds
	chunksAhead = 8
	// patience is how long a read waits for more, once it has something. A fast
	// pipe runs dry often, but only for microseconds.
	patience = 2 * time.Millisecond
)

// A stream reads a pipe or a terminal. No portable call interrupts such a read
// or says whether it would block, so a goroutine does the reading.
type stream struct {
	ctx    context.Context
	cancel func()
	filled chan chunk
	empty  chan []byte
	head   chunk
	unread []byte // the end of head.data
}

type chunk struct {
	data []byte
	err  error
}

func startStream(ctx context.Context, open func() (io.ReadCloser, error)) *stream {
	s := &stream{filled: make(chan chunk, chunksAhead), empty: make(chan []byte, chunksAhead)}
	s.ctx, s.cancel = context.WithCancel(ctx)
	for range chunksAhead {
		s.empty <- make([]byte, chunkSize)
	}
	go s.pump(open)
	return s
}

func (s *stream) pump(open func() (io.ReadCloser, error)) {
	file, err := open() // opening a named pipe blocks too
	if err != nil {
		s.filled <- chunk{err: err}
		return
	}
	defer file.Close()
	for err == nil {
		select {
		case <-s.ctx.Done():
			return
		case buffer := <-s.empty:
			var n int
			n, err = file.Read(buffer[:chunkSize])
			s.filled <- chunk{data: buffer[:n], err: err}
		}
	}
}

// Read comes up short only when the input pauses, which tells the caller to
// answer what it has before reading on.
func (s *stream) Read(p []byte) (n int, err error) {
	var impatient <-chan time.Time
	for s.ctx.Err() == nil {
		copied := copy(p[n:], s.unread)
		n, s.unread = n+copied, s.unread[copied:]
		switch {
		case n == len(p):
			return n, nil
		case s.head.err != nil:
			return n, s.head.err
		case n > 0 && impatient == nil && len(s.filled) == 0:
			impatient = time.After(patience)
		}
		select {
		case <-s.ctx.Done():
		case <-impatient:
			return n, nil
		case next := <-s.filled:
			if s.head.data != nil {
				s.empty <- s.head.data
			}
			s.head, s.unread = next, next.data
		}
	}
	return 0, s.ctx.Err()
}

func (s *stream) Close() error {
	s.cancel()
	return nil
}
