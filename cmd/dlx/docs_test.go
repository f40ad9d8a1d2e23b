package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An example is a command in a console block, and the output shown after it.
type example struct {
	line            int
	command, output string
}

// TestDocs runs the console blocks of each page with sh, in one empty folder a page.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil || testing.Short() {
		t.Skip("needs sh, and no -short")
	}
	var pages []string
	for _, pattern := range []string{"../../*.md", "../../docs/*.md", "../../docs/internals/*.md"} {
		found, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, found)
		pages = append(pages, found...)
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			require.NoError(t, err)
			dir := t.TempDir()
			for _, e := range parseExamples(string(text)) {
				e.run(t, dir)
			}
		})
	}
}

func (e example) run(t *testing.T, dir string) {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", e.command)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if !matches(e.output, string(out)) {
		assert.Equal(t, e.output, string(out), "line %d: $ %s%s", e.line, e.command, &stderr)
	}
	if len(out) == 0 && cmd.ProcessState.ExitCode() != 1 {
		// Nothing else would show that it failed.
		assert.NoError(t, err, "line %d: $ %s%s", e.line, e.command, &stderr)
	}
}

// parseExamples lets a command go on after a backslash or in a here-document.
func parseExamples(page string) (examples []example) {
	hereDocument := regexp.MustCompile(`<<-?\s*['"]?(\w+)`)
	inBlock, terminator, number := false, "", 0
	for line := range strings.Lines(page) {
		number++
		last := len(examples) - 1
		switch command, isCommand := strings.CutPrefix(line, "$ "); {
		case strings.HasPrefix(line, "```"):
			inBlock = strings.TrimSpace(line) == "```console"
		case !inBlock:
		case terminator != "" || last >= 0 && strings.HasSuffix(examples[last].command, "\\\n"):
			examples[last].command += line
			if strings.TrimSpace(line) == terminator {
				terminator = ""
			}
		case isCommand:
			examples = append(examples, example{line: number, command: command})
			if match := hereDocument.FindStringSubmatch(command); match != nil {
				terminator = match[1]
			}
		case last >= 0:
			examples[last].output += line
		}
	}
	return examples
}

// matches reports whether got is want, in which a line "..." stands for any lines.
func matches(want, got string) bool {
	pattern := `\A`
	for line := range strings.Lines(want) {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(pattern + `\z`).MatchString(got)
}

func TestReadingExamples(t *testing.T) {
	page := "```sh\n$ no\n```\n```console\n$ cat <<EOF\n$ a\nEOF\n$ a\n$ echo \\\n b\nb\n```\ntext\n"
	assert.Equal(t, []example{{5, "cat <<EOF\n$ a\nEOF\n", ""}, {8, "a\n", ""}, {9, "echo \\\n b\n", "b\n"}}, parseExamples(page))
	assert.True(t, matches("a\n...\nd\n", "a\nb\nc\nd\n"))
	assert.False(t, matches("a\n...\nd\n", "a\nb\ncd\n"))
	assert.False(t, matches("a.\n", "ab\n"))
}
