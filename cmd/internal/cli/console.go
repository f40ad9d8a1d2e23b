package cli

import (
	"bytes"
	"os"
	"sync"

	"github.com/vbauerster/mpb/v8"
)

// A console is standard error. While it shows a bar, whatever is written goes
// above that, results for the same terminal included.
type console struct {
	file *os.File

	mu       sync.Mutex
	bars     *mpb.Progress // nil while none is shown
	midLine  bool          // the file's last line is unfinished
	withheld []byte        // an unfinished line, which the bar would overwrite
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(p) == 0 {
		return 0, nil
	}
	if c.bars == nil {
		c.midLine = p[len(p)-1] != '\n'
		return c.file.Write(p)
	}
	end := bytes.LastIndexByte(p, '\n') + 1
	if end > 0 {
		if _, err := c.bars.Write(append(c.withheld, p[:end]...)); err != nil {
			return 0, err
		}
		c.withheld = c.withheld[:0]
	}
	c.withheld = append(c.withheld, p[end:]...)
	return len(p), nil
}

// showBars returns nil if a line is in the way.
func (c *console) showBars(options ...mpb.ContainerOption) *mpb.Progress {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.midLine {
		c.bars = mpb.New(append(options, mpb.WithOutput(c.file))...)
	}
	return c.bars
}

// hideBar takes the bar off the screen, and writes what was held back for it.
func (c *console) hideBar(bar *mpb.Bar) {
	c.mu.Lock()
	defer c.mu.Unlock()
	bar.Abort(true)
	c.bars.Wait()
	c.file.Write(c.withheld)
	c.bars, c.midLine, c.withheld = nil, len(c.withheld) > 0, nil
}
