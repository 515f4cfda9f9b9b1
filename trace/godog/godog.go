// Package godog traces Go suites that use github.com/cucumber/godog.
//
// It builds the suite through an overlay, so the user's tree is only read. It
// sees the code of the user's modules; it cannot see into other modules, or
// into programs that were built before it ran.
package godog

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/runner"
)

// Runner is godog.
var Runner = &runner.Runner{
	Name: "godog", Language: "Go", Layout: layout,
	Sees:   runner.Steps | runner.Calls | runner.Values | runner.Mutants,
	Absent: "no Go file there imports github.com/cucumber/godog",
	Open: func(dir string) runner.Suite {
		if modules := build.Discover(dir); len(modules) > 0 {
			return &suite{modules: modules}
		}
		return nil
	},
}

type suite struct {
	modules []build.Module
	// broken is set if the user's code does not compile as it is, and loose
	// once it has failed to compile with probes.
	broken, loose bool
	// mutants asks for mutants in place of probes, except in the places that are spared.
	mutants bool
	spared  []string
}

func (r *suite) Prepare(ctx context.Context, o runner.Config, scratch string) (*runner.Launch, error) {
	program, err := exec.LookPath("go")
	if err != nil {
		return nil, errors.New("tracing a godog suite needs the go command, which is not on PATH; install Go, or use --mode static")
	}
	r.mutants = o.Mutants
	request := r.request(program, o)
	launch := &runner.Launch{Focus: focus, Noise: build.Progress}
	switch {
	case len(o.Command) == 0:
		err = r.defaultCommands(ctx, request, o, scratch, launch)
	case isGoTest(o.Command):
		if request.Go, err = exec.LookPath(o.Command[0]); err != nil {
			return nil, fmt.Errorf("cannot run %s: %w", o.Command[0], err)
		}
		err = r.goTest(ctx, request, scratch, o.Command[1:], launch)
	default:
		err = r.teamCommand(ctx, request, scratch, o.Command, launch)
	}
	return launch, err
}

// defaultCommands runs go test on the packages that use godog, in every module.
func (r *suite) defaultCommands(
	ctx context.Context, request build.Request, o runner.Config, scratch string, launch *runner.Launch,
) error {
	var done []string
	for _, m := range r.modules {
		name := moduleName(request.Root, m)
		inWorkspace := slices.ContainsFunc(done, func(suite string) bool { return build.IsBelow(suite, m.Dir) })
		if inWorkspace || o.Excludes != nil && o.Excludes(name) {
			continue
		}
		request = forModule(request, m)
		overlay, err := build.Prepare(ctx, request)
		// Beside other modules, one that the go command overlooks may be a fixture that is meant to be broken.
		if m.Overlooked && len(launch.Commands) > 0 && ctx.Err() == nil && (err != nil || overlay.Broken) {
			launch.Warnings = append(launch.Warnings, fmt.Sprintf("the module in %s does not build and was not run; "+
				"see why with: bddup check %s", name, inert.Shell(name)))
			continue
		}
		if err != nil {
			return err
		}
		var suites []string
		for _, s := range overlay.Suites {
			if !slices.Contains(done, s) { // a workspace has the suites of all its modules
				suites = append(suites, s)
			}
		}
		if done = append(done, suites...); len(suites) == 0 {
			continue
		}
		if len(m.Optional) > 0 {
			launch.Warnings = append(launch.Warnings, fmt.Sprintf("suites behind build tags were not run; to include them: bddup check -- go test -tags %s ./...", strings.Join(m.Optional, ",")))
		}
		if err := r.goTest(ctx, request, scratch, slices.Concat([]string{"test"}, request.Flags, suites), launch); err != nil {
			return err
		}
	}
	if len(launch.Commands) == 0 {
		return fmt.Errorf("no test in %s runs godog; give the command that runs the suite after --, or use --mode static", request.Root)
	}
	return nil
}

func moduleName(root string, m build.Module) string {
	rel, _ := filepath.Rel(root, m.Dir) // it was found below the root
	return filepath.ToSlash(rel)
}

func (r *suite) goTest(ctx context.Context, request build.Request, scratch string, args []string, launch *runner.Launch) error {
	command, overlay, err := withOverlay(ctx, request, scratch, args)
	if err != nil {
		return err
	}
	if r.note(overlay, launch); overlay.File != "" {
		keepLinked(&command, overlay.GOFLAGS, scratch, launch)
	}
	launch.Commands = append(launch.Commands, command)
	launch.Replayable = len(flagValues(args, "exec")) == 0
	return nil
}

func (r *suite) note(overlay *build.Overlay, launch *runner.Launch) {
	r.broken = r.broken || overlay.Broken
	launch.Roots = append(launch.Roots, overlay.Roots...)
}

// teamCommand runs any other command. It finds the overlay in GOFLAGS, and a
// stand-in for go on PATH sees to it if the command has flags of its own.
func (r *suite) teamCommand(ctx context.Context, request build.Request, scratch string, command []string, launch *runner.Launch) error {
	request = r.forTeam(request)
	overlay, err := build.Prepare(ctx, request)
	if err != nil {
		return err
	}
	r.note(overlay, launch)
	request.Go = overlay.Go // the one that belongs to the GOROOT in the command's environment
	env, err := installStandIn(standIn{Request: request, Scratch: scratch, Overlay: overlay})
	launch.Commands = []runner.Command{{Args: command, Dir: request.Root, Env: append(env, environment(overlay, overlay.GOFLAGS)...)}}
	return err
}

var buildFailed = regexp.MustCompile(`(?m)^FAIL\s+\S+ \[(build|setup) failed\]$`)

func (r *suite) Diagnose(output []byte) (retry string, err error) {
	switch {
	case !buildFailed.Match(output):
		return "", nil
	case r.mutants && !r.broken:
		return r.spare(output)
	case r.broken || r.loose || !strings.Contains(strings.ToLower(string(output)), "bddup") && !compilerMessage.Match(output):
		return "", errors.New("the suite does not build; fix the errors above")
	}
	r.loose = true
	return "the suite did not build with all probes, so only calls and branches were traced; " +
		"only scenarios with the same steps can gate. Run with --verbose, and please report the error", nil
}

var compilerMessage = regexp.MustCompile(`\.go:\d+:\d+: `)

// executable returns the path of the running program.
func executable() (string, error) {
	exe, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find bddup's own program file: %w", err)
	}
	return exe, nil
}
