// Package subject is what the search for equivalent functions asks of a language:
// to find functions, make inputs for them, and run them.
package subject

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Limits bound the work on one function, and make it repeatable.
type Limits struct {
	// Tests is the most inputs that path exploration gives for one function.
	Tests int
	// Elements is the most that an array, string or collection holds.
	Elements int
	// Timeout is for one execution.
	Timeout time.Duration
	Seed    int64
	// PaperFilters leaves out all the Java methods that the paper does: those that are void,
	// have one statement, or need anything but java.lang and java.util.
	PaperFilters bool
	// ClassPath has the jars and folders of classes that Java methods may use.
	ClassPath []string
	// CompileCommands is the compile_commands.json for C files. Without it, the nearest is taken.
	CompileCommands string
}

// Place is where a function is defined. File is as the user named it, with forward slashes.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

// Type is the type of a parameter or result.
type Type struct {
	// Exact is the same for equal types, whatever their typedefs are called.
	Exact string
	// Class is the same for types whose values can stand for each other.
	Class string
}

// Function is one that can be run.
type Function struct {
	Place
	Params []Type
	Result Type
	// Source is its text, for people.
	Source string
	// Digest changes if anything that decides its behaviour does, such as a helper.
	Digest string
	// Normal is the same for textual twins: with their helpers, they differ only in names and layout.
	Normal string
	// ID tells it from all others, and Calls has the IDs of those that it calls, directly or not.
	ID    string
	Calls []string
	// Instances are a generic function with one type or another for its type variables. Each has it as its Generic.
	Instances []*Function
	Generic   *Function
	// Own is for the language's use.
	Own any
}

// Declared returns the function as it stands in the source.
func (f *Function) Declared() *Function { return cmp.Or(f.Generic, f) }

// LeftOut is a function, or a whole file, that is not compared.
type LeftOut struct {
	Place
	// Kind is one of a few short phrases by which these are counted, such as "main function".
	Kind   string `json:"kind"`
	Detail string `json:"detail,omitempty"`
}

// Kinds of LeftOut that more than one package needs to know.
const (
	IsMain       = "main function"
	IsCircular   = "circular struct"
	BadParameter = "unsupported parameter type"
	BadResult    = "unsupported result type"
	NoOutputs    = "no inputs or outputs"
	UsesOutside  = "input or output is not by parameter"
)

// SharedArguments is set to true among an Input's globals to pass equal arguments as one object.
const SharedArguments = "shared arguments"

// Input is one call, as JSON that people can read and that can be replayed later.
// It must not depend on the function that it was made for beyond the classes of its types.
type Input struct {
	Args []json.RawMessage `json:"args"`
	// Globals are set before the call, in a function that has them.
	Globals map[string]json.RawMessage `json:"globals,omitempty"`
}

// Reordered returns the input for a function whose parameter i takes argument order[i].
// A nil order changes nothing.
func (in Input) Reordered(order []int) Input {
	if order == nil {
		return in
	}
	args := make([]json.RawMessage, len(order))
	for i, argument := range order {
		args[i] = in.Args[argument]
	}
	return Input{Args: args, Globals: in.Globals}
}

// Distinct drops the inputs that come a second time.
func Distinct(inputs []Input) []Input {
	seen := map[string]bool{}
	return slices.DeleteFunc(inputs, func(in Input) bool {
		key := in.String()
		again := seen[key]
		seen[key] = true
		return again
	})
}

// String writes an input as the arguments of a call.
func (in Input) String() string {
	text := append(make([]byte, 0, 64), '(')
	for i, arg := range in.Args {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(text, arg...)
	}
	text = append(text, ')')
	if len(in.Globals) > 0 {
		for _, name := range slices.Sorted(maps.Keys(in.Globals)) {
			text = fmt.Appendf(text, " with %s = %s", name, in.Globals[name])
		}
	}
	return string(text)
}

// Status says whether an execution is evidence.
type Status string

// The statuses. Only Finished is evidence; a thrown exception is Finished.
const (
	Finished  Status = "finished"
	Undefined Status = "undefined behaviour"
	Crashed   Status = "crashed"
	Exited    Status = "exited"
	TimedOut  Status = "timed out"
	OverLimit Status = "over a limit" // of memory, stack or output
	Unfit     Status = "unfit"        // the input does not fit the function's types
)

