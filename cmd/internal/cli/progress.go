package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// Progress is how far a command has come.
type Progress struct {
	// Text says what has been done, such as "1,200 puzzles".
	Text string
	// Fraction is the share of the work that is done. While it is above 0, there
	// is a bar and an estimate of the time left.
	Fraction float64
	// Began is when the work that Fraction measures began, if that is after the
	// line was first shown.
	Began time.Time
}

// ShowProgress keeps a progress line on standard error, if that is a terminal,
// until hide is called or the command returns. It calls poll a few times a
// second from another goroutine, and draws nothing while the Text is empty.
func (r *Run) ShowProgress(poll func() Progress) (hide func()) {
	r.hideProgress()
	if !understandsEscapes(r.console.file) {
		return func() {}
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		r.console.follow(poll, stop)
	}()
	r.hideProgress = sync.OnceFunc(func() {
		close(stop)
		<-stopped
	})
	return r.hideProgress
}

// follow draws the progress from when there is some until stop is closed.
func (c *console) follow(poll func() Progress, stop <-chan struct{}) {
	const interval = 200 * time.Millisecond // also keeps the line out of short runs
	start := time.Now()
	var bars *mpb.Progress
	for bars == nil {
		select {
		case <-stop:
			return
		case <-time.After(interval):
			if poll().Text != "" {
				bars = c.showBars()
			}
		}
	}
	bar := addBar(bars, start, poll)
	<-stop
	c.hideBar(bar)
}

func addBar(bars *mpb.Progress, start time.Time, poll func() Progress) *mpb.Bar {
	const steps, width = 1000, 24
	style := mpb.BarStyle().Lbound("").Filler("█").Tip("█").Padding("░").Rbound("").Build()
	var now Progress // mpb draws the text first, and on one goroutine
	text := decor.Any(func(decor.Statistics) string {
		if now = poll(); now.Began.IsZero() {
			now.Began = start
		}
		return now.describe(time.Since(now.Began))
	})
	bar, _ := bars.Add(0, mpb.BarFillerFunc(func(w io.Writer, s decor.Statistics) error {
		if now.Fraction <= 0 {
			return nil
		}
		s.Total, s.Current = steps, int64(steps*min(now.Fraction, 1))
		return style.Fill(w, s)
	}), mpb.BarWidth(width), mpb.AppendDecorators(text))
	return bar
}

func (p Progress) describe(elapsed time.Duration) string {
	switch done := min(p.Fraction, 1); {
	case p.Text == "":
		return ""
	case done > 0:
		return fmt.Sprintf("%2d%%  %s, %s left", int(100*done), Safe(p.Text), timeLeft(elapsed, done))
	}
	return fmt.Sprintf("%s in %s", Safe(p.Text), elapsed.Round(time.Second))
}

func timeLeft(elapsed time.Duration, done float64) string {
	const day = 24 * 60 * 60
	switch seconds := elapsed.Seconds() * (1 - done) / done; {
	case seconds < 2*day:
		return (time.Duration(seconds+1) * time.Second).String()
	case seconds < 730*day:
		return fmt.Sprintf("%.0f days", seconds/day)
	default:
		return fmt.Sprintf("%.3g years", seconds/(365*day))
	}
}
