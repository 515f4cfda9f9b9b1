// Package trace models what a scenario did when it ran, and stores that as XML.
//
// The model knows no runner. It holds digests of run-time values, never the
// values, unless Event.Text was asked for. It cannot hold what a probe did not
// see: a step says so in its Gap.
package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Set is all that one recording produced.
type Set struct {
	Runner string
	// Sources are the files that were traced, so that stale traces can be told.
	Sources Sources
	// Basis goes with the usages of the scenarios.
	Basis Basis
	// Settings is a digest of how the suite was run, and by which bddup.
	Settings string
	// Key says which key has sealed Settings and the digests of run-time values.
	Key KeyID
	// Shard is set if this is one part of a split run.
	Shard Shard
	// Scenarios holds one entry for each execution, so a scenario that ran in
	// two suites, or was rerun, is here twice.
	Scenarios []Scenario
	Warnings  []string
	// CommandFailed is set if the test command did not exit with 0 in the first run. It is not stored.
	CommandFailed bool
	// Aborted says why the run ended early, if it did.
	Aborted string
}

// Sources lists the files that decide what a suite does. Paths are relative to
// the project's folder, with forward slashes.
type Sources struct {
	// Roots are the folders that were searched.
	Roots []string
	// Files has a digest of each file, or "" for one that the run itself made.
	Files map[string]string
	// Keyed marks the files whose digests are sealed, since they may hold a secret.
	Keyed map[string]bool
}

// Shard is part Index, from 1, of a run that was split into Count parts.
type Shard struct {
	Index, Count int
	// Listing is a digest of all the scenarios that were divided.
	Listing string
}

// Status is how an execution ended.
type Status string

// The statuses. Only Passed executions are compared.
const (
	Passed      Status = "passed"
	Failed      Status = "failed"
	Pending     Status = "pending"
	Undefined   Status = "undefined"
	Ambiguous   Status = "ambiguous"
	Skipped     Status = "skipped"
	Interrupted Status = "interrupted"
	NotRun      Status = "not run"
)

// Statuses lists them, from the one that says most about a scenario.
var Statuses = []Status{Passed, Failed, Pending, Undefined, Ambiguous, Skipped, Interrupted, NotRun}

// Scenario is one execution of one scenario or Examples row.
type Scenario struct {
	File string
	Line int
	Name string
	Tags []string
	// Suite names the runner configuration that executed it, and Dir the folder in which it did.
	Suite, Dir string
	// Look is 1 for the first execution and counts up for repeated ones.
	Look int
	// Position counts, from 1, the scenarios that ran in that round. It is 0 if each had a process of its own.
	Position int
	Status   Status
	Duration time.Duration
	// Context is a digest of what decides its behaviour besides its steps: the
	// glue that serves it, and its tags and title if that glue read them.
	Context string
	Steps   []Step
	Used    Usage
	// Reused marks an execution that an earlier recording has made. It is not stored.
	Reused bool
}

// Branches returns the production branches that the execution took.
func (s *Scenario) Branches() map[string]bool {
	taken := map[string]bool{}
	for _, step := range s.Steps {
		for _, e := range step.Events {
			for _, branch := range e.Branches {
				taken[branch] = true
			}
		}
	}
	return taken
}

// Role says whose code ran during a Step.
type Role string

// The roles.
const (
	Hook       Role = "hook" // before the scenario, or between its steps
	Background Role = "background"
	Own        Role = "own"
	After      Role = "after" // hooks that follow the last step
)

// Roles lists them.
var Roles = []Role{Hook, Background, Own, After}

// Step is a stretch of an execution: a Gherkin step, or the hooks around one.
type Step struct {
	Role    Role
	Line    int
	Keyword string
	// Phase is "given", "when", "then" or empty.
	Phase string
	Text  string
	// Argument is a digest of its table or doc string, as the feature file has it.
	Argument string
	// Definition is a digest of the step definition and its arguments.
	Definition string
	Gap        Gap
	// Concurrent is set if production code ran on another thread meanwhile.
	Concurrent bool
	Calls      []Call
	Events     []Event
	Requests   []Request
}

