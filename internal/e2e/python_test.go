//go:build unix

package e2e_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bddup/bddup/internal/testkit/pythontest"
)

// venv sets VENV to the folder of a virtual environment of scripts/python-tools.
func venv(ts *testscript.TestScript, args []string) {
	folder, err := pythontest.Environment(args[0])
	ts.Check(err)
	ts.Setenv("VENV", folder)
}

func TestPythonExamplesGiveTheLabelledPairs(t *testing.T) {
	folder, err := pythontest.Environment("latest")
	if err != nil {
		t.Fatal(err)
	}
	// No other test runs meanwhile, since this one is not parallel.
	defer func(usual []string) { environment = usual }(environment)
	environment = append(slices.Clone(environment), "VIRTUAL_ENV="+folder)

	dir := follow(t, "docs/python.md", "lending-behave")
	var report exampleReport
	if err := json.Unmarshal(runIn(t, dir, 0, "cat", "bddup.json"), &report); err != nil {
		t.Fatal(err)
	}
	requireLabelledPairs(t, dir, report, 5)
	requireShardsGive(t, report, "lending-behave", 2)

	dir = copyExample(t, "lending-pytest")
	requireLabelledPairs(t, dir, checkExample(t, dir), 5)
}
