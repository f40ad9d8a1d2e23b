package shard

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// Plans and results are records: a line with their kind and version, lines of
// content, and a last line that seals them with the digest of all before it.

// formatVersion is the version of the files written.
const formatVersion = "1"

// ErrDamaged is wrapped by errors about a file that was cut short or edited.
var ErrDamaged = errors.New("damaged")

// errNewerFormat marks a file that this release must neither trust nor replace.
var errNewerFormat = errors.New("written by a newer release")

func digestOf(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }

func beginRecord(kind string) []byte { return []byte(kind + " " + formatVersion + "\n") }

// seal finishes a record.
func seal(record []byte) (sealed []byte, digest string) {
	digest = digestOf(record)
	return append(record, "end "+digest+"\n"...), digest
}

// A recordReader yields the content of a record whose seal is intact. It keeps
// the first fault, so that its callers check once.
type recordReader struct {
	path   string
	digest string
	rest   string
	line   int
	err    error
}

// maxRecordBytes is far above the size of a plan of MaxPrefixes.
const maxRecordBytes = 1 << 30

func openRecord(path, kind string) (*recordReader, error) {
	data, err := readAtMost(path, maxRecordBytes)
	if err != nil {
		return nil, err
	}
	return parseRecord(path, kind, data)
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > limit {
		return nil, fmt.Errorf("%s is %w: it is not a plain file of at most %d MiB", path, ErrDamaged, limit>>20)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

func parseRecord(path, kind string, data []byte) (*recordReader, error) {
	first, _, _ := bytes.Cut(data, []byte("\n"))
	version, isKind := strings.CutPrefix(string(first), kind+" ")
	if n, _ := strconv.Atoi(version); isKind && n > 1 {
		return nil, fmt.Errorf("%s was %w: it has format version %d, and this release reads version %s", path, errNewerFormat, n, formatVersion)
	}
	content := data[:bytes.LastIndexByte(data[:max(len(data)-1, 0)], '\n')+1]
	r := &recordReader{path: path, digest: digestOf(content), rest: string(content)}
	switch last := data[len(content):]; {
	case !bytes.HasPrefix(last, []byte("end ")) || !bytes.HasSuffix(last, []byte("\n")):
		return nil, fmt.Errorf(`%s is %w: it was cut short, or its last line is not "end"`, path, ErrDamaged)
	case string(last) != "end "+r.digest+"\n":
		return nil, fmt.Errorf("%s is %w: its content does not match its digest", path, ErrDamaged)
	}
	if r.field(kind) != formatVersion {
		r.failf("unknown format version")
	}
	return r, r.err
}

func (r *recordReader) more() bool { return r.err == nil && r.rest != "" }

func (r *recordReader) next() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	r.line++
	return line
}

// field returns the rest of the next line, which must start with key.
func (r *recordReader) field(key string) string {
	value, ok := strings.CutPrefix(r.next(), key+" ")
	if !ok {
		r.failf("want %q", key)
	}
	return value
}

// number reads a whole number below limit.
func (r *recordReader) number(text string, limit int) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil || int(n) >= limit {
		r.failf("%.20q is not a number below %d", text, limit)
		return 0
	}
	return int(n)
}

func (r *recordReader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s is %w: line %d: %s", r.path, ErrDamaged, r.line, fmt.Sprintf(format, args...))
	}
}
