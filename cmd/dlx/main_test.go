package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/exactcover/cmd/internal/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"dlx": main}) }

func TestScripts(t *testing.T) { scripttest.Run(t) }
