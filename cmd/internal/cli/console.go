package cli

import (
	"os"
	"sync"
)

// A console is standard error, with a status line that stays below whatever is
// written. Results that go to the same terminal pass through it, unbuffered.
type console struct {
	file *os.File

	mu      sync.Mutex
	status  string
	midLine bool // the last line is unfinished, so the status is not drawn
}

const eraseLine = "\r\x1b[K"

func (c *console) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	defer c.draw()
	c.midLine = p[len(p)-1] != '\n'
	return c.file.Write(p)
}

func (c *console) setStatus(status string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	c.status = status
	c.draw()
}

func (c *console) erase() {
	if c.status != "" && !c.midLine {
		c.file.WriteString(eraseLine)
	}
}

func (c *console) draw() {
	if c.status != "" && !c.midLine {
		c.file.WriteString(c.status)
	}
}
