package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	// Placeholder stands for the input file in a command. Without it, the file is standard input.
	Placeholder = "{}"
	// outputPlaceholder stands for a file that takes the answers in place of standard output.
	outputPlaceholder = "{out}"
)

// OwnCommand is the name of the dlx program among the peers.
const OwnCommand = "dlx-command"

// A Program is a command that is timed as a whole process.
type Program struct {
	Name    string
	Words   []string
	Threads int // 0 if unknown
}

// A workload is a file for programs to solve.
type workload struct {
	path string
	size int64
	ops  int // the puzzles or problems in it
	// mayBeNegative says that an exit status of 1 could be the right answer.
	mayBeNegative bool
	// check reports whether the output holds answers, and fails if they are wrong.
	check   func(ctx context.Context, stdout, stderr []byte) (verified bool, err error)
	metrics func(Sample) []Metric
}

func (w *workload) write(text []byte, ops int) error {
	w.size, w.ops = int64(len(text)), ops
	return os.WriteFile(w.path, text, 0o600)
}

func (w *workload) contenders(job, set string, programs []Program) (all []*Contender) {
	for _, p := range programs {
		all = append(all, &Contender{Job: job + "Process", Set: set, Name: p.Name, Threads: p.Threads, runner: &process{words: p.Words, load: w}})
	}
	return all
}

func (w *workload) outputPath() string { return w.path + ".out" }

// outputLimit is far more than the answers.
func (w *workload) outputLimit() int64 { return 8*w.size + 16<<20 }

type process struct {
	words          []string
	load           *workload
	stdout, stderr boundedBuffer
	cpuTime        time.Duration
	unverified     bool
}

func (p *process) mentions(placeholder string) bool {
	return slices.ContainsFunc(p.words, func(word string) bool { return strings.Contains(word, placeholder) })
}

func (p *process) run(ctx context.Context) (int, error) {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	words := slices.Clone(p.words)
	for i, word := range words {
		words[i] = strings.NewReplacer(Placeholder, p.load.path, outputPlaceholder, p.load.outputPath()).Replace(word)
	}
	cmd := exec.CommandContext(running, words[0], words[1:]...)
	if !p.mentions(Placeholder) {
		input, err := os.Open(p.load.path)
		if err != nil {
			return 0, err
		}
		defer input.Close()
		cmd.Stdin = input
	}
	p.stdout = boundedBuffer{p.stdout.text[:0], p.load.outputLimit(), stop}
	p.stderr = boundedBuffer{p.stderr.text[:0], p.load.outputLimit(), stop}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &p.stdout, &p.stderr, time.Second
	err := runAsGroup(cmd)
	exit, exited := errors.AsType[*exec.ExitError](err)
	hasAnswered := len(p.stdout.text) > 0 || p.mentions(outputPlaceholder)
	switch saidNo := exited && exit.ExitCode() == 1 && hasAnswered; {
	case ctx.Err() != nil:
		os.Remove(p.load.outputPath())
		return 0, ctx.Err()
	case saidNo && p.load.mayBeNegative:
	case err != nil:
		os.Remove(p.load.outputPath())
		return 0, fmt.Errorf("%w: %w%s", ErrFailed, cmp.Or(context.Cause(running), err), lastWords(p.stderr.text))
	}
	p.cpuTime = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return p.load.ops, nil
}

func lastWords(stderr []byte) string {
	stderr = bytes.TrimSpace(stderr)
	if len(stderr) == 0 {
		return ""
	}
	return fmt.Sprintf(", after saying: %.200s", stderr[bytes.LastIndexByte(stderr, '\n')+1:])
}

func (p *process) verify(ctx context.Context, s *Sample) error {
	s.CPUTime += p.cpuTime
	if p.mentions(outputPlaceholder) {
		if err := p.takeOutputFile(); err != nil {
			return fmt.Errorf("%w: %w", ErrFailed, err)
		}
	}
	verified, err := p.load.check(ctx, p.stdout.text, p.stderr.text)
	p.unverified = p.unverified || !verified
	return err
}

// takeOutputFile removes the file too, so that the next pass must write it again.
func (p *process) takeOutputFile() error {
	file, err := os.Open(p.load.outputPath())
	if err != nil {
		return err
	}
	p.stdout.text, err = io.ReadAll(io.LimitReader(file, p.load.outputLimit()))
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}

func (p *process) metrics(s Sample) []Metric {
	verified := Metric{1, Verified}
	if p.unverified {
		verified.Value = 0
	}
	return append(p.load.metrics(s), s.perOp(uint64(s.CPUTime), CPUTime), verified)
}

// A boundedBuffer stops a program whose output has no end.
type boundedBuffer struct {
	text  []byte
	limit int64
	stop  context.CancelCauseFunc
}

var errFlood = errors.New("it wrote far more than any answer")

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if int64(len(b.text)+len(p)) > b.limit {
		b.stop(errFlood)
		return 0, errFlood
	}
	b.text = append(b.text, p...)
	return len(p), nil
}
