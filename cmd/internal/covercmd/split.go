package covercmd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/dlx/shard"
)

type splitFlags struct {
	inputFlags
	settings shard.Settings
	dir      string
}

var splitCommand = cli.Command{
	Use:   "split --shards N -o DIR [FILE]",
	Short: "Plan a count in shards, to resume it or to run it on a cluster",
	Long: `DIR gets a copy of the problem, the plan, and a Slurm array script, job.sbatch.
"run" counts shards and "merge" adds them up. An existing plan is never replaced.`,
	Example: `  dlx cover model queens 15 | dlx cover split --shards 64 -o plan
  sbatch plan/job.sbatch                                        with Slurm
  seq 0 63 | parallel dlx cover run --threads 1 --shard {} plan  with GNU parallel
  dlx cover run plan                                            or all here
  dlx cover merge plan`,
	Define: func(cmd *cli.Command) cli.Action {
		var f splitFlags
		f.addInputTo(cmd)
		cli.Number(cmd, &f.settings.Shards, "shards", 1, shard.MaxShards, "deal the work into `N` shards")
		cli.Number(cmd, &f.settings.Prefixes, "prefixes", 1, shard.MaxPrefixes,
			"make about `N` prefixes, the units that are checkpointed (default: 24 a shard, fewer for a short count and more for a long one)")
		cli.Number(cmd, &f.settings.Seed, "seed", 0, math.MaxUint64, "seed the estimates of work with `N`")
		cmd.Text(&f.dir, "output", "write the plan into the folder `DIR`").Short = 'o'
		return f.run
	},
}

type planRecord struct {
	Dir            string  `json:"dir"`
	Digest         string  `json:"digest"`
	Shards         int     `json:"shards"`
	Prefixes       int     `json:"prefixes"`
	EstimatedNodes float64 `json:"estimated_nodes"`
	LargestShard   float64 `json:"largest_shard_nodes"`
}

func (f *splitFlags) run(ctx context.Context, run *cli.Run, args []string) error {
	if f.settings.Shards == 0 || f.dir == "" || f.dir == "-" {
		return errors.New("split needs --shards N and -o DIR")
	}
	if err := checkNoJobScript(f.dir); err != nil {
		return err
	}
	document, err := f.read(ctx, run, args)
	if err != nil {
		return err
	}
	ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
	defer cancel()
	f.settings.Threads = run.Threads
	f.settings.Progress = func(made, target int) {
		run.SetProgress(cli.Progress{Text: prefixes(made), Fraction: float64(made) / float64(target)})
	}
	f.settings.Progress(0, 1)
	run.ShowProgress(nil)
	began := time.Now()
	plan, err := shard.Create(ctx, f.dir, document.Problem, f.settings)
	run.HideProgress()
	if err != nil {
		return err
	}
	if err := writeJobScript(f.dir, plan.NumShards()); err != nil {
		return fmt.Errorf("the plan is whole, but has no Slurm script: %w", err)
	}
	if run.Stats {
		run.Notef("%s; planned in %s", describeSize(plan.Problem()), cli.Elapsed(time.Since(began)))
	}
	return describePlan(run, f.dir, plan)
}

func prefixes(n int) string {
	if n == 1 {
		return "1 prefix"
	}
	return cli.Grouped(n) + " prefixes"
}

func describePlan(run *cli.Run, dir string, plan *shard.Plan) error {
	record := planRecord{Dir: dir, Digest: plan.Digest(), Shards: plan.NumShards(), Prefixes: plan.NumPrefixes()}
	for s := range shard.ID(plan.NumShards()) {
		record.EstimatedNodes += plan.EstimatedNodes(s)
		record.LargestShard = max(record.LargestShard, plan.EstimatedNodes(s))
	}
	run.Notef("%s of %s and about %.2g nodes in all, at most %.2g in one", cli.Plural(record.Shards, "shard"),
		prefixes(record.Prefixes), record.EstimatedNodes, record.LargestShard)
	run.Notef("next: dlx cover run %s, or sbatch %s", cli.ShellWord(dir), cli.ShellWord(filepath.Join(dir, jobScript)))
	if run.JSON {
		return run.WriteJSON(record)
	}
	return nil
}
