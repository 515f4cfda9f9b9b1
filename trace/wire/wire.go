// Package wire has the types of the event stream that a probe writes, which
// docs/architecture.md describes. Decode refuses a line that it does not know or
// that lacks a field: what a probe does not say, it did not see.
package wire

import (
	"encoding/json"
	"time"

	"github.com/bddup/bddup/trace"
)

// Version is the version of the stream.
const Version = 2

// Line is any line of the stream. Ev says which fields it has.
type Line struct {
	Ev string
	// start
	Version   int
	ID        json.RawMessage
	Parent    string
	PID, PPID int
	Dir       string
	// warning, problem
	Text string
	// replay
	Command, Env []string
	// suite
	Scenarios []*Scenario
	Blind     []string
	// function, block, begin, step
	Function *trace.Function
	Block    *Block
	Scenario *Scenario
	Step     *Step
	// end, calls, exit
	Status      trace.Status
	Context     string
	Time        int64
	Nanoseconds *time.Duration
	Stray       *Place
	Calls       string
	Cut         bool
	Blocks      IDs
	// Hits is how often a scenario asked any mutant's switch, if the probe counts that.
	Hits int64
	// Entered has the ids of the outlined functions that ran before ready, between scenarios or in one.
	// Nil means any. Files and Variables are those that were asked for meanwhile.
	Entered          Numbers
	Files, Variables []string
	// Opaque says that another program took part, which may have used anything.
	Opaque bool
	// outlines
	Outlines map[string]trace.Outline
	// definitions
	Definitions []*Definition
	Uses        []Use
	// done
	Job int
}

// Job is a line of the file BDDUP_JOBS, which a worker follows.
type Job struct {
	// Job counts from 1. The worker repeats it in the line "done".
	Job int `json:"job"`
	// Mutant names the one to switch on, and is empty for none.
	Mutant string `json:"mutant"`
	// Scenarios are among those of the plan, and run in this order.
	Scenarios []Place `json:"scenarios"`
	// Limits has, for each scenario, the hits after which it counts as endless, or 0.
	Limits []int64 `json:"limits"`
	// Reach asks the worker to forget which mutants it has noted in BDDUP_REACHED, and to note them in this job.
	Reach bool `json:"reach"`
	// Stop asks it to run nothing, and to let the suite end.
	Stop bool `json:"stop"`
}

// Place is how a probe identifies a scenario.
type Place struct {
	Suite string `json:"suite"`
	Dir   string `json:"dir"`
	URI   string `json:"uri"`
	Line  int    `json:"line"`
}

// Scenario is one that a suite means to run.
type Scenario struct {
	Place
	Name, Language, Content string
	Tags                    []string
	// Run tells apart the runs of suites with one name in one process. A worker serves one run.
	Run int
}

// Block is a branch of the production code.
type Block struct {
	At         string
	Incidental bool
}

// Step is a Gherkin step, or the hooks between two.
type Step struct {
	Role                                trace.Role
	Line                                int
	Keyword, Text, Argument, Definition string
	Gap                                 *trace.Gap
	Concurrent                          bool
	Time                                int64
	Calls                               string
	// Count is the number of calls that are not listed, where BDDUP_COUNT allows that.
	Count    int
	Events   []*Event
	Requests []*Request
}

// Event is a trace.Event as a probe sends it.
type Event struct {
	Kind              trace.Kind
	Name, Input, Text string
	From              []trace.Ref
	Outputs           map[string]string
	Blocks            IDs
	Time, End         int64
}
