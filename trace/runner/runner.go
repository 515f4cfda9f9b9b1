// Package runner is all that the rest of bddup knows of a test runner: what its probe
// can see, how its projects are laid out, and how to start one of its suites.
//
// Nothing is assumed of a runner. What it does not declare, its probe did not see.
package runner

import (
	"context"
	"regexp"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// Runner describes a test runner for which bddup has a probe.
type Runner struct {
	// Name is stored with the traces. Language is that of the code that they follow.
	Name, Language string
	Sees           Sight
	Layout
	// Open returns the suite in a folder, or nil. It runs nothing.
	Open func(dir string) Suite
	// Absent says what is missing from a folder for which Open returns nil.
	Absent string
	// Plain returns the command with which a user runs the whole suite from its folder. It may be nil.
	Plain func(dir string) []string
	// Select may be nil. A least set is then written as a patch to the feature files.
	Select Select
	// Bindings may be nil. It runs nothing, and returns nil for the project of another runner.
	Bindings func(*gherkin.Project) *Bindings
	// Argument digests a step's table or doc string as the probe does. It is nil unless glue sees no
	// more of a scenario than its title, tags and steps, so that a trace outlasts other edits of its file.
	Argument func(gherkin.Step) string
	// TriesFolds says that only a run shows whether an outline does what its scenarios did.
	TriesFolds bool
}

// Sight is a set of things that a probe can see.
type Sight uint

// What a probe can see.
const (
	// Steps are each step's definition, arguments and status, and the hooks. The probe
	// obeys a plan. That is enough to gate on equal steps, and every recording needs it.
	Steps Sight = 1 << iota
	// Calls are those from glue into production code. Paper mode needs them.
	Calls
	// Values are followed through the glue. Without them, only equal steps gate.
	Values
	// Mutants are built in if Config.Mutants is set. An audit needs them.
	Mutants
	// Workers are test processes that stay, and take jobs from the file in JobsVariable.
	// Without them, each mutant costs a process.
	Workers
	// Definitions are all that the runner has loaded, with the texts that each serves. The probe
	// lists them if BDDUP_SURVEY is set. Without them, the source of the glue has to be read.
	Definitions
	// Outlines come from the probe, once the commands have compiled the code. They are named as its
	// branches name files. Such a probe does not see which files and variables a scenario reads.
	Outlines
)

// Has reports whether s holds all of other.
func (s Sight) Has(other Sight) bool { return s&other == other }

// Suite is the scenarios of one project, with the build that runs them. Its methods may keep files in scratch.
type Suite interface {
	// Prepare builds what is needed to run the suite with the probe.
	Prepare(ctx context.Context, o Config, scratch string) (*Launch, error)
	// Diagnose reads the output of a command that failed. It returns an error
	// if there can be no verdict, or a warning if Prepare should try again.
	Diagnose(output []byte) (retry string, err error)
	// Examine says what a run would use and lack. It only reads the project.
	Examine(ctx context.Context, o Config, scratch string, list *Checklist)
}

// Config says which suite to start, and how.
type Config struct {
	// Dir is the project's folder, absolute and without symbolic links.
	Dir string
	// Original is set if Dir is a copy of that folder. Tools may keep a project's environment by its path.
	Original string
	// Command replaces the runner's own, if it is set.
	Command   []string
	API, Glue []string
	// Excludes, if set, tells the folders whose suites need not start.
	Excludes func(path string) bool
	// Mutants asks for a build that holds all mutants of the production code, and follows no values.
	Mutants bool
}

// Launch is a suite that is ready to run.
type Launch struct {
	Commands []Command
	// Replayable says that a test process may be started again as it was,
	// without the commands around it.
	Replayable bool
	// NeedsCommands is set if a replay only imitates that process. It is asked after the commands have run, and
	// reports whether they did something that a replay would lack. Replays are also given up if they do not work.
	NeedsCommands func() bool
	// SlowStart says that a test process takes too long to start for each scenario to get its own.
	SlowStart bool
	// Retries says that the commands may try a failed scenario again.
	Retries bool
	// PlannedEnv is added when only chosen scenarios run.
	PlannedEnv []string
	// NarrowEnv is added after that, to leave out the tests that run no scenario. It is
	// given up if a chosen scenario does not run with it.
	NarrowEnv []string
	// Focus, if set, narrows the arguments of a replayed process to the tests
	// that run these suites.
	Focus func(args, suites []string) []string
	// Finished are called once the commands have run scenarios and ended by themselves.
	Finished []func()
	// Noise, if set, matches the output that would bury the cause of a failure.
	Noise *regexp.Regexp
	// Roots are the folders that hold the code.
	Roots []string
	// Writable are folders outside the project without which the commands do not run, such as a build
	// tool's own. Where the system has overlays, confined commands may write there, and nothing is kept.
	Writable []string
	// Installed are folders in the project that hold installed packages. Where confined commands
	// get a copy of the project, they see these read-only.
	Installed []string
	// Outlines, by absolute path, are those of the files in which the probe notes each function that runs.
	Outlines map[string]trace.Outline
	// Embedded are the other files and folders that go into the build, and Toolchain names its compiler and libraries.
	Embedded  []string
	Toolchain string
	// Opaque says that the commands may use the code and files in ways that the probe does not see.
	Opaque   bool
	Warnings []string
}

// Command is a process to start. Env adds to the environment.
type Command struct {
	Args []string
	Dir  string
	Env  []string
}
