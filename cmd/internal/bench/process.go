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
type workload interface {
	// describe returns the file, and how many puzzles or problems it holds.
	describe() (path string, size int64, ops int)
	// mayBeNegative reports whether an exit status of 1 could be the right answer.
	mayBeNegative() bool
	// check reports whether the output holds answers, and fails if they are wrong.
	check(ctx context.Context, stdout, stderr []byte) (verified bool, err error)
	metrics(s Sample) []Metric
}

type process struct {
	words          []string
	load           workload
	stdout, stderr boundedBuffer
	cpuTime        time.Duration
	unverified     bool
}

func newProcess(job, set string, program Program, load workload) *Contender {
	runner := &process{words: program.Words, load: load}
	return &Contender{Job: job + "Process", Set: set, Name: program.Name, Threads: program.Threads, runner: runner}
}

func (p *process) mentions(placeholder string) bool {
	return slices.ContainsFunc(p.words, func(word string) bool { return strings.Contains(word, placeholder) })
}

func outputPath(input string) string { return input + ".out" }

// outputLimit is far more than the answers to an input of that size.
func outputLimit(size int64) int64 { return 8*size + 16<<20 }

func (p *process) run(ctx context.Context) (int, error) {
	path, size, ops := p.load.describe()
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	words := slices.Clone(p.words)
	for i, word := range words {
		words[i] = strings.NewReplacer(Placeholder, path, outputPlaceholder, outputPath(path)).Replace(word)
	}
	cmd := exec.CommandContext(running, words[0], words[1:]...)
	if !p.mentions(Placeholder) {
		input, err := os.Open(path)
		if err != nil {
			return 0, err
		}
		defer input.Close()
		cmd.Stdin = input
	}
	p.stdout.reset(outputLimit(size), stop)
	p.stderr.reset(outputLimit(size), stop)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &p.stdout, &p.stderr, time.Second
	err := runAsGroup(cmd)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		os.Remove(outputPath(path))
		return 0, ctx.Err()
	case exited && exit.ExitCode() == 1 && p.load.mayBeNegative() && (len(p.stdout.text) > 0 || p.mentions(outputPlaceholder)):
	case err != nil:
		os.Remove(outputPath(path))
		return 0, fmt.Errorf("%w: %w%s", ErrFailed, cmp.Or(context.Cause(running), err), lastWords(p.stderr.text))
	}
	p.cpuTime = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return ops, nil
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
	path, size, _ := p.load.describe()
	file, err := os.Open(outputPath(path))
	if err != nil {
		return err
	}
	p.stdout.text, err = io.ReadAll(io.LimitReader(file, outputLimit(size)))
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

func (b *boundedBuffer) reset(limit int64, stop context.CancelCauseFunc) {
	*b = boundedBuffer{text: b.text[:0], limit: limit, stop: stop}
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if int64(len(b.text)+len(p)) > b.limit {
		b.stop(errFlood)
		return 0, errFlood
	}
	b.text = append(b.text, p...)
	return len(p), nil
}
