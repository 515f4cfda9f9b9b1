//go:build install && unix

package install_test

import (
	"maps"
	"os"
	"regexp"
	"strings"
)

// This file plays GitHub's runner, as far as action.yml and examples/ci need one.

// placeholder is how the examples name the action.
const placeholder = "YOUR_ORG/bddup@main"

type values = map[string]string

type step struct {
	ID, Uses, Run string
	With, Env     values
}

// outcome is what a step left behind.
type outcome struct {
	status       int
	log, summary string
	outputs      values
	// path is what it added to the PATH.
	path string
}

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

func (f folder) expand(text string, context values) string {
	return expression.ReplaceAllStringFunc(text, func(e string) string {
		value, ok := context[expression.FindStringSubmatch(e)[1]]
		if !ok {
			f.t.Fatalf("%s has no value", e)
		}
		return value
	})
}

func (f folder) runStep(s step, context values) (o outcome) {
	f.t.Helper()
	if expression.MatchString(s.Run) {
		f.t.Fatalf("a value must reach the shell through env: %s", s.Run)
	}
	files := newFolder(f.t)
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"} {
		files.write(name, "")
		f = f.with(name + "=" + files.path(name))
	}
	for name, value := range s.Env {
		f = f.with(name + "=" + f.expand(value, context))
	}
	o.log, o.status = f.try("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	o.summary, o.path, o.outputs = files.read("GITHUB_STEP_SUMMARY"), strings.TrimSpace(files.read("GITHUB_PATH")), values{}
	for line := range strings.Lines(files.read("GITHUB_OUTPUT")) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		o.outputs[name] = value
	}
	return o
}

// action runs action.yml, and requires an exit status. The tests that call it
// run one at a time, and share the program that it builds.
func (f folder) action(want int, with values) outcome {
	f.t.Helper()
	var action struct {
		Inputs  map[string]struct{ Default string }
		Outputs map[string]struct{ Value string }
		Runs    struct{ Steps []step }
	}
	readYAML(f.t, "action.yml", &action)
	context := values{}
	for name, input := range action.Inputs {
		context["inputs."+name] = input.Default
	}
	for name, value := range with {
		if _, ok := action.Inputs[name]; !ok {
			f.t.Fatalf("the action has no input %s", name)
		}
		context["inputs."+name] = value
	}
	if len(action.Runs.Steps) != 1 {
		f.t.Fatal("the action must have one step")
	}
	s := action.Runs.Steps[0]
	o := f.with("GITHUB_ACTION_PATH="+source, "RUNNER_TEMP="+scratch).runStep(s, context)
	if want >= 0 && o.status != want {
		f.t.Fatalf("%v: exit status %d, want %d\n%s", with, o.status, want, o.log)
	}
	set := maps.Clone(o.outputs)
	clear(o.outputs)
	for name, output := range action.Outputs {
		o.outputs[name] = f.expand(output.Value, values{"steps." + s.ID + ".outputs." + name: set[name]})
	}
	return o
}

// anyStatus lets action return whatever its exit status.
const anyStatus = -1

// job runs a job of an example, and returns the outcome of its last step. It
// passes over other people's actions: the folder stands for checkout, artifacts and cache.
func (f folder) job(want int, file, name string, context values) (o outcome) {
	f.t.Helper()
	var workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
	readYAML(f.t, "examples/ci/"+file, &workflow)
	for _, s := range workflow.Jobs[name].Steps {
		switch {
		case o.status != 0:
		case s.Uses == placeholder:
			for input, value := range s.With {
				s.With[input] = f.expand(value, context)
			}
			o = f.action(anyStatus, s.With)
			f = f.with("PATH=" + o.path + ":" + os.Getenv("PATH"))
		case s.Run != "":
			o = f.runStep(s, context)
		}
	}
	if o.outputs == nil || o.status != want {
		f.t.Fatalf("job %s of %s: exit status %d, want %d\n%s", name, file, o.status, want, o.log)
	}
	return o
}

// commands returns the part of a log in which the runner obeys commands.
func (o outcome) commands() string {
	before, rest, _ := strings.Cut(o.log, "::stop-commands::")
	token, rest, _ := strings.Cut(rest, "\n")
	_, after, _ := strings.Cut(rest, "\n::"+token+"::\n")
	return before + after
}
