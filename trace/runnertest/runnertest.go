// Package runnertest holds one table of scenarios that must gate and must not,
// which every runner has to pass. A runner's test brings a project with step
// definitions for table/shared.feature, and may add cases that only its language has.
package runnertest

import (
	_ "embed"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

var (
	//go:embed table/shared.feature
	sharedFeature []byte
	//go:embed table/labels.tsv
	sharedLabels string
)

// Project is a suite for one runner.
type Project struct {
	Runner *runner.Runner
	// Dir is a copy that the test may change. Its labels.tsv, if there is one, has the runner's own cases.
	Dir string
	// Features is the folder, within Dir, from which the suite reads.
	Features string
	// Command replaces the runner's own, if it is set.
	Command []string
}

// Run checks the project, and fails unless just the labelled pairs gate. A row of
// labels.tsv has a relation, two titles and a reason:
//
//	paste      the second goes, and the first stays
//	duplicate  one of the two goes, and the other stays
//	subsumed   the first goes, and the second stays
//	distinct   neither goes because of the other
//
// If the runner follows no values, a duplicate must be advice.
func Run(t *testing.T, p Project) {
	t.Helper()
	own, err := os.ReadFile(filepath.Join(p.Dir, "labels.tsv"))
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	for _, problem := range compare(check(t, p), sharedLabels+string(own), p.Runner.Sees) {
		t.Error(problem)
	}
}

func check(t *testing.T, p Project) *pat.Result {
	t.Helper()
	dir, err := filepath.EvalSymlinks(p.Dir)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, p.Features, "shared.feature"), sharedFeature, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	o := pat.Options{IgnoreTags: []string{"@JIRA-*"}}
	set, err := record.Run(t.Context(), record.Options{
		Config: runner.Config{Dir: dir, Command: p.Command}, Runners: runner.Set{p.Runner}, Output: t.Output(),
		Reruns: func(set *trace.Set) []trace.Scenario { return pat.Doubts(set, o) }, CountCalls: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	return pat.Semantic(set, o)
}

// compare lists where a result departs from the labels.
func compare(r *pat.Result, labels string, sees runner.Sight) (problems []string) {
	titles, gates, reasons := map[string]int{}, map[string]string{}, map[string]string{}
	for _, p := range r.Places {
		titles[p.Name]++
	}
	for _, n := range r.Skipped {
		problems = append(problems, n.Name+" was not compared: "+n.Reason)
	}
	for _, f := range r.Findings {
		if reasons[f.Redundant.Name] = f.Reason; f.Gates {
			gates[f.Redundant.Name] = f.Keep.Name
		}
	}
	for line := range strings.Lines(labels) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		switch {
		case row[0] == "relation":
		case len(row) != 4 || titles[row[1]] != 1 || titles[row[2]] != 1:
			problems = append(problems, "this row does not name two scenarios, each by a title of its own: "+line)
		case row[0] == "duplicate" && !sees.Has(runner.Values):
			if !advises(r, row[1], row[2]) && !advises(r, row[2], row[1]) {
				problems = append(problems, "no advice for: "+line+reasons[row[1]]+reasons[row[2]])
			}
		case !takeGate(gates, row[0], row[1], row[2]):
			problems = append(problems, "no gate for: "+line+reasons[row[1]]+reasons[row[2]])
		}
	}
	for _, gone := range slices.Sorted(maps.Keys(gates)) {
		problems = append(problems, "wrong gate: "+gone+" goes because of "+gates[gone]+". "+reasons[gone])
	}
	return problems
}

// advises reports whether the advice on one scenario names the other.
func advises(r *pat.Result, one, other string) bool {
	return slices.ContainsFunc(r.Findings, func(f pat.Finding) bool {
		isOther := func(n pat.Neighbour) bool { return n.Name == other }
		return f.Redundant.Name == one && slices.ContainsFunc(f.Alike, isOther)
	})
}

// takeGate removes the gate that a row asks for, and reports whether the row is met.
func takeGate(gates map[string]string, relation, a, b string) bool {
	switch {
	case gates[a] == b && (relation == "duplicate" || relation == "subsumed"):
		delete(gates, a)
	case gates[b] == a && (relation == "duplicate" || relation == "paste"):
		delete(gates, b)
	default:
		return relation == "distinct"
	}
	return true
}
