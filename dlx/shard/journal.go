package shard

import (
	"context"
	"maps"
	"sync"
	"time"
)

// A journal is the ledger of a shard that is running, and keeps its checkpoint.
type journal struct {
	plan  *Plan
	shard ID

	mu    sync.Mutex
	done  ledger
	dirty bool // done holds more than the checkpoint
}

func (j *journal) has(prefix int) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	_, has := j.done[prefix]
	return has
}

func (j *journal) record(prefix int, tally Tally) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.done[prefix], j.dirty = tally, true
}

// save writes the checkpoint, if there is news. The search goes on meanwhile.
func (j *journal) save() error {
	j.mu.Lock()
	done, dirty := maps.Clone(j.done), j.dirty
	j.dirty = false
	j.mu.Unlock()
	if !dirty {
		return nil
	}
	// Another run of this shard may be further on.
	path := j.plan.checkpointPath(j.shard)
	if others, err := j.plan.readLedger(j.shard, path); err == nil {
		maps.Copy(done, others)
	}
	return j.plan.write(path, j.plan.formatLedger(j.shard, done))
}

// saveEvery saves by the clock, so that a long prefix does not hold back the
// short ones before it. A failure ends the context returned, as work that cannot
// be saved is wasted; stop then returns that failure.
func (j *journal) saveEvery(ctx context.Context, interval time.Duration) (_ context.Context, stop func() error) {
	ctx, cancel := context.WithCancel(ctx)
	failure := make(chan error)
	go func() {
		var err error
		for err == nil && ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-time.After(interval):
				err = j.save()
			}
		}
		cancel()
		failure <- err
	}()
	return ctx, func() error {
		cancel()
		return <-failure
	}
}
