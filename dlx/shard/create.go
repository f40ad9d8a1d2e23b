package shard

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// Settings control [Create].
type Settings struct {
	// Shards is the number of shards, up to [MaxShards]. The default is 1, which
	// still gives a count that can be resumed.
	Shards int
	// Prefixes is about how many prefixes to make, up to [MaxPrefixes]. The
	// default is 24 a shard, fewer if the count looks short and more if long.
	Prefixes int
	// Seed varies the estimates of work, and so the plan.
	Seed uint64
	// Threads is how many goroutines may estimate at once, which does not change
	// the plan. The default is 1.
	Threads int
	// Progress, if not nil, is told now and then how many prefixes there are,
	// and about how many there will be.
	Progress func(prefixes, target int)
}

// Create writes a plan for counting the solutions of p into dir, which it makes
// if need be. If dir holds any of a plan's files, the error is [fs.ErrExist].
// The same problem and settings give the same plan.
func Create(ctx context.Context, dir string, p *cover.Problem, settings Settings) (*Plan, error) {
	if settings.Shards < 0 || settings.Shards > MaxShards || settings.Prefixes < 0 || settings.Prefixes > MaxPrefixes {
		return nil, fmt.Errorf("%w settings: a plan has up to %d shards and %d prefixes", dlx.ErrUnsupported, MaxShards, MaxPrefixes)
	}
	settings.Shards = max(settings.Shards, 1)
	if err := checkVacant(dir); err != nil {
		return nil, err
	}
	parts, err := split(ctx, p, settings)
	if err != nil {
		return nil, err
	}
	deal(parts, settings.Shards)
	var problemText bytes.Buffer
	if err := cover.Write(&problemText, p); err != nil {
		// The names are too long, and prefixes go by the options' ids alone.
		if err := cover.Write(&problemText, p.Renamed()); err != nil {
			return nil, err
		}
	}
	if err := save(dir, problemText.Bytes(), formatPlan(problemText.Bytes(), settings.Shards, parts), replaceFile); err != nil {
		return nil, err
	}
	// What is proved is what the runs will read.
	plan, err := Open(dir)
	if err == nil {
		err = plan.checkPartition()
	}
	if err != nil {
		unsave(dir)
		return nil, err
	}
	return plan, nil
}

func checkVacant(dir string) error {
	for _, name := range []string{planFile, resultsDir, problemFile} {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w: a new plan needs a folder of its own", path, fs.ErrExist)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// save writes the plan last, so that a folder with a plan is complete.
func save(dir string, problemText, planText []byte, write func(path string, data []byte) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// Of two that save here at once, only one can make this folder, even on NFS.
	if err := os.Mkdir(filepath.Join(dir, resultsDir), 0o777); err != nil {
		return err
	}
	err := write(filepath.Join(dir, problemFile), problemText)
	if err == nil {
		err = write(filepath.Join(dir, planFile), planText)
	}
	if err != nil {
		unsave(dir)
	}
	return err
}

func unsave(dir string) {
	for _, name := range []string{planFile, problemFile, resultsDir} {
		os.Remove(filepath.Join(dir, name))
	}
}
