package cli

import (
	"context"
	"io"
	"time"
)

// A patientReader reads until its context ends, even where a read would wait for a pipe or a keyboard.
type patientReader struct {
	ctx context.Context
	// readWithin may give up after that time, with no bytes and no error.
	readWithin func(p []byte, wait time.Duration) (int, error)
	close      func() error
	err        error // is kept, since a terminal reports its end only once
}

// Read comes up short only when the input pauses, which tells the caller to
// answer what it has before reading on.
func (r *patientReader) Read(p []byte) (n int, _ error) {
	// patience is how long a read waits for more, once it has something. A fast
	// pipe runs dry often, but only for microseconds.
	const checkEvery, patience = 50 * time.Millisecond, 2 * time.Millisecond
	wait, giveUp := checkEvery, time.Time{}
	for n < len(p) && r.err == nil && wait > 0 {
		if err := r.ctx.Err(); err != nil {
			return 0, err
		}
		var more int
		more, r.err = r.readWithin(p[n:], wait)
		if n += more; n > 0 {
			if giveUp.IsZero() {
				giveUp = time.Now().Add(patience)
			}
			wait = time.Until(giveUp)
		}
	}
	return n, r.err
}

func (r *patientReader) Close() error { return r.close() }

const (
	chunkSize   = 64 << 10 // what a pipe holds
	chunksAhead = 8
)

// A pump reads on a goroutine, as no portable call interrupts a read of a pipe or says whether it would block.
type pump struct {
	chunks chan chunk
	head   chunk
}

type chunk struct {
	data []byte
	err  error
}

func startPump(ctx context.Context, open func() (io.ReadCloser, error)) *patientReader {
	ctx, cancel := context.WithCancel(ctx)
	p := &pump{chunks: make(chan chunk, chunksAhead)}
	go p.run(ctx, open)
	return &patientReader{ctx: ctx, readWithin: p.readWithin, close: func() error { cancel(); return nil }}
}

func (p *pump) run(ctx context.Context, open func() (io.ReadCloser, error)) {
	file, err := open() // opening a named pipe blocks too
	if err != nil {
		p.chunks <- chunk{err: err}
		return
	}
	defer file.Close()
	buffers := new([1 + chunksAhead + 1][chunkSize]byte) // for the head, the channel and the read under way
	for i := 0; err == nil; i = (i + 1) % len(buffers) {
		var n int
		n, err = file.Read(buffers[i][:])
		select {
		case <-ctx.Done():
			return
		case p.chunks <- chunk{buffers[i][:n], err}:
		}
	}
}

func (p *pump) readWithin(dst []byte, wait time.Duration) (int, error) {
	if len(p.head.data) == 0 {
		select {
		case p.head = <-p.chunks:
		case <-time.After(wait):
		}
	}
	n := copy(dst, p.head.data)
	if p.head.data = p.head.data[n:]; len(p.head.data) > 0 {
		return n, nil
	}
	return n, p.head.err
}
