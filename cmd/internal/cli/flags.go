package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

// MaxThreads is the largest value of --threads.
const MaxThreads = 1024

// Flags are the flags that every command takes.
type Flags struct {
	Threads int           // at least 1
	Timeout time.Duration // 0 is none; the command says what it bounds
	JSON    bool
	Stats   bool
	output  string
}

// addTo leaves out any flag that the command has defined in its own way.
func (f *Flags) addTo(cmd *cobra.Command) {
	common := &cobra.Command{}
	flags := common.Flags()
	flags.Var(Range(&f.Threads, 0, MaxThreads), "threads", "use `N` threads (default: all cores)")
	flags.Var(Duration(&f.Timeout), "timeout", "give up a search after `TIME`, such as 500ms or 2m")
	flags.BoolVar(&f.JSON, "json", false, "write JSON Lines, one object per record")
	flags.BoolVar(&f.Stats, "stats", false, "report the work done")
	if cmd.Flags().ShorthandLookup("o") == nil {
		flags.StringVarP(&f.output, "output", "o", "", "write the results to `FILE`, replacing it only on success")
	}
	cmd.Flags().AddFlagSet(flags)
}

func (f Flags) withDefaults() Flags {
	if f.Threads == 0 {
		f.Threads = min(runtime.GOMAXPROCS(0), MaxThreads)
	}
	return f
}

// WithTimeout is [context.WithTimeout] for a time from a flag, where 0 is none.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}

// A Value is a flag that checks its argument. Give it to FlagSet.Var; the
// variable's value at that time is the default.
type Value struct {
	kind string
	get  func() string
	set  func(string) error
}

func (v Value) String() string { return v.get() }

// Set parses and stores the flag's argument.
func (v Value) Set(text string) error { return v.set(text) }

// Type names the argument in the help text.
func (v Value) Type() string { return v.kind }

// Range returns a flag for a whole number from least to most.
func Range[T ~int | ~int64 | ~uint64](target *T, least, most T) Value {
	return Value{
		kind: "N",
		get:  func() string { return fmt.Sprint(*target) },
		set: func(text string) error {
			n, err := strconv.ParseUint(text, 10, 64)
			if err != nil || n > uint64(most) || T(n) < least {
				return fmt.Errorf("want a whole number from %d to %d", least, most)
			}
			*target = T(n)
			return nil
		},
	}
}

// Duration returns a flag for a time that is not negative.
func Duration(target *time.Duration) Value {
	return Value{
		kind: "TIME",
		get: func() string {
			if *target == 0 {
				return "0"
			}
			return target.String()
		},
		set: func(text string) error {
			d, err := time.ParseDuration(text)
			if err != nil || d < 0 {
				return errors.New("want a time with its unit, such as 500ms, 10s or 2h")
			}
			*target = d
			return nil
		},
	}
}

// Choice adds to cmd a flag that takes one of a few names, which the shell completes.
func Choice[T ~string](cmd *cobra.Command, target *T, name string, choices []T, usage string) {
	cmd.Flags().Var(Value{
		kind: "NAME",
		get:  func() string { return string(*target) },
		set: func(text string) error {
			if !slices.Contains(choices, T(text)) {
				return fmt.Errorf("want one of %s", Join(choices))
			}
			*target = T(text)
			return nil
		},
	}, name, usage)
	Complete(cmd, name, choices)
}

// Complete has the shell offer choices for the flag of that name.
func Complete[T ~string](cmd *cobra.Command, name string, choices []T) {
	// This fails only for a flag that is missing or was registered before.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(asStrings(choices), cobra.ShellCompDirectiveNoFileComp))
}
