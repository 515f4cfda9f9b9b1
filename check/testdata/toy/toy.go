// Package toy is a whole runner in one folder. Its suites have no code: a step
// passes, and its definition is its text in lower case. Its probe sees only steps.
package toy

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// Runner takes the folders that have a Toyfile.
var Runner = &runner.Runner{
	Name: "toy", Sees: runner.Steps, Absent: "it has no Toyfile",
	Layout: runner.Layout{BuildFiles: []string{"Toyfile"}, Code: regexp.MustCompile(`\.toy$`)},
	Open: func(dir string) runner.Suite {
		if tree.HasAny(dir, "Toyfile") {
			return suite{}
		}
		return nil
	},
}

type suite struct{}

// Prepare starts this program again, as the suite.
func (suite) Prepare(_ context.Context, o runner.Config, _ string) (*runner.Launch, error) {
	self, err := os.Executable()
	return &runner.Launch{Commands: []runner.Command{{Args: []string{self}, Dir: o.Dir, Env: []string{"TOY=1"}}}}, err
}

func (suite) Diagnose([]byte) (string, error) { return "", nil }

func (suite) Examine(context.Context, runner.Config, string, *runner.Checklist) {}

func init() {
	if os.Getenv("TOY") != "" {
		probe()
		os.Exit(0)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func probe() {
	type fields = map[string]any
	stream := must(os.Create(filepath.Join(os.Getenv("BDDUP_STREAM"), "toy.ndjson")))
	send := func(line fields) { must(stream.Write(append(must(json.Marshal(line)), '\n'))) }
	dir, now := must(os.Getwd()), func() int64 { return time.Now().UnixNano() }
	send(fields{"ev": "start", "version": wire.Version, "id": "toy", "pid": os.Getpid(), "time": now(), "dir": dir})

	var plan []wire.Place
	var all []wire.Scenario
	steps := map[wire.Place][]gherkin.Step{}
	for _, s := range must(gherkin.Load(dir)).Scenarios {
		place := wire.Place{Dir: dir, URI: s.File, Line: s.Line}
		plan, all, steps[place] = append(plan, place), append(all, wire.Scenario{Place: place, Name: s.Name}), s.Steps
	}
	send(fields{"ev": "suite", "scenarios": all})
	if file := os.Getenv("BDDUP_PLAN"); file != "" {
		must(0, json.Unmarshal(must(os.ReadFile(file)), &plan))
	}
	for _, place := range plan {
		i := slices.IndexFunc(all, func(s wire.Scenario) bool { return s.Place == place })
		send(fields{"ev": "begin", "scenario": all[i]})
		for _, s := range steps[place] {
			definition := strings.ToLower(s.Text)
			step := wire.Step{Role: trace.Own, Line: s.Line, Text: s.Text, Definition: definition, Time: now()}
			send(fields{"ev": "step", "step": step})
		}
		send(fields{"ev": "end", "status": trace.Passed, "context": "toy", "time": now(), "nanoseconds": 1})
	}
}
