package shard

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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

// replaceFile makes path hold either data or what it held before, whenever the
// process or the machine dies. That is true on NFS too, where renaming within a
// folder is atomic and a failed write may show only on Sync or Close.
func replaceFile(path string, data []byte) error {
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_, err = file.Write(data)
		if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
			err = os.Rename(temporary, path)
		}
	}
	if err == nil {
		return nil
	}
	os.Remove(temporary)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the temporary name would only confuse
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
