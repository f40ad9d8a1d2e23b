//go:build !linux

package cli

import (
	"context"
	"io"
	"os"
)

func widenPipe(*os.File) {}

func openStdin(ctx context.Context) io.ReadCloser {
	return startPump(ctx, func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil })
}
