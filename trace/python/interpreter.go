package python

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

// interpreter is a Python, as it describes itself.
type interpreter struct {
	Path, Version string
	// Environment is the folder of its virtual environment, if it is in one.
	Environment string
	// Framework is the version of behave or pytest-bdd that it has, if it has one.
	Framework string
}

// describeSelf reads the version from the name of a folder, which is quicker than importlib.metadata.
// Python 2 must be able to run it.
const describeSelf = `
import json, os, sys
prefix = sys.argv[1] + "-"
names = [n for p in sys.path[1:] if os.path.isdir(p) for n in sorted(os.listdir(p)) if n.endswith("-info")]
versions = [n[len(prefix):].rsplit(".", 1)[0].split("-")[0] for n in names if n.lower().startswith(prefix)]
is_virtual = sys.prefix != getattr(sys, "base_prefix", sys.prefix)
print(json.dumps({"path": sys.executable, "version": sys.version.split()[0],
    "environment": sys.prefix if is_virtual else "", "framework": "".join(versions[:1])}))
`

var tooOld = regexp.MustCompile(`^(2|3\.[0-7])\.`)

// findInterpreter returns the first Python that has the framework.
func (f *framework) findInterpreter(ctx context.Context, p project) (interpreter, error) {
	var lacking []string
	for program := range p.interpreters(ctx) {
		var python interpreter
		output, err := p.output(ctx, program, "-c", describeSelf, f.module)
		switch {
		case err != nil || json.Unmarshal(output, &python) != nil:
		case python.Framework != "":
			return python, f.accepts(python)
		case !slices.Contains(lacking, python.Path):
			lacking = append(lacking, python.Path)
		}
	}
	if len(lacking) == 0 {
		return interpreter{}, errors.New("no Python was found in .venv, in an active environment or on PATH; " +
			"install 3.8 or later, or use --mode static")
	}
	return interpreter{}, fmt.Errorf("%s is not installed for %s; install the project's test dependencies, "+
		"activate their environment, or give the command that runs the suite after --",
		f.name, strings.Join(lacking, " or "))
}

func (f *framework) accepts(python interpreter) error {
	switch {
	case tooOld.MatchString(python.Version):
		return fmt.Errorf("%s is Python %s, and bddup needs 3.8 or later; use a newer one, or --mode static",
			python.Path, python.Version)
	case !f.knows.MatchString(python.Framework):
		return fmt.Errorf("%s has %s %s, and bddup needs %s; install one of those, or use --mode static",
			python.Path, f.name, python.Framework, f.versions)
	}
	return nil
}

// interpreters yields the programs that may be the project's Python, the likeliest first.
func (p project) interpreters(ctx context.Context) iter.Seq[string] {
	asking := func(marker string, command ...string) func() string {
		return func() string {
			if _, isUsed := tree.Above(p.dir, marker); !isUsed {
				return ""
			}
			folder, _ := p.output(ctx, command[0], command[1:]...) // then it knows none
			return pythonIn(strings.TrimSpace(string(folder)))
		}
	}
	set := func(variable string) func() string {
		return func() string { return pythonIn(os.Getenv(variable)) }
	}
	return func(yield func(string) bool) {
		for _, find := range []func() string{
			set("UV_PROJECT_ENVIRONMENT"), p.ownPython, set("VIRTUAL_ENV"),
			asking("poetry.lock", "poetry", "env", "info", "--path"), asking("Pipfile", "pipenv", "--venv"),
			func() string { return "python3" }, func() string { return "python" },
		} {
			if program := find(); program != "" && !yield(program) {
				return
			}
		}
	}
}

// ownPython returns that of a virtual environment in the project, or above it in its repository.
func (p project) ownPython() string {
	top := tree.Repository(p.dir)
	for dir := p.dir; ; dir = filepath.Dir(dir) {
		for _, name := range []string{".venv", "venv", ".env", "env"} {
			if python := pythonIn(filepath.Join(dir, name)); python != "" {
				return python
			}
		}
		if top == "" || dir == top || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// usualPython is what a user types in the project's folder.
func (p project) usualPython() string {
	if python := p.ownPython(); python != "" {
		return tree.Relative(p.dir, python)
	}
	if _, err := exec.LookPath("python3"); err != nil {
		return "python"
	}
	return "python3"
}

func pythonIn(environment string) string {
	for _, name := range []string{"bin/python", "Scripts/python.exe"} {
		if environment != "" && tree.HasAny(environment, name) {
			return filepath.Join(environment, name)
		}
	}
	return ""
}

func (p project) output(ctx context.Context, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = p.dir
	return cmd.Output()
}

// activated returns the variables that let glue find the environment's programs.
func (i interpreter) activated() []string {
	if i.Environment == "" {
		return nil
	}
	return []string{"VIRTUAL_ENV=" + i.Environment, prepend("PATH", filepath.Dir(i.Path))}
}

// prepend sets a variable to a list of folders with one more at its start.
func prepend(variable, folder string) string {
	if rest := os.Getenv(variable); rest != "" {
		folder += string(os.PathListSeparator) + rest
	}
	return variable + "=" + folder
}
