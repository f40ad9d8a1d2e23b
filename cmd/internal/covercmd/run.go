package covercmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/shard"
)

var runCommand = cli.Command{
	Use:   "run [--shard I] DIR",
	Short: "Count one shard of a plan, or all that are unfinished",
	Long: `Results go into DIR. Finished prefixes are saved every two seconds, and on
Ctrl-C, SIGTERM or --timeout, so that the same command resumes a stopped run.
Running a shard twice, even at once, is harmless.`,
	Example: `  dlx cover run plan
  dlx cover run --shard 7 plan
  dlx cover run --timeout 8h plan        stop in the morning, go on later`,
	Define: func(cmd *cli.Command) cli.Action {
		var solver solverFlags
		var only, stride shard.ID
		solver.addEngineTo(cmd)
		solver.addMemoTo(cmd)
		cli.Number(cmd, &only, "shard", 0, shard.MaxShards-1, "run only shard `I`, counting from 0")
		cli.Number(cmd, &stride, "stride", 1, shard.MaxShards, "with --shard I, also run shards I+`N`, I+2N and so on")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			plan, err := openPlan(run, args[0])
			if err != nil {
				return err
			}
			shards := []shard.ID{only}
			for s := only + stride; stride > 0 && int(s) < plan.NumShards(); s += stride {
				shards = append(shards, s)
			}
			if !cmd.Given("shard") {
				if stride > 0 {
					return errors.New("--stride needs --shard")
				}
				shards = plan.Unfinished()
			}
			return runShards(ctx, run, plan, shards, solver)
		}
	},
}

// A runReport follows a run of shards.
type runReport struct {
	run              *cli.Run
	shards, finished int
	counted, resumed int     // prefixes
	work, workDone   float64 // estimated nodes, not counting what was resumed
	nodes            uint64
}

func runShards(ctx context.Context, run *cli.Run, plan *shard.Plan, shards []shard.ID, solver solverFlags) error {
	r, began := &runReport{run: run, shards: len(shards)}, time.Now()
	for _, s := range shards {
		r.work += plan.EstimatedNodes(s)
	}
	ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
	defer cancel()
	run.ShowProgress(nil)
	r.setProgress()
	err := plan.Run(ctx, shard.RunSettings{
		Solver:   solver.settings(run),
		OnPrefix: r.addPrefix,
		OnShard:  r.addShard,
		OnFault:  func(fault error) { run.Notef("warning: %v; it is set aside, and counted again", fault) },
	}, shards...)
	switch {
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		run.Notef("stopped with %s; run it again to resume", r.summary())
	case err == nil && len(shards) == 0:
		run.Notef("every shard is finished")
	case err == nil:
		run.Notef("%s in %s", r.summary(), cli.Elapsed(time.Since(began)))
	}
	return err
}

func (r *runReport) addPrefix(estimatedNodes float64, resumed bool) {
	if resumed {
		r.resumed, r.work = r.resumed+1, r.work-estimatedNodes
	} else {
		r.counted, r.workDone = r.counted+1, r.workDone+estimatedNodes
	}
	r.setProgress()
}

type shardRecord struct {
	Shard shard.ID    `json:"shard"`
	Count cover.Count `json:"shard_count"`
	Nodes uint64      `json:"nodes"`
}

func (r *runReport) addShard(s shard.ID, tally shard.Tally) {
	if r.run.JSON {
		r.run.WriteJSON(shardRecord{s, tally.Count, tally.Nodes})
		r.run.Out.Flush()
	}
	r.finished, r.nodes = r.finished+1, r.nodes+tally.Nodes
	r.setProgress()
}

func (r *runReport) setProgress() {
	r.run.SetProgress(cli.Progress{Text: fmt.Sprintf("%d of %s", r.finished, cli.Plural(r.shards, "shard")), Fraction: r.workDone / max(r.work, 1)})
}

func (r *runReport) summary() string {
	text := fmt.Sprintf("%d of %s finished, %s counted", r.finished, cli.Plural(r.shards, "shard"), prefixes(r.counted))
	if r.resumed > 0 {
		text += " and " + cli.Grouped(r.resumed) + " resumed"
	}
	if r.run.Stats {
		text += ", " + cli.Plural(r.nodes, "node")
	}
	return text
}
