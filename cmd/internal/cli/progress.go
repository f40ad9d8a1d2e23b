package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"example.com/exactcover/dlx"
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
		return fmt.Sprintf("%2d%%  %s, %s left", int(100*done), Safe(p.Text), describeWait(dlx.TimeLeft(elapsed, done)))
	}
	return fmt.Sprintf("%s in %s", Safe(p.Text), elapsed.Round(time.Second))
}

func describeWait(left time.Duration) string {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	switch {
	case left < 2*day:
		return (left + time.Second).Truncate(time.Second).String()
	case left < 2*year:
		return fmt.Sprintf("%d days", left/day)
	case left < 100*year:
		return fmt.Sprintf("%d years", left/year)
	}
	return "over 100 years"
}
