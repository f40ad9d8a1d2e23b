// Package parallel runs a fixed list of independent jobs on several threads.
package parallel

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/exactcover/internal/turns"
)

// For calls do for the jobs 0 to n-1, on at most that many threads, and returns
// when every call has. Jobs start in order. Calls with the same thread number
// never overlap, so it can index scratch state. Thread 0 is the calling
// goroutine, and the only one if threads is below 2.
//
// No job starts once one has failed or ctx has ended. For then returns the
// first error. A job that may take long must watch ctx itself.
func For(ctx context.Context, threads, n int, do func(thread, job int) error) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[error]
		others  sync.WaitGroup
	)
	serve := func(thread int) {
		defer next.Store(int64(n)) // a panic stops the others too
		for job := int(next.Add(1) - 1); job < n; job = int(next.Add(1) - 1) {
			err := turns.Err(ctx)
			if err == nil {
				err = do(thread, job)
			}
			if err != nil {
				failure.CompareAndSwap(nil, new(err))
				return
			}
		}
	}
	for thread := 1; thread < min(threads, n); thread++ {
		others.Go(func() { serve(thread) })
	}
	func() {
		defer others.Wait()
		serve(0)
	}()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
