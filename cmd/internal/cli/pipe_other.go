//go:build !linux

package cli

import (
	"context"
	"io"
	"os"
)

func widenPipe(*os.File) {}

func streamStdin(ctx context.Context) io.ReadCloser {
	return startStream(ctx, func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil })
}