// Outcome is what one execution did. Texts are equal exactly if the values are,
// also between types of one class. A long one may end in a digest.
type Outcome struct {
	Status Status `json:"status"`
	Result string `json:"result,omitempty"`
	Thrown string `json:"thrown,omitempty"`
	// Args has, for each parameter, what it holds afterwards if the call changed that, or "".
	// It may be nil if none changed.
	Args []string `json:"args,omitempty"`
	// Globals has those that the call changed.
	Globals map[string]string `json:"globals,omitempty"`
	Printed string            `json:"printed,omitempty"`
	// Detail says more of a status other than Finished.
	Detail string `json:"detail,omitempty"`
	// Covered are the branches taken, as indexes of Prepared.Branches.
	Covered []int `json:"-"`
}

// Outputs lists all that a finished execution did, with arguments counted in the input's order.
func (o Outcome) Outputs(order []int) (all []string) {
	for _, part := range [][2]string{{"returns", o.Result}, {"throws", o.Thrown}} {
		if part[1] != "" {
			all = append(all, part[0]+" "+part[1])
		}
	}
	if o.Printed != "" {
		all = append(all, fmt.Sprintf("prints %q", o.Printed))
	}
	var changes []string
	for i, value := range o.Args {
		if order != nil {
			i = order[i]
		}
		if value != "" {
			changes = append(changes, fmt.Sprintf("leaves argument %d as %s", i+1, value))
		}
	}
	for name, value := range o.Globals {
		changes = append(changes, fmt.Sprintf("sets %s to %s", name, value))
	}
	slices.Sort(changes)
	return append(all, changes...)
}

// Differ reports whether both executions are evidence, and did not do the same. b took its input in the order given.
func Differ(a, b Outcome, order []int) bool {
	return a.Status == Finished && b.Status == Finished && !slices.Equal(a.Outputs(nil), b.Outputs(order))
}

// Branch is a way that the code may take.
type Branch struct {
	// Fork marks one of the two ways of a condition.
	Fork bool
	// Needed marks the answer of a test that no search can steer, such as that a pattern matches.
	// Inputs that never got it say nothing of the test.
	Needed bool
}

// Patience is how many times the usual steps a patient run has.
const Patience = 20

// Mode is how a function is run.
type Mode struct {
	Patient bool `json:"patient"`
	// Avoid, if set, makes a mutant: where it would take that fork, it takes the other way.
	Avoid *int `json:"avoid,omitempty"`
}

// Files gives the texts of a test by their paths, for a function in the group of that number.
type Files func(group int) map[string]string

// Prepared is a function that is ready to run.
type Prepared interface {
	// Branches lists those of the function and of the helpers that it calls.
	Branches() []Branch
	// Run executes each input from a fresh state, and returns an outcome for each.
	// Whatever the function does is an outcome, and no error. It is safe for concurrent use.
	Run(ctx context.Context, inputs []Input, mode Mode) ([]Outcome, error)
	// Test writes a test that runs without bddup, and expects what the function does now. name is an identifier.
	Test(ctx context.Context, name string, inputs []Input) (Files, error)
	// Explore returns inputs that are made for this function: for its paths, boundaries and so on.
	Explore(ctx context.Context) (Search, error)
}

// Search is the result of a search for inputs.
type Search struct {
	Inputs []Input
	// Complete says that nothing was left to find: every feasible path has an input,
	// or the solver showed that no input within the limits tells the two apart.
	Complete bool
	// Notes say where it gave up.
	Notes []string
	// Blind, if set, says what the functions depend on that no input can set.
	Blind string
}

// Language is a back end. Its methods are safe for concurrent use.
type Language interface {
	Extract(ctx context.Context, files []string) ([]*Function, []LeftOut, error)
	// Prepare compiles a function. An *Unrunnable error leaves that function out; any other ends the run.
	Prepare(ctx context.Context, f *Function) (Prepared, error)
	// Shared returns cheap inputs, such as boundary and random ones, that depend only on the types and the seed.
	Shared(f *Function) []Input
	// Separate searches for inputs on which two functions differ, given those that did not part them.
	// Inputs are in the order of a's parameters; b's parameter i takes argument order[i].
	Separate(ctx context.Context, a, b Prepared, order []int, tried []Input) (Search, error)
	Close() error
}

// Open starts a back end that keeps its files in scratch. If a program that it
// needs is missing, the error gives the command that installs it.
type Open func(ctx context.Context, scratch string, limits Limits) (Language, error)

// Unrunnable is why a function cannot be prepared.
type Unrunnable struct{ Kind, Detail string }

func (u *Unrunnable) Error() string { return u.Kind + ": " + u.Detail }
