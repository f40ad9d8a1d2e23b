// Package atomicfile replaces a file in one step, for every writer of the module.
package atomicfile

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Create makes a temporary file beside target, to be written and given to [Replace].
func Create(target string, mode fs.FileMode) (*os.File, error) {
	dir, base := filepath.Split(target)
	// The name is cut, so that the suffix fits within the system's limit.
	temporary := fmt.Sprintf("%s%.50s.%08x.partial", dir, base, rand.Uint32())
	return os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// Replace closes file and gives it the name target, which whenever the process
// dies holds either all of file or what it held before. With sync that is also
// true if the machine dies, and on NFS, where a failed write may show only then.
// If the error is an [*os.LinkError], file is whole, and still has its own name.
func Replace(target string, file *os.File, sync bool) (err error) {
	if sync {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		return err
	}
	// Windows refuses while another process has target open, so this tries for a while.
	return robustio.Rename(file.Name(), target)
}
