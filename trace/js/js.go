// Package js traces cucumber-js suites with a probe that Node loads first, through NODE_OPTIONS.
//
// The probe sees steps, calls from glue, branches, assertions and requests. It follows no
// values, so only equal steps gate. It cannot see into node_modules or into a browser.
package js

import (
	"context"
	"errors"
	"regexp"

	"github.com/bddup/bddup/trace/runner"
)

// Runner is cucumber-js. It takes a folder whose package.json names it, or that has its configuration.
var Runner = &runner.Runner{
	Name: "cucumber-js", Language: "JavaScript", Layout: layout, Plain: plain, TriesFolds: true, Select: selection,
	Sees:   runner.Steps | runner.Calls | runner.Mutants | runner.Workers | runner.Definitions | runner.Outlines,
	Absent: "no package.json there names cucumber-js",
	Open: func(dir string) runner.Suite {
		if openProject(dir).usesCucumber() {
			return suite{}
		}
		return nil
	},
}

type suite struct{}

func (suite) Prepare(ctx context.Context, o runner.Config, scratch string) (*runner.Launch, error) {
	p := openProject(o.Dir)
	node, err := findNode(ctx)
	if err != nil {
		return nil, err
	}
	command, err := p.testCommand(o.Command)
	if err != nil {
		return nil, err
	}
	probe, err := installProbe(ctx)
	if err != nil {
		return nil, err
	}
	entering, err := enter(node, probe, scratch)
	if err != nil {
		return nil, err
	}
	env := append(p.settings(o), entering...)
	env = append(env, "BDDUP_REWRITTEN="+rewrittenFolder(probe, p.root, scratch), "npm_config_update_notifier=false")
	return &runner.Launch{
		Commands: []runner.Command{{Args: command, Dir: o.Dir, Env: env}}, Roots: p.roots(o),
		Replayable: p.onlyRunsCucumber(command),
	}, nil
}

var (
	notInstalled = regexp.MustCompile(`cucumber-js'?:? (command not found|not found|is not recognized)`)
	typeError    = regexp.MustCompile(`Unable to compile TypeScript|error TS\d+: `)
	summary      = regexp.MustCompile(`(?m)^\d+ scenarios?\b`)
)

func (suite) Diagnose(output []byte) (string, error) {
	switch {
	case summary.Match(output): // the scenarios ran
	case notInstalled.Match(output):
		return "", errNotInstalled
	case typeError.Match(output):
		return "", errors.New("the suite does not compile; fix the errors above")
	}
	return "", nil
}
