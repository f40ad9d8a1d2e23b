package cli

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPumpLosesNothing(t *testing.T) {
	text := make([]byte, 3*chunksAhead*chunkSize+7)
	rand.NewChaCha8([32]byte{}).Read(text)
	s := startPump(t.Context(), func() (io.ReadCloser, error) { return io.NopCloser(iotest.HalfReader(bytes.NewReader(text))), nil })
	got, err := io.ReadAll(s)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(text, got))
}

func TestAPumpGivesWhatItHasAndStopsWaitingWithItsContext(t *testing.T) {
	in, out := io.Pipe()
	defer out.Close()
	ctx, cancel := context.WithCancel(t.Context())
	s := startPump(ctx, func() (io.ReadCloser, error) { return in, nil })
	io.WriteString(out, "one\n")
	buffer := make([]byte, 100)
	n, err := s.Read(buffer)
	require.NoError(t, err)
	assert.Equal(t, "one\n", string(buffer[:n]))
	go cancel()
	_, err = s.Read(buffer)
	assert.ErrorIs(t, err, context.Canceled)
}
