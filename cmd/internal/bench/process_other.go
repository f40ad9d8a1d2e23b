//go:build !unix

package bench

import "os/exec"

// runAsGroup runs cmd. This system has no process groups, so only cmd itself can be ended.
func runAsGroup(cmd *exec.Cmd) error { return cmd.Run() }
