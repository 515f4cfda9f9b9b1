package godog

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/runner"
)

// Examine prepares the suite as a check does, and stops short of running it.
func (r *suite) Examine(ctx context.Context, o runner.Config, scratch string, report *runner.Checklist) {
	program := "go"
	if isGoTest(o.Command) {
		program = o.Command[0]
	}
	tool, err := runner.Program(ctx, "go", program, r.modules[0].Dir, "version")
	if err != nil {
		report.Addf("go", runner.Problem, "%v; "+
			"install Go (https://go.dev/dl, apt install golang-go, brew install go), or use --mode static", err)
		return
	}
	report.Add(tool)
	base := r.request(program, o)
	for _, m := range r.modules {
		request := forModule(base, m)
		if isGoTest(o.Command) {
			request = forGoTest(base, o.Command)
		}
		if build.WouldEdit(ctx, request) {
			report.Addf("build", runner.Warning, "not examined, "+
				"because with -mod=mod go would change go.mod or go.sum in %s; run go mod tidy there", request.Dir)
			return
		}
	}
	if _, err := r.Prepare(ctx, o, scratch); err != nil {
		report.Addf("build", runner.Problem, "%v", err)
		return
	}
	r.examineLaunch(ctx, o, base, report)
}

func (r *suite) examineLaunch(ctx context.Context, o runner.Config, base build.Request, report *runner.Checklist) {
	team := len(o.Command) > 0 && !isGoTest(o.Command)
	suites := runner.Item{Name: "suites", Status: runner.OK}
	var units []runner.Unit
	for _, command := range r.launch.Commands {
		request := r.forTeam(base)
		if !team {
			request = base
			request.Dir = command.Dir
			request = forGoTest(request, command.Args)
		}
		survey, err := build.Inspect(ctx, request)
		if err != nil {
			report.Addf("build", runner.Problem, "%v", err)
			return
		}
		if survey.Godog != "" { // Prepare has attached to it
			version, detail := strings.TrimPrefix(survey.Godog, "v"), survey.Godog+" is supported"
			report.Add(runner.Item{Name: "godog", Status: runner.OK, Version: version, Detail: detail})
		}
		report.Command(shown(command, o), command.Dir, o.Dir)
		if len(survey.Errors) > 0 {
			// A team's command may generate code first, or leave the broken suite out.
			status := runner.Problem
			if team || len(o.Command) > 0 && survey.Builds {
				status = runner.Warning
			}
			report.Addf("build", status, "a suite does not build as it is; fix these errors:\n%s",
				strings.Join(survey.Errors, "\n"))
		}
		for _, dir := range survey.Suites {
			suites.List = append(suites.List, runner.Relative(o.Dir, dir))
		}
		units = append(units, unitsOf(survey)...)
	}
	suites.List = slices.Compact(slices.Sorted(slices.Values(suites.List)))
	if suites.Detail = words.Plural(len(suites.List), "package"); len(suites.List) == 0 {
		suites.Status = runner.Problem
		suites.Detail = "no test that runs godog is built; check the command's build tags and folder"
		if team {
			suites.Status = runner.Warning
			suites.Detail = "no test runs godog, so the command must start a program that does"
		}
	}
	report.Add(suites)
	conditional := strings.NewReplacer("was not run", "would not run", "were not run", "would not run")
	for _, w := range r.launch.Warnings {
		report.Addf("suites", runner.Warning, "%s", conditional.Replace(w))
	}
	if len(units) > 0 {
		report.Roles(units)
	}
}

// shown spells a command as a user would type it.
func shown(command runner.Command, o runner.Config) []string {
	if len(o.Command) > 0 {
		return o.Command
	}
	args := []string{"go"}
	for _, arg := range withoutFlag(command.Args[1:], "bench", "o", "ldflags") {
		if filepath.IsAbs(arg) {
			arg = runner.Relative(command.Dir, arg)
		}
		args = append(args, arg)
	}
	return args
}

func unitsOf(survey *build.Survey) []runner.Unit {
	var units []runner.Unit
	for _, pkg := range survey.Packages {
		for _, f := range pkg.Files {
			unit := runner.Unit{Package: pkg.Path, Name: path.Base(f.Name), Role: runner.Production}
			if f.Glue {
				unit.Role = runner.Glue
			} else if f.API {
				unit.Role = runner.API
			}
			units = append(units, unit)
		}
	}
	return units
}
