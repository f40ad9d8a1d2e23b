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

// An output is where results go: a stream, or a temporary file that takes the
// place of its target at the end.
type output struct {
	name    string
	file    *os.File
	target  string      // the path to replace; empty for a stream
	info    fs.FileInfo // of the target or the stream, if it exists
	written bool
	widened bool
	err     error  // the first failure to write
	onError func() // called on that failure
}

func openOutput(path string, onError func()) (*output, error) {
	out := &output{name: path, onError: onError}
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

func (o *output) open(path string) (err error) {
	if o.info, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return o.createBeside(path)
	} else if err != nil {
		return err
	}
	// /dev/stdout may lead to a plain file, which the shell still holds open.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, o.info) {
			o.file = stream
			return nil
		}
	}
	// Renaming would get round a file's write protection, so open it even then.
	if o.file, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil || !o.info.Mode().IsRegular() {
		return err
	}
	o.file.Close()
	return o.createBeside(path)
}

func (o *output) createBeside(path string) (err error) {
	o.target = followLinks(path)
	mode := fs.FileMode(0o666)
	if o.info != nil {
		mode = o.info.Mode().Perm()
	}
	if o.file, err = atomicfile.Create(o.target, mode); err == nil && o.info != nil {
		_ = o.file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return err
}

func (o *output) checkApart(inputs []fs.FileInfo) error {
	if slices.ContainsFunc(inputs, func(input fs.FileInfo) bool { return os.SameFile(input, o.info) }) {
		return fmt.Errorf("%s is both an input and the output", o.name)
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

func (o *output) Write(p []byte) (int, error) {
	if len(p) > chunkSize && !o.widened {
		widenPipe(o.file)
		o.widened = true
	}
	n, err := o.file.Write(p)
	o.written = o.written || n > 0
	if err != nil && o.err == nil {
		o.err = o.failure(err)
		o.onError()
	}
	return n, o.err
}

// close replaces the target if asked to. Otherwise it returns the path of the
// file that holds the results, if there are any and they are whole.
func (o *output) close(replace bool) (partial string, err error) {
	if o.target == "" {
		return "", nil
	}
	if replace && o.err == nil {
		// A crash must not leave an empty file in place of an old one.
		if err = atomicfile.Replace(o.target, o.file, o.info != nil); err == nil {
			return "", nil
		}
	} else {
		err = o.file.Close()
	}
	if _, whole := errors.AsType[*os.LinkError](err); !whole && (err != nil || o.err != nil || !o.written) {
		os.Remove(o.file.Name())
		return "", o.failure(err)
	}
	return o.file.Name(), o.failure(err)
}

func (o *output) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", o.name, withoutPath(err))
}

// withoutPath drops the system call and the path from an error's text.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
