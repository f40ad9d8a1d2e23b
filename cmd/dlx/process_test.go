//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	puzzle   = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9\n"
	solution = "987654321246173985351928746128537694634892157795461832519286473472319568863745219\n"
)

var emptyGrid = strings.Repeat(".", 81) + "\n"

// slowestCount takes even the backend bands many seconds.
const slowestCount = "1.........2.........3.........4.........5...................6.........7..........\n"

// A process is a running dlx with pipes on both ends.
type process struct {
	*exec.Cmd
	in     io.WriteCloser
	pipe   io.Closer
	out    *bufio.Reader
	errors strings.Builder
}

func start(t *testing.T, args ...string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only for a hang
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, "dlx", args...)}
	p.Env, p.Stderr = append(os.Environ(), "GORACE=atexit_sleep_ms=0"), &p.errors
	var err error
	p.in, err = p.StdinPipe()
	require.NoError(t, err)
	out, err := p.StdoutPipe()
	require.NoError(t, err)
	p.pipe, p.out = out, bufio.NewReader(out)
	require.NoError(t, p.Start())
	return p
}

func (p *process) ask(t *testing.T, question string) string {
	_, err := io.WriteString(p.in, question)
	require.NoError(t, err)
	answer, err := p.out.ReadString('\n')
	require.NoError(t, err)
	return answer
}

func (p *process) status() int {
	_ = p.Wait() // the status says it all
	return p.ProcessState.ExitCode()
}

func TestEachAnswerComesBeforeTheNextPuzzleAndCtrlCEndsTheWait(t *testing.T) {
	for _, threads := range []string{"1", "3"} {
		p := start(t, "sudoku", "solve", "--threads", threads)
		for range 4 {
			require.Equal(t, solution, p.ask(t, puzzle))
		}
		require.NoError(t, p.Process.Signal(os.Interrupt))
		assert.Equal(t, 130, p.status())
		assert.Contains(t, p.errors.String(), "4 solved")
	}
}

func TestCtrlCEndsEveryBackendAndKeepsFinishedResults(t *testing.T) {
	for _, backend := range availableBackends() {
		p := start(t, "sudoku", "count", "--limit", "0", "--threads", "2", "--backend", string(backend))
		assert.Equal(t, "0\n", p.ask(t, "11"+puzzle[2:]+"22"+puzzle[2:]+slowestCount+"33"+puzzle[2:]))
		require.NoError(t, p.Process.Signal(os.Interrupt))
		rest, err := io.ReadAll(p.out)
		require.NoError(t, err)
		assert.Equal(t, "0\n", string(rest), "%s: nothing may follow the unfinished puzzle", backend)
		assert.Equal(t, 130, p.status(), backend)
	}
}

func TestAClosedPipeEndsAnEndlessListQuietly(t *testing.T) {
	p := start(t, "sudoku", "solve", "--all")
	assert.Regexp(t, `^1\t\d{81}\n$`, p.ask(t, emptyGrid+emptyGrid+emptyGrid))
	require.NoError(t, p.pipe.Close())
	assert.Equal(t, 0, p.status())
	assert.Empty(t, p.errors.String())
}

func TestCtrlCEndsTheWritingOfAModel(t *testing.T) {
	const queens = 300
	p := start(t, "cover", "model", "queens", strconv.Itoa(queens))
	_, err := p.out.ReadString('\n')
	require.NoError(t, err)
	require.NoError(t, p.Process.Signal(os.Interrupt))
	lines := 0
	for ; err == nil; lines++ {
		if _, err = p.out.ReadString('\n'); lines%1000 == 0 {
			time.Sleep(100 * time.Millisecond) // a slow reader, so that the signal arrives first
		}
		if lines == queens*queens/2 {
			require.Fail(t, "the model is still being written")
		}
	}
	assert.Equal(t, 130, p.status())
}
