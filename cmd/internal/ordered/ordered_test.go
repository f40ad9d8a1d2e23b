package ordered

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// numbers is a stream of the jobs 0 to total-1.
type numbers struct {
	total, next int
	do          func(ctx context.Context, job int, out *Output) error
}

type numberWorker struct {
	*numbers
	from, to int
}

func (w *numberWorker) Take(_ context.Context, size int) (int, error) {
	w.from, w.to = w.next, min(w.next+size, w.total)
	if w.next = w.to; w.to == w.total {
		return w.to - w.from, io.EOF
	}
	return w.to - w.from, nil
}

func (w *numberWorker) Do(ctx context.Context, out *Output) error {
	for job := w.from; job < w.to; job++ {
		if err := w.do(ctx, job, out); err != nil {
			return err
		}
	}
	return nil
}

func (n *numbers) run(ctx context.Context, w io.Writer, threads, maxBatch int) error {
	return Run(ctx, bufio.NewWriter(w), threads, maxBatch, func(int) (Worker, error) { return &numberWorker{numbers: n}, nil })
}

func lines(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintln(&text, i)
	}
	return text.String()
}

func TestOutputIsInOrderUpToTheFirstError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		total := rapid.IntRange(0, 300).Draw(t, "total")
		firstBad := rapid.IntRange(0, 400).Draw(t, "firstBad")
		jobs := numbers{total: total, do: func(_ context.Context, job int, out *Output) error {
			if job%7 == 0 {
				runtime.Gosched()
			}
			if job >= firstBad {
				return fmt.Errorf("job %d", job)
			}
			out.Text = fmt.Appendln(out.Text, job)
			return out.Spill()
		}}
		var got strings.Builder
		err := jobs.run(context.Background(), &got, rapid.IntRange(1, 9).Draw(t, "threads"), rapid.IntRange(1, 50).Draw(t, "maxBatch"))
		require.Equal(t, lines(min(total, firstBad)), got.String())
		if firstBad < total {
			require.EqualError(t, err, fmt.Sprintf("job %d", firstBad))
		} else {
			require.NoError(t, err)
		}
	})
}

func TestWorkersPassASlowJobAndNothingIsWrittenAfterAGap(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	jobs := numbers{total: 1000, do: func(ctx context.Context, job int, out *Output) error {
		switch job {
		case 5:
			<-ctx.Done()
			return ctx.Err()
		case 900:
			cancel()
		}
		out.Text = fmt.Appendln(out.Text, job)
		return nil
	}}
	var got strings.Builder
	assert.ErrorIs(t, jobs.run(ctx, &got, 2, 1), context.Canceled)
	assert.Equal(t, lines(5), got.String())
}

func TestLargeBatchesWaitUnharmed(t *testing.T) {
	const total = 200
	padding := strings.Repeat(" ", largeText)
	jobs := numbers{total: total, do: func(_ context.Context, job int, out *Output) error {
		for range job % 5 {
			runtime.Gosched()
		}
		out.Text = append(fmt.Appendln(out.Text, job), padding...)
		return nil
	}}
	var got strings.Builder
	require.NoError(t, jobs.run(t.Context(), &got, 8, 2))
	assert.Equal(t, lines(total), strings.ReplaceAll(got.String(), padding, ""))
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestEndlessOutputIsBoundedAndEndsWithTheWriter(t *testing.T) {
	full := errors.New("full")
	piece := make([]byte, 4096)
	var made atomic.Int64
	jobs := numbers{total: 100, do: func(_ context.Context, _ int, out *Output) error {
		for {
			out.Text = append(out.Text, piece...)
			made.Add(int64(len(piece)))
			if err := out.Spill(); err != nil {
				return err
			}
		}
	}}
	written := 0
	err := jobs.run(t.Context(), writerFunc(func(p []byte) (int, error) {
		if written += len(p); written > 10*maxWaiting {
			return 0, full
		}
		runtime.Gosched()
		return len(p), nil
	}), 8, 1)
	assert.ErrorIs(t, err, full)
	assert.LessOrEqual(t, int(made.Load())-written, maxWaiting)
}

func TestAPanicBecomesAnError(t *testing.T) {
	jobs := numbers{total: 100, do: func(context.Context, int, *Output) error { panic("oops") }}
	assert.ErrorContains(t, jobs.run(t.Context(), io.Discard, 4, 8), "internal error: oops")
}
