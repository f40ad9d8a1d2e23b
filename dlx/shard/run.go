package shard

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"syscall"
	"time"

	"example.com/exactcover/dlx"
)

// RunSettings control [Plan.Run]. The zero value is the default.
type RunSettings struct {
	// Solver chooses the engine and the threads. They do not affect any count.
	Solver dlx.Settings
	// CheckpointEvery is the longest that a finished prefix goes unsaved. The
	// default is two seconds.
	CheckpointEvery time.Duration

	// OnPrefix, if not nil, is told the estimated nodes of each prefix that is
	// counted, or found in a checkpoint.
	OnPrefix func(estimatedNodes float64, resumed bool)
	// OnShard, if not nil, is told of each shard once its result is saved.
	OnShard func(ID, Tally)
	// OnFault, if not nil, is told of a result or checkpoint that cannot be used.
	// The file gets ".bad" added to its name, and its work is done again.
	OnFault func(error)
}

// Unfinished returns the shards that have no sound result, ascending.
func (p *Plan) Unfinished() []ID {
	var unfinished []ID
	for s := range ID(len(p.shards)) {
		if _, err := p.Result(s); err != nil {
			unfinished = append(unfinished, s)
		}
	}
	return unfinished
}

// Run counts those of the given shards that are unfinished when their turn
// comes, and saves their results. If ctx ends it saves a checkpoint, from which
// any later run resumes, and returns the context's error. Any number of runs may
// work on a plan, even on one shard, at once.
func (p *Plan) Run(ctx context.Context, settings RunSettings, shards ...ID) error {
	for _, s := range shards {
		if err := p.checkID(s); err != nil {
			return err
		}
	}
	solver, err := dlx.NewSolver(p.problem, settings.Solver)
	if err != nil {
		return err
	}
	r := planRun{p, settings, solver}
	for _, s := range shards {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.finish(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

type planRun struct {
	*Plan
	RunSettings
	solver *dlx.Solver
}

func (r planRun) finish(ctx context.Context, s ID) error {
	tally, err := r.Result(s)
	if err != nil {
		if err := r.setAside(r.resultPath(s), err); err != nil {
			return err
		}
		if tally, err = r.count(ctx, s); err != nil {
			return err
		}
	}
	os.Remove(r.checkpointPath(s)) // one that stays behind is never read
	if r.OnShard != nil {
		r.OnShard(s, tally)
	}
	return nil
}

// setAside deals with the error of reading a file. It returns nil if the run
// can go on as though the file were not there.
func (r planRun) setAside(path string, fault error) error {
	switch {
	case isGone(fault):
		return nil
	case !errors.Is(fault, ErrDamaged) && !errors.Is(fault, ErrForeign):
		return fault
	}
	if r.OnFault != nil {
		r.OnFault(fault)
	}
	if err := os.Rename(path, path+".bad"); err != nil && !isGone(err) {
		return err
	}
	return nil
}

// isGone also knows how NFS reports a file that another machine has just replaced.
func isGone(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESTALE) }

// count counts what the shard's checkpoint lacks, and saves the result.
func (r planRun) count(ctx context.Context, s ID) (Tally, error) {
	done, err := r.readLedger(s, r.checkpointPath(s))
	if err != nil {
		if err := r.setAside(r.checkpointPath(s), err); err != nil {
			return Tally{}, err
		}
		done = ledger{}
	}
	resumed, news := len(done), make(chan ledger, len(r.shards[s]))
	counting, stop := context.WithCancel(ctx)
	saved := make(chan error)
	go func(own ledger) {
		err := r.keepCheckpoint(s, own, news)
		stop() // work that cannot be saved is wasted
		saved <- err
	}(maps.Clone(done))
	err = r.countPrefixes(counting, s, done, news)
	close(news)
	saveErr := <-saved
	if err == nil {
		return done.total(), r.write(r.resultPath(s), r.formatLedger(s, done))
	}
	if saveErr == nil && len(done) > resumed {
		saveErr = r.saveCheckpoint(s, done)
	}
	return Tally{}, cmp.Or(saveErr, err) // that work was lost matters more than why the run stopped
}

// keepCheckpoint adds the news to done and saves that by the clock, so that a long
// prefix does not hold back the short ones before it. It returns when the news ends.
func (r planRun) keepCheckpoint(s ID, done ledger, news <-chan ledger) error {
	var due <-chan time.Time // nil while all is saved
	for {
		select {
		case more, open := <-news:
			if !open {
				return nil
			}
			if maps.Copy(done, more); due == nil {
				due = time.After(cmp.Or(max(r.CheckpointEvery, 0), 2*time.Second))
			}
		case <-due:
			if err := r.saveCheckpoint(s, done); err != nil {
				return err
			}
			due = nil
		}
	}
}

func (r planRun) saveCheckpoint(s ID, done ledger) error {
	// Another run of this shard may be further on.
	if others, err := r.readLedger(s, r.checkpointPath(s)); err == nil {
		maps.Copy(done, others)
	}
	return r.write(r.checkpointPath(s), r.formatLedger(s, done))
}

func (r planRun) countPrefixes(ctx context.Context, s ID, done ledger, news chan<- ledger) error {
	for _, i := range r.shards[s] {
		_, resumed := done[i]
		if !resumed {
			tally, err := r.countPrefix(ctx, i)
			if err != nil {
				return err
			}
			done[i] = tally
			news <- ledger{i: tally}
		}
		if r.OnPrefix != nil {
			r.OnPrefix(r.parts[i].work, resumed)
		}
	}
	return nil
}

func (r planRun) countPrefix(ctx context.Context, i int) (Tally, error) {
	prefix, err := r.prefix(i)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return Tally{}, err
	}
	result, err := r.solver.Count(ctx, 0, prefix...)
	if err == nil && !result.Exact {
		err = errors.New("the search ended early")
	}
	return Tally{result.Count, result.Stats.Nodes}, err
}
