//go:build unix

package js

import (
	"os"
	"testing"

	"github.com/bddup/bddup/internal/testkit/jstest"
	"github.com/bddup/bddup/trace/runnertest"
)

// copyProject returns a copy of a folder of testdata, with a version of cucumber-js.
func copyProject(t *testing.T, name, version string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/"+name)); err != nil {
		t.Fatal(err)
	}
	if err := jstest.Install(dir, version); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestOnlyTheLabelledPairsGate(t *testing.T) {
	t.Parallel()
	dir, command := copyProject(t, "cases", "12"), []string{"node", "run.js"}
	runnertest.Run(t, runnertest.Project{Runner: Runner, Dir: dir, Features: "features", Command: command})
}
