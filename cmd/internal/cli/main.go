// Package cli is what all commands share: the common flags, inputs, the output
// file, progress, interruption and exit statuses. A command is a function that
// is given a [Run]; [Command] and [Main] do the rest.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

// Main runs root on the process's arguments, and returns the exit status.
// Ctrl-C and SIGTERM cancel the command's context.
func Main(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C kills a run that is stuck, say on writing to a pager.
	context.AfterFunc(ctx, stop)
	// A closed pipe must come back as an error, so that the run can clean up.
	catchClosedPipes()

	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return int(Success)
	}
	exit, ran := errors.AsType[*exitError](err)
	if !ran {
		fmt.Fprintf(os.Stderr, "%s: %s\nRun '%s --help' for usage.\n", root.Name(), Safe(err.Error()), cmd.CommandPath())
		return int(Failure)
	}
	if exit.err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), Safe(exit.err.Error()))
	}
	return int(exit.status)
}

// Group makes cmd a command that only holds others, and returns it.
func Group(cmd *cobra.Command, children ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(children...)
	cmd.SuggestionsMinimumDistance = 2
	// Left to itself, cobra answers a mistyped subcommand with help and success.
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		message := fmt.Sprintf("unknown command %q", args[0])
		if near := suggestions(cmd, args[0]); len(near) > 0 {
			message += "; did you mean " + strings.Join(near, " or ") + "?"
		}
		return errors.New(message)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	// A flag of the command that was meant would otherwise be blamed first.
	cmd.SetFlagErrorFunc(func(at *cobra.Command, err error) error {
		if at == cmd {
			return cmp.Or(cmd.Args(cmd, cmd.Flags().Args()), err)
		}
		return err
	})
	return cmd
}

// suggestions returns the commands of that name one level further down, or else
// those whose names are like it.
func suggestions(group *cobra.Command, name string) (paths []string) {
	for _, child := range group.Commands() {
		if found, _, _ := child.Find([]string{name}); found != child && !child.Hidden {
			paths = append(paths, `"`+found.CommandPath()+`"`)
		}
	}
	if slices.Reverse(paths); paths != nil { // sudoku is the likelier
		return paths
	}
	return group.SuggestionsFor(name)
}

// Guard calls f, and turns a panic into an error. Goroutines that a command
// starts need it too.
func Guard(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if os.Getenv("DLX_TRACE") != "" {
				debug.PrintStack()
			}
			err = fmt.Errorf("internal error: %v (please report this; DLX_TRACE=1 shows where)", cause)
		}
	}()
	return f()
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return info.Main.Version + " " + info.GoVersion
}
