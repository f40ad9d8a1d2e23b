package cli

import (
	"fmt"
	"strings"
	"sync"
	"time"
)

// Progress is how far a command has come.
type Progress struct {
	// Text says what has been done, such as "1,200 puzzles".
	Text string
	// Fraction is the share of the work that is done. While it is above 0, there
	// is a bar and an estimate of the time left.
	Fraction float64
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
		defer r.console.setStatus("")
		const interval = 200 * time.Millisecond // also keeps the line out of short runs
		for start := time.Now(); ; {
			select {
			case <-stop:
				return
			case <-time.After(interval):
				r.console.setStatus(poll().line(time.Since(start), width(r.console.file)))
			}
		}
	}()
	r.hideProgress = sync.OnceFunc(func() {
		close(stop)
		<-stopped
	})
	return r.hideProgress
}

// line draws p in fewer than width columns, so that it never wraps.
func (p Progress) line(elapsed time.Duration, width int) string {
	if p.Text == "" {
		return ""
	}
	text := fmt.Sprintf("%s in %s", Safe(p.Text), elapsed.Round(time.Second))
	if p.Fraction > 0 {
		done := min(p.Fraction, 1)
		length := min(width/4, 30)
		filled := int(done * float64(length))
		text = fmt.Sprintf("%s%s %2d%%  %s, %s left", strings.Repeat("█", filled), strings.Repeat("░", length-filled),
			int(100*done), Safe(p.Text), timeLeft(elapsed, done))
	}
	return fmt.Sprintf("%.*s", width-1, text)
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
