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
	"os/signal"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// MaxThreads is the largest value of --threads.
const MaxThreads = 1024

// A Run is one invocation of a command, with the flags that all commands take.
type Run struct {
	Threads     int           // at least 1
	Timeout     time.Duration // 0 is none; the command says what it bounds
	JSON, Stats bool
	// Out takes the results, and is flushed when the command returns. A failed
	// write cancels the command's context and is reported, so its error may be
	// ignored. Flush it before a long wait.
	Out *bufio.Writer
	// Terminal is true if Out is a terminal, and Color if colour is wanted there.
	Terminal, Color bool

	name, outputPath string
	inputs           []fs.FileInfo
	output           *destination
	console          console
	progress         atomic.Pointer[Progress]
	stopProgress     chan struct{} // nil unless a progress line is shown

	mu     sync.Mutex
	status Status
}

func (r *Run) addFlags(cmd *Command) {
	Number(cmd, &r.Threads, "threads", 0, MaxThreads, "use `N` threads (default: all cores)")
	cmd.Duration(&r.Timeout, "timeout", "give up a search after `TIME`, such as 500ms or 2m")
	cmd.Switch(&r.JSON, "json", "write JSON Lines, one object per record")
	cmd.Switch(&r.Stats, "stats", "report the work done")
	cmd.Text(&r.outputPath, "output", "write the results to `FILE`, replacing it only on success").Short = 'o'
}

// perform runs an action, whose context Ctrl-C and SIGTERM cancel. It sets the status, and returns what there is to print.
func (r *Run) perform(action Action, args []string) (err error) {
	interruption, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C kills a run that is stuck, say on writing to a pager.
	context.AfterFunc(interruption, stop)
	defer func() { go stop() }() // a process that is about to exit need not wait for that
	// A closed pipe must come back as an error, so that the run can clean up.
	const sigpipe = syscall.Signal(13) // which not every system has a name for
	signal.Notify(make(chan os.Signal, 1), sigpipe)
	ctx, cancel := context.WithCancel(interruption)
	defer cancel()
	if r.output, err = openOutput(r.outputPath, cancel); err != nil {
		r.Raise(Failure)
		return err
	}
	r.Threads = cmp.Or(r.Threads, min(runtime.GOMAXPROCS(0), MaxThreads))
	r.console.file = os.Stderr
	r.Terminal = isTerminal(r.output.file)
	r.Color = r.Terminal && os.Getenv("NO_COLOR") == "" && understandsEscapes(r.output.file)
	if r.Out = bufio.NewWriterSize(r.output, 32<<10); r.Terminal && sameFile(r.output.file, os.Stderr) {
		r.Out.Reset(&r.console)
	}
	err = Guard(func() error { return action(ctx, r, args) })
	return r.finish(err, interruption.Err() != nil)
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

// WithTimeout is [context.WithTimeout] for a time from a flag, where 0 is none.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}

// Raise records the status of one answer; the worst becomes the exit status.
// Any goroutine may call it.
func (r *Run) Raise(status Status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status = r.status.Worse(status)
}

// Notef writes one line to standard error, made [Safe]. Any goroutine may call it.
func (r *Run) Notef(format string, args ...any) {
	fmt.Fprintln(&r.console, Safe(fmt.Sprintf(format, args...)))
}

// Summaryf is Notef for a line that follows the results. If they could not be written, it is left out.
func (r *Run) Summaryf(format string, args ...any) {
	if r.Out.Flush() == nil {
		r.Notef(format, args...)
	}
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
	r.HideProgress()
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
		r.Notef("%s: %s was not written, as the run did not succeed; the results are in %s", r.name, r.outputPath, partial)
	}
	return cmp.Or(err, closeErr)
}
