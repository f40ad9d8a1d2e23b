package covercmd

import (
	"context"
	"errors"
	"fmt"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/dlx/shard"
)

var mergeCommand = cli.Command{
	Use:   "merge DIR",
	Short: "Add up the results of a plan, if they are complete",
	Long: `It prints the count only if the plan is intact, its prefixes are a partition, and
every shard has a whole result of this plan. Otherwise it names the shards to run
as Slurm's --array takes them. The exit status is then 1, or 2 if a file is damaged.`,
	Example: `  dlx cover merge plan
  sbatch --array=3,17-20 plan/job.sbatch     run the shards that it named`,
	Define: cli.NoFlags(merge),
}

type missingRecord struct {
	Missing []shard.ID `json:"missing"`
	Array   string     `json:"array"`
	Tasks   string     `json:"tasks,omitempty"`
}

func merge(_ context.Context, run *cli.Run, args []string) error {
	plan, err := openPlan(run, args[0])
	if err != nil {
		return err
	}
	total, err := plan.Merge()
	if incomplete, ok := errors.AsType[*shard.IncompleteError](err); ok {
		return refuseTotal(run, incomplete, tasksFor(args[0], incomplete.Missing))
	} else if err != nil {
		return err
	}
	if run.Stats {
		describeBalance(run, plan, total)
	}
	return countRecord{Count: total.Count, Exact: true}.write(run)
}

func refuseTotal(run *cli.Run, incomplete *shard.IncompleteError, tasks string) error {
	if run.JSON {
		run.WriteJSON(missingRecord{incomplete.Missing, incomplete.Array(), tasks})
	}
	status := cli.Negative
	for _, fault := range incomplete.Faults {
		run.Notef("%v", fault)
		status = cli.Failure
	}
	if tasks != "" {
		return cli.Exit(status, fmt.Errorf("%w; a task of %s runs several shards, so submit it with --array=%s", incomplete, jobScript, tasks))
	}
	return cli.Exit(status, incomplete)
}

func describeBalance(run *cli.Run, plan *shard.Plan, total shard.Tally) {
	var largest uint64
	for s := range shard.ID(plan.NumShards()) {
		tally, _ := plan.Result(s)
		largest = max(largest, tally.Nodes)
	}
	run.Notef("%s, %s, %s; the largest shard did %.2f times the mean", cli.Plural(plan.NumShards(), "shard"),
		prefixes(plan.NumPrefixes()), cli.Plural(total.Nodes, "node"), float64(largest)*float64(plan.NumShards())/float64(max(total.Nodes, 1)))
}
