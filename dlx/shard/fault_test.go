package shard

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/dlx/internal/enginetest"
)

const queens8 = "92"

func queensPlan(t *testing.T, shards int) *Plan {
	return create(t, enginetest.Queens(8), Settings{Shards: shards, Prefixes: 20})
}

// resealed edits a record as only someone who knows the format would.
func resealed(record []byte, edit func(lines [][]byte) [][]byte) []byte {
	lines := bytes.SplitAfter(record, []byte("\n"))
	sealed, _ := seal(bytes.Join(edit(lines[:len(lines)-2]), nil))
	return sealed
}

func TestEveryCutAndEveryEditOfAFileIsRefused(t *testing.T) {
	plan := create(t, enginetest.Queens(4), Settings{Shards: 2, Prefixes: 4})
	require.Equal(t, "2", finish(t, plan, RunSettings{}))
	for _, path := range []string{plan.resultPath(1), filepath.Join(plan.dir, planFile), filepath.Join(plan.dir, problemFile)} {
		whole := contentOf(t, path)
		for i := range whole {
			edited := bytes.Clone(whole)
			edited[i] ^= 1
			for _, data := range [][]byte{whole[:i], edited} {
				require.NoError(t, os.Remove(path))
				require.NoError(t, os.WriteFile(path, data, 0o666))
				reopened, err := Open(plan.dir)
				if err == nil {
					_, err = reopened.Merge()
				}
				require.ErrorIs(t, err, ErrDamaged, "%s", data)
			}
		}
		require.NoError(t, os.WriteFile(path, whole, 0o666))
	}
}

func TestUnsoundResultsAreRefusedThenCountedAgain(t *testing.T) {
	plan, other := queensPlan(t, 2), queensPlan(t, 3)
	finish(t, plan, RunSettings{})
	finish(t, other, RunSettings{})
	own, sibling := contentOf(t, plan.resultPath(1)), contentOf(t, plan.resultPath(0))
	siblingsPrefix := bytes.SplitAfter(sibling, []byte("\n"))[3]
	for want, data := range map[string][]byte{
		"belongs to shard 0":      sibling,
		"belongs to another plan": contentOf(t, other.resultPath(1)),
		"does not match":          bytes.Repeat(own, 2),
		"cut short":               nil,
		"of the shard's":          resealed(own, func(lines [][]byte) [][]byte { return lines[:len(lines)-1] }),
		"listed twice":            resealed(own, func(lines [][]byte) [][]byte { return append(lines, lines[3]) }),
		"not of this shard":       resealed(own, func(lines [][]byte) [][]byte { return append(lines[:len(lines)-1], siblingsPrefix) }),
	} {
		require.NoError(t, os.WriteFile(plan.resultPath(1), data, 0o666))
		total, err := plan.Merge()
		incomplete, ok := errors.AsType[*IncompleteError](err)
		require.True(t, ok, want)
		assert.Zero(t, total)
		assert.Equal(t, "1", incomplete.Array())
		assert.ErrorContains(t, errors.Join(incomplete.Faults...), want)

		assert.Equal(t, queens8, finish(t, plan, RunSettings{}))
		assert.Equal(t, string(data), string(contentOf(t, plan.resultPath(1)+".bad")), "the file is kept")
	}
}

func TestUnsoundCheckpointsAreNotTrusted(t *testing.T) {
	plan, other := queensPlan(t, 2), queensPlan(t, 3)
	finish(t, other, RunSettings{})
	require.NoError(t, os.Rename(other.resultPath(0), plan.checkpointPath(0)))
	require.NoError(t, os.WriteFile(plan.checkpointPath(1), []byte("dlx-result 1\n"), 0o666))
	var faults []error
	assert.Equal(t, queens8, finish(t, plan, RunSettings{OnFault: func(fault error) { faults = append(faults, fault) }}))
	require.Len(t, faults, 2)
	assert.ErrorIs(t, faults[0], ErrForeign)
	assert.ErrorIs(t, faults[1], ErrDamaged)
}

func TestResealedPlanWithAGapHasNoTotal(t *testing.T) {
	plan := queensPlan(t, 2)
	problemText := contentOf(t, filepath.Join(plan.dir, problemFile))
	require.NoError(t, os.WriteFile(filepath.Join(plan.dir, planFile), formatPlan(problemText, 2, plan.parts[1:]), 0o666))
	plan, err := Open(plan.dir)
	require.NoError(t, err)
	require.NoError(t, plan.Run(t.Context(), RunSettings{}, 0, 1))
	_, err = plan.Merge()
	assert.ErrorContains(t, err, "no partition")
}

