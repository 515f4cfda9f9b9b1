//go:build unix

package python_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/bddup/bddup/internal/testkit/pythontest"
	"github.com/bddup/bddup/trace/python"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/runnertest"
)

// Each project has the shared table and look-alikes of its own, all model-written and model-labelled.
func TestWhatGates(t *testing.T) {
	for name, c := range map[string]struct {
		runner               *runner.Runner
		project, environment string
		command              []string
	}{
		"behave 1.3":              {python.Behave, "behave", "latest", nil},
		"behave 1.2.6":            {python.Behave, "behave", "oldest", nil},
		"pytest-bdd 9 with xdist": {python.PytestBDD, "pytest", "latest", []string{".venv/bin/pytest", "-n", "2"}},
		"pytest-bdd 8":            {python.PytestBDD, "pytest", "middle", nil},
		"pytest-bdd 7":            {python.PytestBDD, "pytest", "oldest", nil},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for _, part := range []string{"common", c.project} {
				if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", part))); err != nil {
					t.Fatal(err)
				}
			}
			environment, err := pythontest.Environment(c.environment)
			if err := cmp.Or(err, os.Symlink(environment, filepath.Join(dir, ".venv"))); err != nil {
				t.Fatal(err)
			}
			runnertest.Run(t, runnertest.Project{Runner: c.runner, Dir: dir, Features: "features", Command: c.command})
		})
	}
}

func TestTheProbesOwnTestsPass(t *testing.T) {
	for _, name := range []string{"oldest", "latest"} {
		environment, err := pythontest.Environment(name)
		if err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(filepath.Join(environment, "bin", "python"), "-B", "-m", "pytest", "-p", "no:cacheprovider")
		cmd.Dir, cmd.Env = "probe", append(os.Environ(), "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1")
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", name, err, output)
		}
	}
}
