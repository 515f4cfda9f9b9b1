//go:build unix

package js

import (
	"cmp"
	"os"
	"testing"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/internal/testkit/jstest"
	"github.com/bddup/bddup/trace/runnertest"
)

// copyProject returns a copy of a folder of testdata, with a version of cucumber-js.
func copyProject(t *testing.T, name, version string) string {
	t.Helper()
	dir := tree.RealPath(t.TempDir())
	if err := cmp.Or(os.CopyFS(dir, os.DirFS("testdata/"+name)), jstest.Install(dir, version)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestOnlyTheLabelledPairsGate(t *testing.T) {
	dir, command := copyProject(t, "cases", "12"), []string{"node", "run.js"}
	runnertest.Run(t, runnertest.Project{Runner: Runner, Dir: dir, Features: "features", Command: command})
}
