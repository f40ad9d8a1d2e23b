package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/spf13/cobra"
)

// A Run is one invocation of a command.
type Run struct {
	Flags
	// Out takes the results, and is flushed when the command returns. A failed
	// write cancels the command's context and is reported, so its error may be
	// ignored. Flush it before a long wait.
	Out *bufio.Writer
	// Terminal is true if Out is a terminal, and Color if colour is wanted there.
	Terminal, Color bool

	name         string
	inputs       []fs.FileInfo
	output       *output
	console      *console
	hideProgress func()

	mu     sync.Mutex
	status Status
}

// Command gives cmd the common flags and makes body its action. Add the
// command's own flags first: they take the place of common ones of the same name.
//
// An error from body is printed and means [Failure], unless it comes from
// [Exit] or from a context.
func Command(cmd *cobra.Command, body func(ctx context.Context, run *Run, args []string) error) *cobra.Command {
	var flags Flags
	flags.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, cancel := context.WithCancel(cmd.Context())
		defer cancel()
		run, err := newRun(cmd.Root().Name(), flags.withDefaults(), cancel)
		if err != nil {
			return Exit(Failure, err)
		}
		err = Guard(func() error { return body(ctx, run, args) })
		return run.finish(err, cmd.Context().Err() != nil)
	}
	return cmd
}

func newRun(name string, flags Flags, cancel func()) (*Run, error) {
	console := &console{file: os.Stderr}
	output, err := openOutput(flags.output, cancel)
	if err != nil {
		return nil, err
	}
	var out io.Writer = output
	terminal := isTerminal(output.file)
	if terminal && sameFile(output.file, os.Stderr) {
		out = console
	}
	return &Run{
		Flags:        flags,
		Out:          bufio.NewWriterSize(out, 32<<10),
		Terminal:     terminal,
		Color:        terminal && os.Getenv("NO_COLOR") == "" && understandsEscapes(output.file),
		name:         name,
		output:       output,
		console:      console,
		hideProgress: func() {},
	}, nil
}

// Raise records the status of one answer; the worst becomes the exit status.
// Any goroutine may call it.
func (r *Run) Raise(status Status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status = r.status.Worse(status)
}

// Notef writes one line to standard error, made [Safe]. Any goroutine may call
// it. Flush Out first if the line belongs after the results.
func (r *Run) Notef(format string, args ...any) {
	fmt.Fprintln(r.console, Safe(fmt.Sprintf(format, args...)))
}

// WriteJSON writes record to Out as one line of JSON.
func (r *Run) WriteJSON(record any) error {
	line, err := AppendJSON(nil, record)
	if err == nil {
		_, err = r.Out.Write(line)
	}
	return err
}

// WriteFile writes a further file, with the same care as -o: it may not be one
// of the sources found so far, and is replaced only if write succeeds.
func (r *Run) WriteFile(path string, write func(io.Writer) error) error {
	out, err := openOutput(path, func() {})
	if err != nil {
		return err
	}
	if err = out.checkApart(r.inputs); err == nil {
		buffer := bufio.NewWriter(out)
		err = cmp.Or(write(buffer), buffer.Flush())
	}
	out.err = cmp.Or(out.err, err)
	_, closeErr := out.close(err == nil)
	return cmp.Or(err, closeErr)
}

// AppendJSON appends record as one line of JSON that is safe on a terminal.
func AppendJSON(dst []byte, record any) ([]byte, error) {
	text, err := json.Marshal(record)
	if err != nil {
		return dst, err
	}
	return append(appendSafeJSON(dst, text), '\n'), nil
}

// finish settles the exit status and the fate of the output file.
func (r *Run) finish(err error, interrupted bool) error {
	r.Out.Flush() // the output remembers a failure
	r.hideProgress()
	complete := err == nil
	switch exit, hasStatus := errors.AsType[*exitError](err); {
	case isClosedPipe(r.output.err):
		err = nil
	case r.output.err != nil:
		err = r.output.err
		r.Raise(Failure)
	case interrupted:
		if errors.Is(err, context.Canceled) {
			err = nil
		}
		r.Raise(Interrupted)
	case hasStatus:
		r.Raise(exit.status)
	case errors.Is(err, context.DeadlineExceeded):
		err = errors.New("timed out")
		r.Raise(TimedOut)
	case err != nil:
		r.Raise(Failure)
	}
	// A negative answer is still the whole answer.
	partial, closeErr := r.output.close(complete && r.status.Worse(Negative) == Negative)
	if closeErr != nil {
		r.Raise(Failure)
	}
	if partial != "" {
		r.Notef("%s: %s was not written, as the run did not succeed; the results are in %s", r.name, r.Flags.output, partial)
	}
	if r.status == Success {
		return nil
	}
	return Exit(r.status, cmp.Or(err, closeErr))
}
