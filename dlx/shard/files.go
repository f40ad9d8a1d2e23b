package shard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/exactcover/internal/atomicfile"
)

// The names in a plan's folder.
const (
	planFile    = "plan.txt"
	problemFile = "problem.dlx"
	resultsDir  = "results"
)

func (p *Plan) resultPath(s ID) string     { return p.shardPath(s, "result") }
func (p *Plan) checkpointPath(s ID) string { return p.shardPath(s, "checkpoint") }

func (p *Plan) shardPath(s ID, extension string) string {
	return filepath.Join(p.dir, resultsDir, fmt.Sprintf("%d.%s", s, extension))
}

// replaceFile makes path hold either data or what it held before. It makes the
// folder if need be, since git and some archivers drop one that is empty.
func replaceFile(path string, data []byte) error {
	os.Mkdir(filepath.Dir(path), 0o777) // any failure that matters shows next
	file, err := atomicfile.Create(path, 0o666)
	if err == nil {
		if _, err = file.Write(data); err == nil {
			err = atomicfile.Replace(path, file, true)
		}
		if err == nil {
			return nil
		}
		file.Close()
		os.Remove(file.Name())
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the temporary name would only confuse
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
