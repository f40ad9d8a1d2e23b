package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/exactcover/internal/atomicfile"
)

// A destination is where results go: a stream, or a temporary file that takes the
// place of its target at the end.
type destination struct {
	name    string
	file    *os.File
	target  string      // the path to replace; empty for a stream
	info    fs.FileInfo // of the target or the stream, if it exists
	written bool
	widened bool
	err     error  // the first failure to write
	onError func() // called on that failure
}

func openOutput(path string, onError func()) (*destination, error) {
	out := &destination{name: path, onError: onError}
	if path == "" || path == "-" {
		out.name, out.file = "standard output", os.Stdout
		out.info, _ = os.Stdout.Stat()
		return out, nil
	}
	if err := out.open(path); err != nil {
		return nil, out.failure(err)
	}
	return out, nil
}

func (d *destination) open(path string) (err error) {
	if d.info, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return d.createBeside(path)
	} else if err != nil {
		return err
	}
	// /dev/stdout may lead to a plain file, which the shell still holds open.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, d.info) {
			d.file = stream
			return nil
		}
	}
	// Renaming would get round a file's write protection, so open it even then.
	if d.file, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil || !d.info.Mode().IsRegular() {
		return err
	}
	d.file.Close()
	return d.createBeside(path)
}

func (d *destination) createBeside(path string) (err error) {
	d.target = followLinks(path)
	mode := fs.FileMode(0o666)
	if d.info != nil {
		mode = d.info.Mode().Perm()
	}
	if d.file, err = atomicfile.Create(d.target, mode); err == nil && d.info != nil {
		_ = d.file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return err
}

func (d *destination) checkApart(inputs []fs.FileInfo) error {
	if slices.ContainsFunc(inputs, func(input fs.FileInfo) bool { return os.SameFile(input, d.info) }) {
		return fmt.Errorf("%s is both an input and the output", d.name)
	}
	return nil
}

// followLinks returns the path that writing to path would create or change.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next // not Join: ".." after a linked folder must stay
		}
		path = next
	}
	return path
}

func (d *destination) Write(p []byte) (int, error) {
	if len(p) > chunkSize && !d.widened {
		widenPipe(d.file)
		d.widened = true
	}
	n, err := d.file.Write(p)
	d.written = d.written || n > 0
	if err != nil && d.err == nil {
		d.err = d.failure(err)
		d.onError()
	}
	return n, d.err
}

// close replaces the target if asked to. Otherwise it returns the path of the
// file that holds the results, if there are any and they are whole.
func (d *destination) close(replace bool) (partial string, err error) {
	if d.target == "" {
		return "", nil
	}
	if replace && d.err == nil {
		// A crash must not leave an empty file in place of an old one.
		if err = atomicfile.Replace(d.target, d.file, d.info != nil); err == nil {
			return "", nil
		}
	} else {
		err = d.file.Close()
	}
	if _, whole := errors.AsType[*os.LinkError](err); !whole && (err != nil || d.err != nil || !d.written) {
		os.Remove(d.file.Name())
		return "", d.failure(err)
	}
	return d.file.Name(), d.failure(err)
}

func (d *destination) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", d.name, withoutPath(err))
}

// withoutPath drops the system call and the path from an error's text.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
