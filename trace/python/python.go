// Package python traces behave and pytest-bdd suites with a probe that Python loads at
// start-up, through PYTHONPATH. It installs nothing in the project or its environment.
//
// The probe sees steps, fixtures, calls from glue, branches, assertions and requests. It follows
// no values, so only equal steps gate. It cannot see into libraries or into a browser.
package python

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/runner"
)

// framework is what differs between behave and pytest-bdd.
type framework struct {
	// name is that of its distribution, and module what glue imports.
	name, module string
	// knows tells the versions that the probe can follow, and versions says which those are.
	knows    *regexp.Regexp
	versions string
	// arguments returns, for each suite of a project, what Python takes to run it.
	arguments func(p project) [][]string
	selection func(s suite, o runner.Config, choices []runner.Choice, folder string) (runner.Selection, error)
	bindings  func(*gherkin.Project) *runner.Bindings
}

// The runners share one probe. Each takes a folder that has Python code which imports it.
var (
	Behave = newRunner(`behave`, &framework{
		name: "behave", module: "behave", arguments: behaveArguments, selection: selectForBehave,
		knows: regexp.MustCompile(`^1\.(2\.[6-9]|[3-9])`), versions: "1.2.6 or a later 1.x",
	})
	PytestBDD = newRunner(`py\.?test`, &framework{
		name: "pytest-bdd", module: "pytest_bdd", arguments: pytestArguments, selection: selectForPytest,
		knows: regexp.MustCompile(`^[7-9]\.`), versions: "7 to 9", bindings: bindings,
	})
)

func newRunner(tool string, f *framework) *runner.Runner {
	return &runner.Runner{
		Name: f.name, Language: "Python", Layout: layout(tool), Bindings: f.bindings, TriesFolds: true,
		Sees:   runner.Steps | runner.Calls | runner.Mutants | runner.Workers | runner.Definitions | runner.Outlines,
		Absent: "no Python code there imports " + f.module,
		Open: func(dir string) runner.Suite {
			if (project{dir}).imports(f.module) {
				return suite{f}
			}
			return nil
		},
		Plain: func(dir string) []string {
			return append([]string{project{dir}.usualPython()}, f.arguments(project{dir})[0]...)
		},
		Select: func(o runner.Config, choices []runner.Choice, folder string) (runner.Selection, error) {
			return f.selection(suite{f}, o, choices, folder)
		},
	}
}

type suite struct{ *framework }

func (s suite) Prepare(ctx context.Context, o runner.Config, scratch string) (*runner.Launch, error) {
	commands, err := s.commands(ctx, o)
	if err != nil {
		return nil, err
	}
	env, err := probeSettings(o)
	if err != nil {
		return nil, err
	}
	if len(o.Command) > 0 {
		env = append(env, standIns(scratch)...)
	}
	for i := range commands {
		commands[i].Env = append(commands[i].Env, env...)
	}
	return &runner.Launch{Commands: commands, Roots: []string{o.Dir}, Retries: true}, nil
}

// commands returns the user's command, or else those that run the project's suites.
func (s suite) commands(ctx context.Context, o runner.Config) ([]runner.Command, error) {
	if len(o.Command) > 0 {
		return []runner.Command{{Args: o.Command, Dir: o.Dir, Env: s.borrowed(ctx, o)}}, nil
	}
	python, err := s.findInterpreter(ctx, project{cmp.Or(o.Original, o.Dir)})
	if err != nil {
		return nil, err
	}
	var commands []runner.Command
	for _, arguments := range s.arguments(project{o.Dir}) {
		commands = append(commands, runner.Command{
			Args: append([]string{python.Path}, arguments...), Dir: o.Dir,
			Env: append(python.activated(), "BDDUP_ONLY_SCENARIOS=1"),
		})
	}
	return commands, nil
}

// borrowed lends a copy the environment of its original. Poetry and Pipenv would make it an empty one.
func (s suite) borrowed(ctx context.Context, o runner.Config) []string {
	if tool := filepath.Base(o.Command[0]); o.Original == "" || tool != "poetry" && tool != "pipenv" {
		return nil
	}
	python, err := s.findInterpreter(ctx, project{o.Original})
	if err != nil {
		return nil // the command will say what it lacks
	}
	return python.activated()
}

var (
	ranScenarios  = regexp.MustCompile(`(?m)^\d+ scenarios? passed|\b\d+ (passed|failed|skipped|deselected)\b`)
	missingModule = regexp.MustCompile(`No module named '?([\w.]+)`)
)

func (s suite) Diagnose(output []byte) (string, error) {
	// A listing runs nothing, and pytest's other tests may lack a module.
	if m := missingModule.FindSubmatch(output); m != nil && !ranScenarios.Match(output) && !collected.Match(output) {
		return "", fmt.Errorf("the suite's Python cannot import %s; install the project and what its tests need "+
			"in .venv or in an active environment, or give the command that runs the suite after --", m[1])
	}
	return "", nil
}

var collected = regexp.MustCompile(`collected [1-9]`)
