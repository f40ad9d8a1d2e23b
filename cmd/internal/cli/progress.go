package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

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

// ShowProgress keeps a progress line on standard error, if that is a terminal, until it is hidden or the
// command returns. It calls poll, if not nil, a few times a second from another goroutine. An empty Text is not drawn.
func (r *Run) ShowProgress(poll func() Progress) {
	const interval = 200 * time.Millisecond // also keeps the line out of short runs
	if r.HideProgress(); !understandsEscapes(r.console.file) {
		return
	}
	start, stop := time.Now(), make(chan struct{})
	r.stopProgress = stop
	go func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(interval):
				now := cmp.Or(r.progress.Load(), new(Progress))
				if now.Text == "" && poll != nil {
					now = new(poll())
				}
				r.console.show(now.bar() + now.describe(time.Since(cmp.Or(now.Began, start))))
			}
		}
	}()
}

// SetProgress has the line show p, unless that is zero, in place of what a poll says. Any goroutine may call it.
func (r *Run) SetProgress(p Progress) { r.progress.Store(&p) }

// HideProgress ends the progress line, if there is one.
func (r *Run) HideProgress() {
	if r.stopProgress != nil {
		r.stopProgress <- struct{}{}
		r.stopProgress = nil
		r.console.show("")
	}
}

// A console is standard error. Whatever is written goes above its progress line,
// results for the same terminal included.
type console struct {
	file *os.File

	mu      sync.Mutex
	line    string // of progress
	midLine bool   // the file's last line is unfinished, so the progress line must wait
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	defer c.draw()
	if len(p) > 0 {
		c.midLine = p[len(p)-1] != '\n'
	}
	return c.file.Write(p)
}

func (c *console) show(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if line == "" {
		c.erase()
	}
	c.line = line
	c.draw()
}

func (c *console) erase() {
	if c.line != "" && !c.midLine {
		c.file.WriteString("\r\x1b[K")
	}
}

// draw turns wrapping off, as only one line of the screen can be erased.
func (c *console) draw() {
	if c.line != "" && !c.midLine {
		c.file.WriteString("\r\x1b[?7l" + c.line + "\x1b[K\x1b[?7h")
	}
}

func (p Progress) bar() string {
	const width = 24
	if p.Text == "" || !(p.Fraction > 0) {
		return ""
	}
	done := int(width * min(p.Fraction, 1))
	return strings.Repeat("█", done) + strings.Repeat("░", width-done) + " "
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
