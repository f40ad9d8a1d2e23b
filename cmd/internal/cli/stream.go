package cli

import (
	"context"
	"io"
	"time"
)

const (
	chunkSize   = 64 << 10 // what a pipe holds
	chunksAhead = 8
	// patience is how long a stream may keep a reader waiting, in all, before it
	// counts as idle. A fast pipe runs dry often, but only for microseconds.
	patience = 5 * time.Millisecond
)

// A stream reads a pipe or a terminal. No portable call interrupts such a read
// or says whether it would block, so a goroutine does the reading.
type stream struct {
	ctx    context.Context
	cancel func()
	idle   func()
	filled chan chunk
	empty  chan []byte
	head   chunk
	unread []byte // the end of head.data
	waited time.Duration
}

type chunk struct {
	data []byte
	err  error
}

func startStream(ctx context.Context, open func() (io.ReadCloser, error), idle func()) *stream {
	s := &stream{idle: idle, filled: make(chan chunk, chunksAhead), empty: make(chan []byte, chunksAhead)}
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

func (s *stream) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		if s.head.err != nil {
			return 0, s.head.err
		}
		if s.head.data != nil {
			s.empty <- s.head.data
		}
		s.head = s.next()
		s.unread = s.head.data
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) next() chunk {
	if err := s.ctx.Err(); err != nil {
		return chunk{err: err}
	}
	var impatient <-chan time.Time
	if len(s.filled) == 0 && s.idle != nil {
		impatient = time.After(patience - s.waited)
	}
	for start := time.Now(); ; {
		select {
		case <-s.ctx.Done():
			return chunk{err: s.ctx.Err()}
		case next := <-s.filled:
			if impatient != nil {
				s.waited += time.Since(start)
			}
			return next
		case <-impatient:
			impatient, s.waited = nil, 0
			s.idle()
		}
	}
}

func (s *stream) Close() error {
	s.cancel()
	return nil
}
