package main

import (
	"fmt"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func TestTheSandboxThroughTheCommands(t *testing.T) {
	testenv.Program(t, "python3")
	if err := (sandbox.Limits{}).Probe(t.Context()); err != nil {
		testenv.Missing(t, fmt.Sprintf("a sandbox (%v)", err))
	}
	testscript.Run(t, testscript.Params{Files: []string{"testdata/sandbox.txtar"}})
}