// IsGherkin reports whether it is a step of the feature file, and no hook.
func (s *Step) IsGherkin() bool { return s.Role == Own || s.Role == Background }

// Function is a public function or method of the production code.
type Function struct {
	// Type is the qualified type of a method, or the package of a function.
	Type    string
	Name    string
	Params  string
	Results string
	// Overrides is the qualified type whose method this one stands for.
	Overrides string
}

// Signature identifies the function, with an overriding method folded into
// the one that it overrides.
func (f *Function) Signature() string {
	owner := f.Type
	if f.Overrides != "" {
		owner = f.Overrides
	}
	return strings.TrimSpace(owner + "." + f.Name + "(" + f.Params + ") " + f.Results)
}

// Call is one call of a public function. Depth counts the public calls that
// were under way on the same thread.
type Call struct {
	Function *Function
	Depth    int
}

// Kind says what crossed the edge of the glue.
type Kind string

// The kinds of event.
const (
	KindCall     Kind = "call"     // glue called production
	KindSet      Kind = "set"      // glue wrote what production can read
	KindCallback Kind = "callback" // glue answered a call from production
	KindHTTP     Kind = "http"
	KindProcess  Kind = "process"
	KindFile     Kind = "file"
	KindSQL      Kind = "sql"
	KindLibrary  Kind = "library"  // any other call of a library
	KindCleanup  Kind = "cleanup"  // one that is known only to free what the scenario used
	KindDecision Kind = "decision" // glue branched on a value, and could have gone on either way
	KindSource   Kind = "source"   // a value that is older than the scenario
	KindCheck    Kind = "check"    // a condition without which the scenario fails
	KindExtra    Kind = "extra"    // a check that one way of doing a thing makes, and another does not
)

// Kinds lists them.
var Kinds = []Kind{
	KindCall, KindSet, KindCallback, KindHTTP, KindProcess, KindFile, KindSQL, KindLibrary, KindCleanup,
	KindDecision, KindSource, KindCheck, KindExtra,
}

// Event is one crossing of the edge of the glue. Events are numbered from 0
// through all steps of an execution.
type Event struct {
	Kind Kind
	// Name describes the event without any run-time value.
	Name string
	// Input is a digest of the arguments, or of a check's condition. Whatever
	// came from earlier events is a hole in it, filled in order from From.
	Input string
	From  []Ref
	// Outputs are digests of what came back, sorted by name.
	Outputs []Output
	// Branches are the production branches taken, sorted. A name that ends in
	// "=" marks a comparison whose operands were on its boundary.
	Branches []string
	// Incidental are further branches taken, which chance may decide. Advice passes over them.
	Incidental []string
	// Text shows the values. It is empty unless they were asked for.
	Text string
}

// AllBranches includes the incidental ones. The result must not be changed.
func (e *Event) AllBranches() []string { return append(slices.Clip(e.Branches), e.Incidental...) }

// Ref is the output of an event or, if State is set, the state that the
// system was in after that many events.
type Ref struct {
	Event int
	State bool
}

// String gives "3" for an output and "@3" for a state.
func (r Ref) String() string {
	if r.State {
		return "@" + strconv.Itoa(r.Event)
	}
	return strconv.Itoa(r.Event)
}

// UnmarshalText reads what String gives.
func (r *Ref) UnmarshalText(text []byte) error {
	number, state := strings.CutPrefix(string(text), "@")
	n, err := strconv.Atoi(number)
	if *r = (Ref{n, state}); err != nil || n < 0 {
		return fmt.Errorf("%.40q is no reference to an event", text)
	}
	return nil
}

// Before reports whether event n may refer to r.
func (r Ref) Before(n int) bool { return r.Event < n || r.Event == n && r.State }

// StatusOutput names the output that has few values, such as an HTTP status, an exit
// code, or whether a call failed.
const StatusOutput = "status"

// Output is the digest of one result of an event.
type Output struct {
	Name   string
	Digest string
}
