package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/internal/textio"
)

// AddEncodingFlag gives cmd the flag --encoding, which refuses an unknown name.
func AddEncodingFlag(cmd *Command, encoding *string) {
	cmd.Func("encoding", "the input is text in the encoding `NAME`, such as windows-1252", func(name string) error {
		*encoding = name
		return textio.Encoding(name).Validate()
	})
}

// A Source is an input that has been found but not yet opened.
type Source struct {
	// Name is the argument as given, or "stdin", or "argument" for a puzzle on the command line.
	Name string
	// Size is the length in bytes, or -1 for what can be read only once.
	Size int64
	// Keyboard is true if a person is typing it.
	Keyboard bool
	// Set is zero unless it is a built-in set.
	Set  benchdata.Set
	open func() (io.ReadCloser, error) // nil for standard input, unless that is a plain file
}

// Sources finds the inputs that args name: files, "-" or nothing for standard
// input, and, where there is no such file, built-in sets of those kinds or a Sudoku itself.
// It fails before any work is done if one is missing or is the output.
func (r *Run) Sources(args []string, kinds ...benchdata.Kind) ([]Source, error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	sources := make([]Source, len(args))
	for i, arg := range args {
		if arg == "-" && slices.Contains(args[:i], arg) {
			return nil, errors.New("standard input can be read only once")
		}
		source, info, err := findSource(arg, kinds)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", source.Name, withoutPath(err))
		}
		source.Size = -1
		if info != nil && info.Mode().IsRegular() {
			source.Size = info.Size()
			r.inputs = append(r.inputs, info)
		}
		sources[i] = source
	}
	return sources, r.output.checkApart(r.inputs)
}

func findSource(arg string, kinds []benchdata.Kind) (Source, fs.FileInfo, error) {
	if arg == "-" {
		return findStdin()
	}
	source := Source{Name: arg, open: func() (io.ReadCloser, error) { return os.Open(arg) }}
	info, err := os.Stat(arg)
	if err != nil && slices.Contains(kinds, benchdata.Sudoku) && looksLikePuzzle(arg) {
		source.Name, source.open = "argument", func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(arg)), nil }
		return source, nil, nil
	} else if err == nil && info.IsDir() {
		err = errors.New("it is a folder")
	} else if !errors.Is(err, fs.ErrNotExist) {
		return source, info, err
	}
	var names []string
	for _, set := range benchdata.Sets() {
		if !slices.Contains(kinds, set.Kind) {
			continue
		}
		if set.Name == arg {
			source.Set = set
			source.open = func() (io.ReadCloser, error) { return set.Open() }
			info, err = fs.Stat(benchdata.FS(), set.File)
			return source, info, err
		}
		names = append(names, set.Name)
	}
	if len(names) > 0 && !strings.ContainsAny(arg, `./\`) {
		err = fmt.Errorf("%w; the built-in sets are %s", withoutPath(err), strings.Join(names, ", "))
	}
	return source, nil, err
}

func looksLikePuzzle(arg string) bool {
	isVariant := slices.ContainsFunc([]string{"://", "N4Ig", "~R"}, func(mark string) bool { return strings.Contains(arg, mark) })
	isGrid := len(arg) == 4*4 || len(arg) == 6*6 || len(arg) >= 8*8 // a name such as 2024-01-02_12-30-00 is not
	return isVariant || isGrid && strings.Trim(arg, "0123456789._") == ""
}

func findStdin() (Source, fs.FileInfo, error) {
	source := Source{Name: "stdin", Keyboard: isTerminal(os.Stdin)}
	info, err := os.Stdin.Stat()
	if err == nil && info.Mode().IsRegular() {
		// Like any other file, it can be opened twice.
		var start int64
		start, err = os.Stdin.Seek(0, io.SeekCurrent)
		source.open = func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(os.Stdin, start, math.MaxInt64)), nil
		}
	}
	return source, info, err
}

// ReadOne gives read the one input that args name, or standard input. It may be a built-in set of that kind.
func ReadOne[T any](ctx context.Context, r *Run, args []string, kind benchdata.Kind, read func(r io.Reader, name string) (T, error)) (none T, _ error) {
	sources, err := r.Sources(args, kind)
	if err != nil {
		return none, err
	}
	file, err := sources[0].Open(ctx)
	if err != nil {
		return none, err
	}
	defer file.Close()
	return read(file, sources[0].Name)
}

// Open starts reading. Once ctx ends, reads fail with its error, even one that
// is waiting for a pipe or a keyboard.
func (s Source) Open(ctx context.Context) (io.ReadCloser, error) {
	if s.open == nil {
		return openStdin(ctx), nil
	}
	if s.Size < 0 {
		return startPump(ctx, s.open), nil
	}
	file, err := s.open()
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", s.Name, withoutPath(err))
	}
	read := func(p []byte, _ time.Duration) (int, error) { return file.Read(p) }
	return &patientReader{ctx: ctx, readWithin: read, close: file.Close}, nil
}
