//go:build unix

package bench

import (
	"os/exec"
	"syscall"
)

// runAsGroup runs cmd, and ends whatever it started along with it.
func runAsGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer cmd.Cancel()
	return cmd.Wait()
}
