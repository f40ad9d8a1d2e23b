package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cmd/internal/benchcmd"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/scripttest"
)

func TestMain(m *testing.M) {
	// The docs need dlxbench too.
	testscript.Main(m, map[string]func(){"dlx": main, "dlxbench": func() { os.Exit(cli.Main(benchcmd.New(), os.Args[1:])) }})
}

func TestScripts(t *testing.T) { scripttest.Run(t) }

// Package net would have a default build link the C library, which adds half to its start-up.
func TestNothingNeedsCgo(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "CGO_ENABLED=1")
	out, err := list.Output()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("no go command")
	}
	require.NoError(t, err)
	assert.NotContains(t, strings.Fields(string(out)), "runtime/cgo")
}
