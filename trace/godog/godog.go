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
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/godog/internal/probe"
	"github.com/bddup/bddup/trace/runner"
)

// Runner is godog.
var Runner = &runner.Runner{
	Name: "godog", Language: "Go", Layout: layout,
	Sees:   runner.Steps | runner.Calls | runner.Values | runner.Mutants | runner.Workers,
	Absent: "no Go file there imports github.com/cucumber/godog",
	Plain:  plainCommand, Select: skipSubtests, Argument: argumentDigest,
	Open: func(dir string) runner.Suite {
		if modules := build.Discover(dir); len(modules) > 0 {
			return &suite{modules: modules}
		}
		return nil
	},
}

func argumentDigest(step gherkin.Step) string {
	if doc := step.DocString; doc != nil {
		return probe.ArgumentDigest([]string{doc.MediaType, doc.Content}, nil)
	}
	return probe.ArgumentDigest(nil, step.Table)
}

type suite struct {
	modules []build.Module
	// broken is set if the user's code does not compile as it is, and loose
	// once it has failed to compile with probes.
	broken, loose bool
	// mutants asks for mutants in place of probes, except in the places that are spared.
	mutants bool
	spared  []string
	// launch is what Prepare is putting together, with its files in scratch.
	launch  *runner.Launch
	scratch string
}

func (r *suite) Prepare(ctx context.Context, o runner.Config, scratch string) (*runner.Launch, error) {
	program, err := exec.LookPath("go")
	if err != nil {
		return nil, errors.New("tracing a godog suite needs the go command, which is not on PATH; " +
			"install Go, or use --mode static")
	}
	r.mutants = o.Mutants
	request := r.request(program, o)
	r.scratch, r.launch = scratch, &runner.Launch{Focus: focus, Noise: build.Progress, Outlines: map[string]trace.Outline{}}
	switch {
	case len(o.Command) == 0:
		err = r.defaultCommands(ctx, request, o)
	case isGoTest(o.Command):
		if request.Go, err = exec.LookPath(o.Command[0]); err != nil {
			return nil, fmt.Errorf("cannot run %s: %w", o.Command[0], err)
		}
		err = r.goTest(ctx, request, o.Command[1:])
	default:
		err = r.teamCommand(ctx, request, o.Command)
	}
	return r.launch, err
}

// defaultCommands runs go test on the packages that use godog, in every module.
func (r *suite) defaultCommands(ctx context.Context, request build.Request, o runner.Config) error {
	var done []string
	for _, m := range r.modules {
		name := tree.Relative(request.Root, m.Dir)
		inWorkspace := slices.ContainsFunc(done, func(suite string) bool { return tree.Within(suite, m.Dir) })
		if inWorkspace || o.Excludes != nil && o.Excludes(name) {
			continue
		}
		request = forModule(request, m)
		overlay, err := build.Prepare(ctx, request)
		// Beside other modules, one that the go command overlooks may be a fixture that is meant to be broken.
		if m.Overlooked && len(r.launch.Commands) > 0 && ctx.Err() == nil && (err != nil || overlay.Broken) {
			r.launch.Warnings = append(r.launch.Warnings, fmt.Sprintf("the module in %s does not build and was not "+
				"run; "+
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
			r.launch.Warnings = append(r.launch.Warnings, fmt.Sprintf("suites behind build tags were not run; "+
				"to include them: bddup check -- go test -tags %s ./...", strings.Join(m.Optional, ",")))
		}
		if err := r.goTest(ctx, request, slices.Concat([]string{"test"}, request.Flags, suites)); err != nil {
			return err
		}
	}
	if len(r.launch.Commands) == 0 {
		return fmt.Errorf("no test in %s runs godog; "+
			"give the command that runs the suite after --, or use --mode static", request.Root)
	}
	return nil
}

func (r *suite) goTest(ctx context.Context, request build.Request, args []string) error {
	command, overlay, err := withOverlay(ctx, request, r.scratch, args)
	if err != nil {
		return err
	}
	if r.note(overlay); overlay.File != "" {
		keepLinked(&command, overlay.GOFLAGS, r.scratch, r.launch)
	}
	r.launch.Commands = append(r.launch.Commands, command)
	r.launch.Replayable = len(flagValues(args, "exec")) == 0
	r.launch.Opaque = !r.launch.Replayable
	return nil
}

func (r *suite) note(overlay *build.Overlay) {
	r.broken = r.broken || overlay.Broken
	r.launch.Roots = append(r.launch.Roots, overlay.Roots...)
	maps.Copy(r.launch.Outlines, overlay.Outlines)
	r.launch.Embedded = append(r.launch.Embedded, overlay.Embedded...)
	r.launch.Toolchain += overlay.Toolchain
}

// teamCommand runs any other command. It finds the overlay in GOFLAGS, and a
// stand-in for go on PATH sees to it if the command has flags of its own.
func (r *suite) teamCommand(ctx context.Context, request build.Request, command []string) error {
	request = r.forTeam(request)
	overlay, err := build.Prepare(ctx, request)
	if err != nil {
		return err
	}
	r.note(overlay)
	r.launch.Opaque = true  // it may start servers, or generate code
	request.Go = overlay.Go // the one that belongs to the GOROOT in the command's environment
	env, err := installStandIn(standIn{Request: request, Scratch: r.scratch, Overlay: overlay})
	env = append(env, environment(overlay, overlay.GOFLAGS)...)
	r.launch.Commands = []runner.Command{{Args: command, Dir: request.Root, Env: env}}
	return err
}

var buildFailed = regexp.MustCompile(`(?m)^FAIL\s+\S+ \[(build|setup) failed\]$`)

func (r *suite) Diagnose(output []byte) (retry string, err error) {
	switch {
	case !buildFailed.Match(output):
		return "", nil
	case r.mutants && !r.broken:
		return r.spare(output)
	case r.broken || r.loose || !mayBeProbes.Match(output):
		return "", errors.New("the suite does not build; fix the errors above")
	}
	r.loose = true
	return "the suite did not build with all probes, so only calls and branches were traced; " +
		"only scenarios with the same steps can gate. Run with --verbose, and please report the error", nil
}

// mayBeProbes matches the output of a failed build for which the probes may be to blame.
var mayBeProbes = regexp.MustCompile(`(?i:bddup)|\.go:\d+:\d+: `)
