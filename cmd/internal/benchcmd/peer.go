package benchcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/exactcover/cmd/internal/bench"
)

func parsePeers(specs []string) ([]bench.Program, error) {
	peers := make([]bench.Program, len(specs))
	for i, spec := range specs {
		name, command, _ := strings.Cut(spec, "=")
		words, err := splitWords(command)
		if err == nil && (name == "" || len(words) == 0) {
			err = errors.New("want NAME=COMMAND {}")
		}
		if err != nil {
			return nil, fmt.Errorf("--peer %q: %w", spec, err)
		}
		peers[i] = bench.Program{Name: plainName(name), Words: words}
	}
	return peers, nil
}

// splitWords splits at white space outside quotes. Nothing else is special,
// not even a backslash, which Windows paths are full of.
func splitWords(command string) ([]string, error) {
	var words []string
	var quote rune
	inWord := false
	for _, r := range command {
		if quote == 0 && unicode.IsSpace(r) {
			inWord = false
			continue
		}
		if !inWord {
			words, inWord = append(words, ""), true
		}
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		default:
			words[len(words)-1] += string(r)
		}
	}
	if quote != 0 {
		return nil, errors.New("a quote is not closed")
	}
	return words, nil
}

// enterPrograms returns the contenders that are whole processes: our own command, then the peers.
func (c *contest) enterPrograms(ctx context.Context, h *heat, dir string) ([]*bench.Contender, error) {
	own, err := c.ownProgram()
	if err != nil {
		return nil, err
	}
	var programs []bench.Program
	for _, threads := range c.threads {
		words := slices.Concat(own, c.ownArguments(h), []string{"--threads", strconv.Itoa(threads), bench.Placeholder})
		programs = append(programs, bench.Program{Name: bench.OwnCommand, Words: words, Threads: threads})
	}
	programs = append(programs, c.peers...)
	if h.instance != nil {
		return h.instance.Programs(dir, programs)
	}
	contenders, short, err := h.puzzles.Programs(ctx, c.plan, dir, programs)
	if short && err == nil {
		c.run.Notef("%s: the file is kept short for a slow peer, so starting up is much of a quick program's time (a longer --timeout allows a longer file)", h.name)
	}
	return contenders, err
}

// ownProgram returns the dlx that is installed beside this program, or else
// this program, which starts a little more slowly.
func (c *contest) ownProgram() ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if sibling, err := exec.LookPath(filepath.Join(filepath.Dir(self), "dlx")); err == nil {
		return []string{sibling}, nil
	}
	return []string{self, "dlx"}, nil
}

func (c *contest) ownArguments(h *heat) []string {
	if h.instance != nil {
		return []string{"cover", "count", "--memo", string(c.memo), "--limit", strconv.FormatUint(h.instance.Limit, 10)}
	}
	return append([]string{"sudoku", string(c.job)}, c.input.ShapeArguments(h.puzzles.Shape())...)
}
