package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/exactcover/cmd/internal/benchcmd"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/scripttest"
)

func TestMain(m *testing.M) {
	// The docs need dlxbench too.
	testscript.Main(m, map[string]func(){"dlx": main, "dlxbench": func() { os.Exit(cli.Main(benchcmd.New(), os.Args[1:])) }})
}

func TestScripts(t *testing.T) { scripttest.Run(t) }
