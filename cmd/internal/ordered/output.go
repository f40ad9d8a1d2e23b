package ordered

import (
	"bufio"
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/exactcover/cmd/internal/cli"
)

const (
	// maxWaiting bounds the bytes of output that wait behind a slow batch.
	maxWaiting = 4 << 20
	// batchOverhead is charged for every waiting batch, which bounds their number.
	batchOverhead = 512
	// largeText is the size from which a waiting batch keeps its buffer, which is
	// then reused. Copies of such batches would keep the garbage collector busy.
	largeText = 32 << 10
)

// An Output collects what one batch writes.
type Output struct {
	// Text starts empty. Append to it.
	Text []byte
	// Then, if set, is called once Text has been written. The calls come one at a
	// time and in order, and not at all for a batch whose output is dropped.
	Then func()

	queue     *queue
	place     int64
	lastSpill time.Time
}

// Write appends to Text.
func (o *Output) Write(p []byte) (int, error) {
	o.Text = append(o.Text, p...)
	return len(p), nil
}

// WriteJSON appends record as one line of JSON.
func (o *Output) WriteJSON(record any) (err error) {
	o.Text, err = cli.AppendJSON(o.Text, record)
	return err
}

// Spill keeps a job with endless output in bounded memory: call it after
// appending each piece. It writes Text if that is due, and may wait for the
// batches before this one. On an error, give up the batch.
func (o *Output) Spill() error {
	const enough, delay = 32 << 10, 50 * time.Millisecond
	q := o.queue
	inTurn := q.turn.Load() == o.place
	if len(o.Text) < q.share && !(inTurn && (len(o.Text) >= enough || time.Since(o.lastSpill) > delay)) {
		return nil
	}
	return o.Flush()
}

// Flush waits for the batches before this one, and writes Text. So only one
// batch at a time is past a Flush. On an error, give up the batch.
func (o *Output) Flush() error {
	q := o.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.err == nil && q.turn.Load() != o.place {
		q.moved.Wait()
	}
	q.write(finished{text: o.Text})
	o.Text, o.lastSpill = o.Text[:0], time.Now()
	return q.err
}

// A queue writes finished batches in the order of their places.
type queue struct {
	w      *bufio.Writer
	cancel func()
	share  int          // of maxWaiting, for each unfinished batch
	turn   atomic.Int64 // the place to be written next

	mu           sync.Mutex
	moved        sync.Cond // turn or err has changed
	waiting      map[int64]finished
	waitingBytes int
	spare        [][]byte // of large batches that have stopped waiting
	err          error    // once set, nothing more is written
}

type finished struct {
	text []byte
	then func()
	err  error
}

func (f finished) cost() int { return cap(f.text) + batchOverhead }

func newQueue(w *bufio.Writer, threads int, cancel func()) *queue {
	q := &queue{w: w, cancel: cancel, share: maxWaiting / threads, waiting: map[int64]finished{}}
	q.moved.L = &q.mu
	return q
}

// finish writes a batch and those that waited for it, or else leaves it to
// wait. It empties out, and returns the error that has ended the run, if any.
func (q *queue) finish(out *Output, err error) error {
	batch := finished{text: out.Text, then: out.Then, err: err}
	out.Text, out.Then = out.Text[:0], nil
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.err == nil && q.turn.Load() != out.place {
		if q.waitingBytes+len(batch.text) <= maxWaiting {
			q.park(batch, out)
			return nil
		}
		q.moved.Wait()
	}
	for q.write(batch); q.err == nil; q.write(batch) {
		place := q.turn.Add(1)
		var ready bool
		if batch, ready = q.waiting[place]; !ready {
			break
		}
		delete(q.waiting, place)
		q.waitingBytes -= batch.cost()
		if len(batch.text) >= largeText {
			q.spare = append(q.spare, batch.text[:0]) // nobody takes it before it is written
		}
	}
	q.moved.Broadcast()
	return q.err
}

func (q *queue) park(batch finished, out *Output) {
	switch last := len(q.spare) - 1; {
	case len(batch.text) < largeText:
		batch.text = slices.Clone(batch.text)
	case last >= 0:
		out.Text, q.spare = q.spare[last], q.spare[:last]
	default:
		out.Text = make([]byte, 0, len(batch.text))
	}
	q.waiting[out.place] = batch
	q.waitingBytes += batch.cost()
}

func (q *queue) write(batch finished) {
	if q.err != nil {
		return
	}
	q.w.Write(batch.text) // Flush repeats its error
	err := q.w.Flush()
	if err == nil && batch.then != nil {
		batch.then()
		err = q.w.Flush()
	}
	if q.err = cmp.Or(err, batch.err); q.err != nil {
		q.cancel()
	}
}