func TestNewerFormatsAreLeftAlone(t *testing.T) {
	plan := queensPlan(t, 1)
	require.NoError(t, os.WriteFile(plan.resultPath(0), []byte("dlx-result 2\n"), 0o666))
	assert.ErrorContains(t, plan.Run(t.Context(), RunSettings{}, 0), "newer release")
	assert.FileExists(t, plan.resultPath(0))
	require.NoError(t, os.WriteFile(filepath.Join(plan.dir, planFile), []byte("dlx-plan 2\n"), 0o666))
	_, err := Open(plan.dir)
	assert.ErrorContains(t, err, "format version 2")
}

// fullAfter returns a way to write files on a disk that fills up after n of them.
func fullAfter(n int) func(string, []byte) error {
	return func(path string, data []byte) error {
		if n--; n < 0 {
			return syscall.ENOSPC
		}
		return replaceFile(path, data)
	}
}

func TestFullDisk(t *testing.T) {
	for room := range 2 {
		dir := t.TempDir()
		assert.ErrorIs(t, save(dir, []byte("problem"), []byte("plan"), fullAfter(room)), syscall.ENOSPC)
		assert.NoError(t, checkVacant(dir), "the folder can be used again")
	}
	for room := range 3 {
		plan := queensPlan(t, 3)
		plan.write = fullAfter(room)
		assert.ErrorIs(t, plan.Run(t.Context(), RunSettings{CheckpointEvery: time.Hour}, 0, 1, 2), syscall.ENOSPC)
		_, err := plan.Merge()
		assert.ErrorContains(t, err, "missing")
		plan.write = replaceFile
		assert.Equal(t, queens8, finish(t, plan, RunSettings{}))
	}
}

func TestFailedCheckpointEndsTheRun(t *testing.T) {
	// The first prefix is over at once, and the second would take for ever.
	plan := &Plan{
		dir: t.TempDir(), problem: enginetest.Queens(30), write: fullAfter(0),
		parts: []part{{decisions: "+0 +1"}, {decisions: "-0"}}, shards: [][]int{{0, 1}},
	}
	assert.ErrorIs(t, plan.Run(t.Context(), RunSettings{CheckpointEvery: time.Millisecond}, 0), syscall.ENOSPC)
}

func TestCancelledRunRepeatsNoPrefix(t *testing.T) {
	plan, counted := queensPlan(t, 2), 0
	for len(plan.Unfinished()) > 0 {
		ctx, cancel := context.WithCancel(t.Context())
		err := plan.Run(ctx, RunSettings{OnPrefix: func(_ float64, resumed bool) {
			if !resumed {
				counted++
				cancel()
			}
		}}, 0, 1)
		cancel()
		require.True(t, err == nil || errors.Is(err, context.Canceled), err)
		require.LessOrEqual(t, counted, plan.NumPrefixes())
	}
	assert.Equal(t, plan.NumPrefixes(), counted)
	assert.Equal(t, queens8, finish(t, plan, RunSettings{}))
}

// slowly makes a run spend its time between checkpoints and in writing them.
func slowly() RunSettings {
	return RunSettings{CheckpointEvery: time.Microsecond, OnPrefix: func(_ float64, resumed bool) {
		if !resumed {
			time.Sleep(2 * time.Millisecond)
		}
	}}
}

func TestSimultaneousRunsAreHarmless(t *testing.T) {
	plan := queensPlan(t, 2)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			settings := slowly()
			settings.OnFault = func(fault error) { t.Error(fault) }
			assert.NoError(t, plan.Run(t.Context(), settings, 0, 1))
		})
	}
	runs.Wait()
	assert.Empty(t, plan.Unfinished())
	assert.Equal(t, queens8, finish(t, plan, RunSettings{}))
}

func TestKilledRunsResume(t *testing.T) {
	const victimOf = "DLX_TEST_VICTIM_OF"
	if dir := os.Getenv(victimOf); dir != "" {
		plan, err := Open(dir)
		require.NoError(t, err)
		os.Stdout.WriteString("running")
		finish(t, plan, slowly())
		return
	}
	plan, random := create(t, enginetest.Queens(8), Settings{Shards: 3, Prefixes: 100}), rand.New(rand.NewPCG(1, 2))
	for kills := 0; kills < 15 && len(plan.Unfinished()) > 0; kills++ {
		victim := exec.Command(os.Args[0], "-test.run=^TestKilledRunsResume$")
		victim.Env = append(os.Environ(), victimOf+"="+plan.dir)
		output, err := victim.StdoutPipe()
		require.NoError(t, err)
		if err := victim.Start(); errors.Is(err, syscall.ENOEXEC) {
			t.Skip("an emulated test cannot run itself")
		} else {
			require.NoError(t, err)
		}
		output.Read(make([]byte, 1))
		time.Sleep(time.Duration(random.Int64N(int64(30 * time.Millisecond))))
		victim.Process.Kill()
		victim.Wait()

		if total, err := plan.Merge(); err == nil {
			require.Equal(t, queens8, total.Count.String())
		}
	}
	assert.Equal(t, queens8, finish(t, plan, RunSettings{OnFault: func(fault error) { t.Error("a kill left a bad file:", fault) }}))
}
