package shard

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/exactcover/cover"
)

// The limits of a plan.
const (
	MaxShards   = 100_000
	MaxPrefixes = 2_000_000
)

const planKind = "dlx-plan"

// An ID numbers a shard of a plan, from 0.
type ID int

// A Plan is an open plan folder. It is safe to share between goroutines.
type Plan struct {
	dir     string
	digest  string
	problem *cover.Problem
	parts   []part  // in the order of a walk through their tree
	shards  [][]int // the indexes of each shard's parts, ascending

	write func(path string, data []byte) error // replaceFile, unless a test breaks it
}

// A part is a prefix and its place in the plan.
type part struct {
	shard ID
	work  float64 // estimated nodes
	// decisions stay text until wanted, since a run needs only its own shard's.
	decisions string
}

// planHeaderLines come before the first part.
const planHeaderLines = 4

// Problem returns the plan's own copy of the problem.
func (p *Plan) Problem() *cover.Problem { return p.problem }

// Digest identifies the plan, and through it the problem.
func (p *Plan) Digest() string { return p.digest }

// NumShards returns the number of shards. Some may have no prefix.
func (p *Plan) NumShards() int { return len(p.shards) }

// NumPrefixes returns the number of prefixes in all shards.
func (p *Plan) NumPrefixes() int { return len(p.parts) }

// EstimatedNodes returns the work expected of a shard, or 0 if there is none such.
func (p *Plan) EstimatedNodes(s ID) (nodes float64) {
	if p.checkID(s) == nil {
		for _, i := range p.shards[s] {
			nodes += p.parts[i].work
		}
	}
	return nodes
}

func (p *Plan) checkID(s ID) error {
	if s < 0 || int(s) >= len(p.shards) {
		return fmt.Errorf("there is no shard %d: the plan has shards 0 to %d", s, len(p.shards)-1)
	}
	return nil
}

// Open reads the plan in dir, and checks it and its problem against their digests.
func Open(dir string) (*Plan, error) {
	r, err := openRecord(filepath.Join(dir, planFile), planKind)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no plan: %w", dir, err)
	} else if err != nil {
		return nil, err
	}
	problemDigest := r.field("problem")
	p := &Plan{dir: dir, digest: r.digest, write: replaceFile}
	if err := p.readParts(r); err != nil {
		return nil, err
	}
	p.problem, err = readProblem(filepath.Join(dir, problemFile), problemDigest)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plan) readParts(r *recordReader) error {
	p.shards = make([][]int, r.number(r.field("shards"), MaxShards+1))
	count := r.number(r.field("prefixes"), MaxPrefixes+1)
	for r.more() && len(p.parts) < count {
		shardText, rest, _ := strings.Cut(r.next(), " ")
		workText, decisions, _ := strings.Cut(rest, " ")
		s := ID(r.number(shardText, len(p.shards)))
		work, err := strconv.ParseFloat(workText, 64)
		if err != nil || !(work >= 0 && work < math.Inf(1)) {
			r.failf("%.20q is no estimate of work", workText)
		}
		if r.err == nil {
			p.shards[s] = append(p.shards[s], len(p.parts))
			p.parts = append(p.parts, part{s, work, decisions})
		}
	}
	if count == 0 || len(p.parts) < count || r.more() {
		r.failf("the plan does not hold the %d prefixes that it announces", count)
	}
	return r.err
}

func readProblem(path, digest string) (*cover.Problem, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if digestOf(text) != digest {
		return nil, fmt.Errorf("%s is %w: it is not the problem that the plan was made for", path, ErrDamaged)
	}
	document, err := cover.ReadDocument(bytes.NewReader(text), cover.ReadSettings{Name: path, Format: cover.FormatKnuth})
	if err != nil {
		return nil, err
	}
	return document.Problem, nil
}

// prefix returns the decisions of part i.
func (p *Plan) prefix(i int) ([]cover.Decision, error) {
	r := recordReader{path: filepath.Join(p.dir, planFile), line: planHeaderLines + 1 + i}
	var prefix []cover.Decision
	for word := range strings.FieldsSeq(p.parts[i].decisions) {
		if word[0] != '+' && word[0] != '-' {
			r.failf(`%.20q starts with neither "+" nor "-"`, word)
		}
		option := cover.Option(r.number(word[1:], p.problem.NumOptions()))
		prefix = append(prefix, cover.Decision{Option: option, Excluded: word[0] == '-'})
	}
	return prefix, r.err
}

func formatDecisions(prefix []cover.Decision) string {
	var text []byte
	for _, decision := range prefix {
		sign := " +"
		if decision.Excluded {
			sign = " -"
		}
		text = strconv.AppendInt(append(text, sign...), int64(decision.Option), 10)
	}
	return strings.TrimPrefix(string(text), " ")
}

func formatPlan(problemText []byte, shards int, parts []part) []byte {
	text := fmt.Appendf(beginRecord(planKind), "problem %s\nshards %d\nprefixes %d\n", digestOf(problemText), shards, len(parts))
	for _, part := range parts {
		text = fmt.Appendf(text, "%d %.4g %s", part.shard, part.work, part.decisions)
		text = append(bytes.TrimSuffix(text, []byte(" ")), '\n')
	}
	text, _ = seal(text)
	return text
}
