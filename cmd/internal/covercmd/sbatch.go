package covercmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"example.com/exactcover/cmd/internal/cli"
)

const (
	jobScript      = "job.sbatch"
	slurmArraySize = 1001 // Slurm's default MaxArraySize
)

const jobScriptText = `#!/bin/sh
# Counts one shard in each task. Submit it with sbatch, adding the flags that your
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

exec "${DLX_PROGRAM:-$program}" cover run --threads "${SLURM_CPUS_PER_TASK:-1}" \
	--shard "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}" "$@" -- "${DLX_PLAN:-$plan}"
`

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
	program, err := os.Executable()
	if err != nil {
		program = "dlx"
	}
	// Slurm has its own rules for quotes, "%" and "\" in a directive, so an
	// awkward path stays out of them, and the logs go where sbatch is run.
	logs := ""
	if cli.ShellWord(dir) == dir {
		logs = "#SBATCH --output=" + filepath.Join(dir, "slurm-%a.log") + "\n"
	}
	file, err := os.OpenFile(filepath.Join(dir, jobScript), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, jobScriptText, shards-1, logs, cli.ShellWord(dir), cli.ShellWord(program))
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(file.Name())
	}
	return err
}
