package covercmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/dlx/shard"
)

const (
	jobScript = "job.sbatch"
	// maxTasks is Slurm's default MaxArraySize, which every index must be below.
	// With more shards, task t counts shards t, t+maxTasks, and so on.
	maxTasks = 1001
)

const jobScriptText = `#!/bin/sh
# Counts the shards of a plan. Submit it with sbatch, adding the flags that your
# site wants, such as --time, --partition or --cpus-per-task. A task that is
# stopped resumes when it is submitted again; "dlx cover merge" says which to submit.
# Arguments after this script's name go to "dlx cover run".
#SBATCH --job-name=dlx
#SBATCH --array=0-%d
#SBATCH --requeue
#SBATCH --open-mode=append
%s
# Set DLX_PLAN or DLX_PROGRAM if the nodes have them elsewhere.
plan=%s
program=%s

# Slurm sets the first only with --cpus-per-task, and the second with --exclusive too.
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}

exec "${DLX_PROGRAM:-$program}" cover run --threads "$threads"%s \
	--shard "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}" "$@" -- "${DLX_PLAN:-$plan}"
`

var strideFlag = " --stride " + strconv.Itoa(maxTasks)

func checkNoJobScript(dir string) error {
	path := filepath.Join(dir, jobScript)
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s: %w: a new plan needs a folder of its own", path, os.ErrExist)
	}
	return nil
}

func writeJobScript(dir string, shards int) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	program, err := lastingProgram(dir)
	if err != nil {
		return err
	}
	stride := ""
	if shards > maxTasks {
		stride = strideFlag
	}
	// Slurm has its own rules for quotes, "%" and "\" in a directive, so an
	// awkward path stays out of them, and the logs go where sbatch is run.
	logs := ""
	if cli.ShellWord(dir) == dir {
		logs = "#SBATCH --output=" + filepath.Join(dir, "slurm-%a.log") + "\n"
	}
	return createExecutable(filepath.Join(dir, jobScript),
		fmt.Appendf(nil, jobScriptText, min(shards, maxTasks)-1, logs, cli.ShellWord(dir), cli.ShellWord(program), stride))
}

// createExecutable never replaces a file.
func createExecutable(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// lastingProgram returns a path to this program that will still lead there when
// the job starts. "go run" builds in a folder that Go clears, so the plan gets a copy.
func lastingProgram(dir string) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "dlx", nil
	}
	if cache := os.Getenv("GOCACHE"); !strings.Contains(program, "go-build") && (cache == "" || !strings.HasPrefix(program, cache)) {
		return program, nil
	}
	code, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	program = filepath.Join(dir, filepath.Base(program))
	return program, createExecutable(program, code)
}

// tasksFor returns the --array that runs the missing shards, if the plan's script
// gives a task several, and otherwise "".
func tasksFor(dir string, missing []shard.ID) string {
	if script, _ := os.ReadFile(filepath.Join(dir, jobScript)); !strings.Contains(string(script), strideFlag) {
		return ""
	}
	var tasks []shard.ID
	for _, s := range missing {
		tasks = append(tasks, s%maxTasks)
	}
	slices.Sort(tasks)
	return (&shard.IncompleteError{Missing: slices.Compact(tasks)}).Array()
}
