// Package subject is what the search for equivalent functions asks of a language:
// to find functions, make inputs for them, and run them.
package subject

import (
	"context"
	"encoding/json"
	"fmt"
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
	// Normal, if set, is the same for textual twins: with their helpers, they differ only in names and layout.
	Normal string
	// Own is for the language's use.
	Own any
}

// LeftOut is a function, or a whole file, that is not compared.
type LeftOut struct {
	Place
	// Kind is one of a few short phrases by which these are counted, such as "main function".
	Kind   string `json:"kind"`
	Detail string `json:"detail,omitempty"`
}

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
	// Covered are the branches taken, each from 0 up to Prepared.Branches.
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

// Prepared is a function that is ready to run.
type Prepared interface {
	// Branches counts those of the function and of the helpers that it calls.
	Branches() int
	// Run executes each input from a fresh state, and returns an outcome for each.
	// Whatever the function does is an outcome, and no error. It is safe for concurrent use.
	Run(ctx context.Context, inputs []Input) ([]Outcome, error)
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
}

// Evidence is what two functions that never differed have been through.
type Evidence struct {
	// Compared counts the inputs on which both finished, and OneSided, by the other's
	// status, those on which only one did.
	Compared int
	OneSided map[Status]int
	Params   int
	// Coverage is the share of each one's branches, from 0 to 1, that the compared inputs took.
	Coverage [2]float64
	// Explored and Proved are Search.Complete of each Explore, and of Separate.
	Explored [2]bool
	Proved   bool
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
	// Lacks says why the evidence is too little to call two functions equivalent, or returns "".
	Lacks(Evidence) string
	Close() error
}

// Open starts a back end that keeps its files in scratch. If a program that it
// needs is missing, the error gives the command that installs it.
type Open func(ctx context.Context, scratch string, limits Limits) (Language, error)

// Unrunnable is why a function cannot be prepared.
type Unrunnable struct{ Kind, Detail string }

func (u *Unrunnable) Error() string { return u.Kind + ": " + u.Detail }
