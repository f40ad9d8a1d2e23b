//go:build !js

package cli

import (
	"os"
	"os/signal"
	"syscall"
)

func catchClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
