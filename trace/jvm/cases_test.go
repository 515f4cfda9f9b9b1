package jvm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace/runnertest"
)

// TestCases builds testdata/cases once, since it has all the libraries that the identities name.
func TestCases(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/cases")); err != nil {
		t.Fatal(err)
	}
	build := "mvn --batch-mode --quiet test-compile dependency:build-classpath -Dmdep.outputFile=libraries"
	if err := run(t.Context(), dir, strings.Fields(build)); err != nil {
		t.Fatal(err)
	}
	libraries := strings.TrimSpace(string(read(dir, "libraries")))
	classPath := strings.Join([]string{"target/classes", "target/test-classes", libraries}, string(os.PathListSeparator))

	t.Run("only the labelled pairs gate", func(t *testing.T) {
		command := []string{"java", "-XX:TieredStopAtLevel=1", "-cp", classPath, "Suites"}
		command = append(command, "shared", "shopsteps", "pairs", "lambdas", "hooks", "plugins", "listeners", "spring", "busy")
		runnertest.Run(t, runnertest.Project{Runner: Runner, Dir: dir, Features: "features/shared", Command: command})
	})
	t.Run("requests are reported", func(t *testing.T) { requireRequests(t, dir, classPath) })
	t.Run("each identity holds", func(t *testing.T) {
		jar, err := Agent(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		source, err := filepath.Abs("testdata/IdentitiesCheck.java")
		if err != nil {
			t.Fatal(err)
		}
		all := strings.Join([]string{"check", jar, libraries}, string(os.PathListSeparator))
		for _, command := range [][]string{
			{"javac", "-proc:none", "-encoding", "UTF-8", "-cp", all, "-d", "check", source},
			{"java", "-cp", all, "bddup.agent.IdentitiesCheck"},
		} {
			if err := run(t.Context(), dir, command); err != nil {
				t.Fatal(err)
			}
		}
	})
}
