// Package ordered spreads a stream of jobs over threads, and writes their
// output in the order of the jobs, in bounded memory.
//
// There is no reading or writing goroutine. Each worker in turn takes a batch,
// does it and writes it, so a batch stays in one core's cache and a single
// thread hands nothing off. Batches grow while jobs are quick and shrink when
// they are slow.
package ordered

import (
	"bufio"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"example.com/exactcover/cmd/internal/cli"
)

// A Worker does one batch after another, on one goroutine.
type Worker interface {
	// Take claims up to size of the next jobs, and returns how many. It returns
	// io.EOF with or after the last. Only one worker takes at a time.
	Take(ctx context.Context, size int) (n int, err error)
	// Do does the jobs last taken. If it fails, what it has put in out is the last
	// output of the run.
	Do(ctx context.Context, out *Output) error
}

// Run does all the jobs on up to threads workers, in batches of at most
// maxBatch. It returns the error that comes first in the order of the jobs,
// after writing all that came before it.
func Run(ctx context.Context, w *bufio.Writer, threads, maxBatch int, newWorker func(thread int) (Worker, error)) error {
	first, err := newWorker(0)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p := &pool{threads: threads, maxBatch: maxBatch, newWorker: newWorker, started: 1, queue: newQueue(w, threads, cancel)}
	p.batchSize.Store(1)
	p.work(ctx, first)
	p.others.Wait()
	return p.queue.err
}

type pool struct {
	threads   int
	maxBatch  int
	newWorker func(thread int) (Worker, error)
	queue     *queue
	others    sync.WaitGroup
	batchSize atomic.Int64

	mu      sync.Mutex // held while taking
	started int
	taken   int64
	drained bool
}

func (p *pool) work(ctx context.Context, worker Worker) {
	out := &Output{queue: p.queue}
	for {
		n, err := p.take(ctx, worker, out)
		if n == 0 && err == io.EOF {
			return
		}
		if err == io.EOF {
			err = nil
		}
		if n > 0 {
			out.lastSpill = time.Now()
			start := out.lastSpill
			if doErr := cli.Guard(func() error { return worker.Do(ctx, out) }); doErr != nil {
				err = doErr
			}
			p.adapt(n, time.Since(start))
		}
		if p.queue.finish(out, err) != nil || err != nil {
			return
		}
	}
}

// take also gives the batch its place in the output and, if there may be more
// to do, starts another worker.
func (p *pool) take(ctx context.Context, worker Worker, out *Output) (n int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drained {
		return 0, io.EOF
	}
	if err = ctx.Err(); err == nil {
		err = cli.Guard(func() (err error) {
			n, err = worker.Take(ctx, int(p.batchSize.Load()))
			return err
		})
	}
	if err == nil && p.started < p.threads {
		var next Worker
		if next, err = p.newWorker(p.started); err == nil {
			p.started++
			p.others.Go(func() { p.work(ctx, next) })
		}
	}
	out.place, p.taken, p.drained = p.taken, p.taken+1, err != nil
	return n, err
}

// adapt sizes the next batch from the speed of the last.
func (p *pool) adapt(n int, took time.Duration) {
	const maxGrowth = 16
	// Vector lanes idle at the end of a batch, and other threads at the end of the last one.
	target := 200 * time.Millisecond
	if p.threads > 1 {
		target = 40 * time.Millisecond
	}
	size := min(int64(n)*int64(target)/int64(took+1), int64(n)*maxGrowth, int64(p.maxBatch))
	p.batchSize.Store(max(size, 1))
}
