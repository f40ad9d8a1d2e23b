//go:build !unix

package bench

import (
	"os/exec"
	"time"
)

// runAsGroup runs cmd. This system has no process groups, so only cmd itself can be ended.
func runAsGroup(cmd *exec.Cmd) error { return cmd.Run() }

// cpuTime is 0, as this system counts it too coarsely for a sample.
func cpuTime() time.Duration { return 0 }
