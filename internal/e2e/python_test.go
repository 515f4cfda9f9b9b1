//go:build unix

package e2e_test

import (
	"encoding/json"
	"path/filepath"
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

	dir = copyExample(t, "lending-pytest")
	requireLabelledPairs(t, dir, checkExample(t, dir), 5)

	// A counter gives other numbers in a shard, so advice may be of another kind.
	flags := []string{"--traces"}
	for _, shard := range []string{"1/2", "2/2"} {
		flags = append(flags, filepath.Join(t.TempDir(), "part.xml"))
		runIn(t, copyExample(t, "lending-pytest"), 0, "bddup", "trace", "--shard", shard, "--out", flags[len(flags)-1])
	}
	requireLabelledPairs(t, dir, checkExample(t, dir, flags...), 5)
}
