package bench

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/exactcover/cover"
)

// A problemFile holds a problem in the text format.
type problemFile struct {
	*Problem
	path string
	size int64
}

// Programs returns a contender for each program, all on one file that it writes in dir.
func (p *Problem) Programs(dir string, programs []Program) ([]*Contender, error) {
	// Short names suit programs with fixed limits.
	var text bytes.Buffer
	if err := cover.Write(&text, p.Problem.Renamed()); err != nil {
		return nil, err
	}
	file := &problemFile{Problem: p, path: filepath.Join(dir, "problem.dlx"), size: int64(text.Len())}
	contenders := make([]*Contender, len(programs))
	for i, program := range programs {
		contenders[i] = newProcess(p.job(), p.Name, program, file)
	}
	return contenders, os.WriteFile(file.path, text.Bytes(), 0o600)
}

func (f *problemFile) describe() (string, int64, int) { return f.path, f.size, 1 }
func (f *problemFile) mayBeNegative() bool            { return false }
func (f *problemFile) metrics(Sample) []Metric        { return nil }

// check looks for a count: the whole output, or the last phrase like "92 solutions".
func (f *problemFile) check(_ context.Context, stdout, stderr []byte) (verified bool, err error) {
	var count cover.Count
	if count.UnmarshalText(bytes.TrimPrefix(bytes.TrimSpace(stdout), []byte(">="))) != nil {
		phrases := regexp.MustCompile(`(?:^|\s)(\d+) solution`).FindAllSubmatch(slices.Concat(stdout, []byte("\n"), stderr), -1)
		if len(phrases) == 0 || count.UnmarshalText(phrases[len(phrases)-1][1]) != nil {
			return false, nil
		}
	}
	return f.Count != nil, f.checkCount(count)
}
