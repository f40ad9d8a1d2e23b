package sudokucmd

import (
	"fmt"
	"strings"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

// A verdict is what a command made of one record.
type verdict uint8

const (
	answered verdict = iota // there is no more to say in a summary
	solved
	unique
	counted
	capped
	agreed
	right
	wrong
	mismatch
	multiple
	none
	invalid
	disagreed
	timedOut
	unreadable
	numVerdicts
)

var verdicts = [numVerdicts]struct {
	name   string
	status cli.Status
}{
	solved:     {"solved", cli.Success},
	unique:     {string(sudoku.Unique), cli.Success},
	counted:    {"counted", cli.Success},
	capped:     {"capped", cli.Success},
	agreed:     {"agreed", cli.Success},
	right:      {"right", cli.Success},
	wrong:      {"wrong", cli.Negative},
	mismatch:   {string(sudoku.Mismatch), cli.Negative},
	multiple:   {string(sudoku.Multiple), cli.Negative},
	none:       {string(sudoku.NoSolution), cli.Negative},
	invalid:    {string(sudoku.Invalid), cli.Negative},
	disagreed:  {"disagreed", cli.Negative},
	timedOut:   {string(sudoku.TimedOut), cli.TimedOut},
	unreadable: {"unreadable", cli.Failure},
}

func (v verdict) String() string { return verdicts[v].name }

// verdictNamed returns the verdict that prints as name, or answered if none does.
func verdictNamed[T ~string](name T) verdict {
	for v := range numVerdicts {
		if v.String() == string(name) {
			return v
		}
	}
	return answered
}

// A tally counts verdicts and the work behind them.
type tally struct {
	verdicts [numVerdicts]int64
	stats    sudoku.Stats
}

func (t *tally) add(v verdict) { t.verdicts[v]++ }

func (t *tally) addStats(stats sudoku.Stats) {
	t.stats.Guesses += stats.Guesses
	t.stats.Nodes += stats.Nodes
}

func (t *tally) merge(other *tally) {
	for v, n := range other.verdicts {
		t.verdicts[v] += n
	}
	t.addStats(other.stats)
}

func (t *tally) records() (sum int64) {
	for _, n := range t.verdicts {
		sum += n
	}
	return sum
}

func (t *tally) status() (worst cli.Status) {
	for v, n := range t.verdicts {
		if n > 0 {
			worst = worst.Worse(verdicts[v].status)
		}
	}
	return worst
}

// summary returns a line like "3 puzzles in 1.2ms: 2 unique, 1 multiple".
func (t *tally) summary(elapsed time.Duration, withStats bool, notes []string) string {
	records := t.records()
	head := fmt.Sprintf("%s in %s", cli.Plural(records, "puzzle"), cli.Elapsed(elapsed))
	if rate := float64(records) / max(elapsed, time.Microsecond).Seconds(); records >= 100 && rate >= 10 {
		head += fmt.Sprintf(" (%s a second)", cli.Grouped(int64(rate)))
	}
	var counts []string
	for v := answered + 1; v < numVerdicts; v++ {
		if n := t.verdicts[v]; n > 0 {
			counts = append(counts, cli.Grouped(n)+" "+v.String())
		}
	}
	if len(counts) > 0 {
		head += ": " + strings.Join(counts, ", ")
	}
	parts := []string{head}
	if withStats && t.verdicts[answered] == 0 {
		parts = append(parts, fmt.Sprintf("guesses %s (%.1f a puzzle), nodes %s (%.1f a puzzle)",
			cli.Grouped(t.stats.Guesses), float64(t.stats.Guesses)/float64(records),
			cli.Grouped(t.stats.Nodes), float64(t.stats.Nodes)/float64(records)))
	}
	return strings.Join(append(parts, notes...), "; ")
}
