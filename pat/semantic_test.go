package pat

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
)

// script builds an execution from steps such as "set x 1" (an action that writes
// x), "get x" (a Then that reads x and checks the result) and "see" (a Then that
// leaves no event).
func script(line int, steps ...string) trace.Scenario {
	s := trace.Scenario{File: "a.feature", Line: line, Name: fmt.Sprint("title ", line), Look: 1, Position: line, Status: trace.Passed}
	n := 0
	for _, text := range steps {
		words := strings.Fields(text)
		step := trace.Step{Role: trace.Own, Phase: "then", Text: text, Definition: text}
		if words[0] != "see" {
			e := trace.Event{Kind: trace.KindCall, Name: words[0] + words[1], Input: text, Branches: []string{words[0] + words[1]}}
			if words[0] == "set" {
				step.Phase = "when"
			}
			if step.Events = []trace.Event{e}; words[0] == "get" {
				step.Events = append(step.Events, trace.Event{Kind: trace.KindCheck, Input: text, From: []trace.Ref{{Event: n}}})
			}
		}
		n += len(step.Events)
		s.Steps = append(s.Steps, step)
	}
	return s
}

// twice gives each execution a second look, which change may alter.
func twice(change func(*trace.Scenario), scenarios ...trace.Scenario) *trace.Set {
	set := &trace.Set{Scenarios: scenarios}
	for _, s := range scenarios {
		s.Look, s.Position, s.Steps = 2, 100-s.Position, slices.Clone(s.Steps)
		for i := range s.Steps {
			s.Steps[i].Events = slices.Clone(s.Steps[i].Events)
		}
		if change != nil {
			change(&s)
		}
		set.Scenarios = append(set.Scenarios, s)
	}
	return set
}

func verdicts(set *trace.Set) string {
	var lines []string
	for _, f := range Semantic(set, Options{}).Findings {
		lines = append(lines, fmt.Sprint(f.Redundant.Line, " ", f.Kind, " ", f.Keep.Line, map[bool]string{false: " advice"}[f.Gates]))
	}
	return strings.Join(lines, "; ")
}

func TestKinds(t *testing.T) {
	for name, c := range map[string]struct{ a, b, want string }{
		"equal":                     {"set x 1,get x", "set x 1,get x", "2 identical 1"},
		"independent actions":       {"set x 1,set y 1,get x", "set y 1,set x 1,get x", "2 reordered 1 advice"},
		"checks in another order":   {"set x 1,get x,get y", "set x 1,get y,get x", "2 reordered 1 advice"},
		"dependent actions":         {"set x 1,set x 2,get y", "set x 2,set x 1,get y", "2 reordered 1 advice"},
		"a repeat":                  {"set x 1,get x,get x,set y 1", "set x 1,get x,set y 1", "1 reordered 2 advice"},
		"a prefix, first":           {"set x 1,get x,get y", "set x 1,get x", "2 subsumed 1"},
		"a prefix":                  {"set x 1,get x", "set x 1,get x,set x 2,get x", "1 subsumed 2"},
		"a check less":              {"set x 1,get x,get z", "set x 1,get x,get y,get z", "1 subsumed 2 advice"},
		"an action in the gap":      {"set x 1,get x", "set x 1,set y 1,get x", ""},
		"an action before":          {"set x 1,get x", "set y 1,set x 1,get x", ""},
		"other checks":              {"set x 1,get x", "set x 1,get y", "2 mergeable 1 advice"},
		"checks that left no trace": {"set x 1,see a", "set x 1,see b", "2 mergeable 1 advice"},
	} {
		set := twice(nil, script(1, strings.Split(c.a, ",")...), script(2, strings.Split(c.b, ",")...))
		if got := verdicts(set); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEvidence(t *testing.T) {
	result := func(s *trace.Scenario, digest string) {
		s.Steps[0].Events[0].Outputs = []trace.Output{{Name: "0", Digest: digest}}
	}
	reword := func(s *trace.Scenario) { s.Steps[0].Definition += fmt.Sprint(s.Line) }
	for name, c := range map[string]struct {
		each func(*trace.Scenario)
		want string
	}{
		"results that always differ": {func(s *trace.Scenario) { result(s, fmt.Sprint(s.Line)) }, "2 identical 1 advice"},
		"results that are noise":     {func(s *trace.Scenario) { result(s, fmt.Sprint(s.Line, s.Look)) }, "2 identical 1"},
		"a branch of its own":        {func(s *trace.Scenario) { s.Steps[0].Events[0].Branches = []string{fmt.Sprint(s.Line)} }, "2 identical 1 advice"},
		"an incidental branch of its own": {func(s *trace.Scenario) {
			s.Steps[0].Events[0].Incidental = []string{fmt.Sprint(s.Line)}
		}, "2 identical 1 advice"},
		"a branch for whichever runs second": {func(s *trace.Scenario) {
			s.Steps[0].Events[0].Branches = []string{fmt.Sprint(s.Line == s.Look)}
		}, "2 identical 1 advice"},
		"a status for whichever runs second": {func(s *trace.Scenario) {
			s.Steps[0].Events[0].Outputs = []trace.Output{{Name: trace.StatusOutput, Digest: fmt.Sprint(s.Line == s.Look)}}
		}, "2 identical 1 advice"},
		"a cold cache, other steps": {func(s *trace.Scenario) {
			s.Steps[0].Events[0].Branches = []string{fmt.Sprint(s.Line == s.Look)}
			reword(s)
		}, "2 identical 1"},
		"a counter": {func(s *trace.Scenario) { result(s, fmt.Sprint(s.Line == s.Look)) }, "2 identical 1"},
		"set-up by whichever runs first": {func(s *trace.Scenario) {
			if s.Line == s.Look {
				s.Steps[0].Events[0].Branches = []string{"once", "setx"}
			}
		}, "2 identical 1"},
		"branches of other threads": {func(s *trace.Scenario) {
			s.Steps[0].Events[0].Branches, s.Steps[0].Concurrent = []string{fmt.Sprint(s.Line)}, s.Look == s.Line
		}, "2 identical 1"},
		"a paste with its title":   {func(s *trace.Scenario) { s.Name = "A"; result(s, fmt.Sprint(s.Line)) }, "2 identical 1"},
		"other suites":             {func(s *trace.Scenario) { s.Suite = fmt.Sprint(s.Line) }, "2 identical 1 advice"},
		"other folders":            {func(s *trace.Scenario) { s.Dir = fmt.Sprint(s.Line) }, "2 identical 1 advice"},
		"format 1, the same steps": {func(s *trace.Scenario) { s.Steps[0].Gap.Reason = trace.OldRules }, "2 identical 1"},
		"format 1, other steps":    {func(s *trace.Scenario) { s.Steps[0].Gap.Reason = trace.OldRules; reword(s) }, "2 identical 1 advice"},
		"a cut trace":              {func(s *trace.Scenario) { s.Steps[0].Gap.Reason = trace.Cut }, "2 identical 1 advice"},
		"untraced, the same steps": {func(s *trace.Scenario) { s.Steps[0].Gap.Reason = trace.Unfollowed }, "2 identical 1"},
		"untraced, other steps":    {func(s *trace.Scenario) { s.Steps[0].Gap.Reason = trace.Unfollowed; reword(s) }, "2 identical 1 advice"},
		"untraced, other hooks": {func(s *trace.Scenario) {
			s.Steps[0].Gap.Reason, s.Context = trace.Unfollowed, fmt.Sprint(s.Line)
		}, "2 identical 1 advice"},
		"failing the second time": {func(s *trace.Scenario) {
			if s.Look == 2 && s.Line == 1 {
				s.Status = trace.Failed
			}
		}, "2 identical 1 advice"},
	} {
		set := twice(nil, script(1, "set x 1", "get x"), script(2, "set x 1", "get x"))
		for i := range set.Scenarios {
			c.each(&set.Scenarios[i])
		}
		if got := verdicts(set); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOneLookIsNotEnough(t *testing.T) {
	set := &trace.Set{Scenarios: []trace.Scenario{script(1, "set x 1", "get x"), script(2, "set x 1", "get x"), script(3, "set y 1")}}
	if got := verdicts(set); got != "2 identical 1 advice" {
		t.Errorf("got %q", got)
	}
	if again := Doubts(set, Options{}); len(again) != 2 || again[0].Line+again[1].Line != 3 {
		t.Errorf("doubts: %v", again)
	}
	if again := Doubts(twice(nil, set.Scenarios...), Options{}); len(again) != 0 {
		t.Errorf("doubts after a second look: %v", again)
	}
}

func TestAScenarioInTwoSuitesNeedsAKeeperInBoth(t *testing.T) {
	in := func(suite string, s trace.Scenario) trace.Scenario { s.Suite = suite; return s }
	set := twice(nil, in("memory", script(1, "set x 1")), in("memory", script(2, "set x 1")), in("disk", script(2, "set x 1")))
	if got := verdicts(set); got != "1 subsumed 2" {
		t.Errorf("got %q", got)
	}
}

func TestTagsMustBeTheSameUnlessIgnored(t *testing.T) {
	for _, c := range []struct{ a, b, ignore, differing string }{
		{"@a @b", "@b @a @a", "", ""},
		{"@eu", "", "", "@eu"},
		{"@JIRA-1 @eu", "@eu @JIRA-22", "", "@JIRA-1 @JIRA-22"},
		{"@JIRA-1 @eu", "@eu @JIRA-22", "@JIRA-*", ""},
		{"@JIRA-1 @skip", "@JIRA-22", "JIRA-*", "@skip"},
		{"@jira-1 @xJIRA-1", "", "@JIRA-*", "@jira-1 @xJIRA-1"},
		{"@link:a/b @v1", "@v(", "@link:* @v?", ""},
		{"@ab", "", "@a. [", "@ab"},
	} {
		a, b := script(1, "set x 1"), script(2, "set x 1")
		a.Tags, b.Tags = strings.Fields(c.a), strings.Fields(c.b)
		f := Semantic(twice(nil, a, b), Options{IgnoreTags: strings.Fields(c.ignore)}).Findings[0]
		named := strings.Contains(f.Reason, "has "+c.differing+",") && strings.Contains(f.Reason, "--ignore-tags")
		if f.Gates != (c.differing == "") || f.Gates == named || f.Gates && (f.Keep.Line != 1 || f.MissingTags != nil) {
			t.Errorf("%+v: %+v", c, f)
		}
	}
}

func TestHooksAfterAScenarioKeepItFromLyingWithinAnother(t *testing.T) {
	for want, after := range map[string][]trace.Event{
		"1 subsumed 2": {
			{Kind: trace.KindCleanup, Name: "os.RemoveAll"},
			{Kind: trace.KindCheck, Input: "no error", From: []trace.Ref{{Event: 1}}},
		},
		"1 subsumed 2 advice": {{Kind: trace.KindCall, Name: "Close"}},
	} {
		short := script(1, "set x 1")
		short.Steps = append(short.Steps, trace.Step{Role: trace.After, Events: after})
		if got := verdicts(twice(nil, short, script(2, "set x 1", "set y 1"))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheScenarioWithAnExtraCheckStays(t *testing.T) {
	for phase, want := range map[string]string{"when": "1 identical 2", "then": "2 identical 1 advice"} {
		lax, strict := script(1, "set x 1", "get x"), script(2, "set x 1", "get x")
		lax.Steps[0].Phase, strict.Steps[0].Phase, strict.Steps[0].Definition = phase, phase, "other"
		strict.Steps[0].Events = append(strict.Steps[0].Events, trace.Event{Kind: trace.KindExtra, From: []trace.Ref{{}}})
		strict.Steps[1].Events[1].From = []trace.Ref{{Event: 2}}
		if got := verdicts(twice(nil, lax, strict)); got != want {
			t.Errorf("in a %s: got %q, want %q", phase, got, want)
		}
	}
}

func TestKeeperAndBoundary(t *testing.T) {
	tagged := script(2, "set x 1", "get x")
	tagged.Tags = []string{"@smoke"}
	f := Semantic(twice(nil, script(1, "set x 1", "get x"), tagged), Options{}).Findings[0]
	if f.Keep.Line != 2 || !strings.Contains(f.KeepReason, "tags") {
		t.Errorf("kept line %d because %s", f.Keep.Line, f.KeepReason)
	}
	edge := script(2, "set x 30")
	edge.Steps[0].Events[0].Branches = []string{"fine.go:9:4=", "setx"}
	f = Semantic(twice(nil, script(1, "set x 60"), edge), Options{}).Findings[0]
	if f.Kind != SamePath || f.Keep.Line != 2 || !strings.Contains(f.Reason, "boundary of the comparison at fine.go:9:4") {
		t.Errorf("%+v", f)
	}
}

func TestJustThePrefixesGate(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vocabulary := []string{"set x 1", "set x 2", "set y 1", "get x", "get y"}
	gates := 0
	for range 300 {
		var scripts [][]string
		var scenarios []trace.Scenario
		for line := range 12 {
			steps := []string{vocabulary[random.IntN(3)]}
			for range random.IntN(4) {
				steps = append(steps, vocabulary[random.IntN(len(vocabulary))])
			}
			scripts, scenarios = append(scripts, steps), append(scenarios, script(line, steps...))
		}
		covers := func(keep, redundant int) bool {
			short, long := scripts[redundant], scripts[keep]
			return len(short) <= len(long) && slices.Equal(short, long[:len(short)])
		}
		gone := map[int]bool{}
		findings := slices.DeleteFunc(Semantic(twice(nil, scenarios...), Options{}).Findings, func(f Finding) bool { return !f.Gates })
		for _, f := range findings {
			if gates++; gone[f.Redundant.Line] || !covers(f.Keep.Line, f.Redundant.Line) {
				t.Fatalf("wrong gate: %v for %v", scripts[f.Redundant.Line], scripts[f.Keep.Line])
			}
			gone[f.Redundant.Line] = true
		}
		for _, f := range findings {
			if gone[f.Keep.Line] {
				t.Fatalf("the keeper %v is deleted too", scripts[f.Keep.Line])
			}
		}
		for a := range scripts {
			for b := range scripts {
				if a != b && !gone[a] && !gone[b] && covers(b, a) {
					t.Fatalf("missed: %v within %v", scripts[a], scripts[b])
				}
			}
		}
	}
	if gates < 500 {
		t.Errorf("only %d gates were checked", gates)
	}
}

func TestFingerprintsIgnorePlacesAndCountCopies(t *testing.T) {
	prints := func(lines ...int) (all []string) {
		var scenarios []trace.Scenario
		for _, line := range lines {
			scenarios = append(scenarios, script(line, "set x 1"))
		}
		for _, f := range Semantic(twice(nil, scenarios...), Options{}).Findings {
			all = append(all, f.Fingerprint)
		}
		return all
	}
	pair, triple := prints(1, 2), prints(10, 20, 30)
	if len(pair) != 1 || len(triple) != 2 || pair[0] != triple[0] || triple[0] == triple[1] {
		t.Errorf("pair %v, triple %v", pair, triple)
	}
}

func TestAlignPointsAtTheFirstDifference(t *testing.T) {
	set := twice(nil, script(1, "set x 1", "set y 1", "get y"), script(2, "set x 1", "set y 2", "get y"))
	a, err := Align(set, Place{File: "a.feature", Line: 1}, Place{File: "a.feature", Line: 2}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if row := a.Rows[a.Difference]; a.Difference != 1 || row.Note != "other values" || a.Finding.Kind != SamePath {
		t.Errorf("row %d: %+v; finding %+v", a.Difference, row, a.Finding)
	}
	if _, err := Align(set, Place{File: "a.feature", Line: 1}, Place{File: "a.feature", Line: 9}, Options{}); err == nil || !strings.Contains(err.Error(), "a.feature:9") {
		t.Errorf("a missing scenario gave %v", err)
	}
}

func TestAScenarioStaysIfItAloneFailsInSomeSuite(t *testing.T) {
	for _, c := range []struct{ first, second, want string }{
		{"", "web", "1 identical 2"},
		{"web", "web", "2 identical 1"},
		{"api", "web", "2 identical 1 advice"},
	} {
		set := twice(nil, script(1, "set x 1", "get x"), script(2, "set x 1", "get x"))
		for i, suite := range []string{c.first, c.second} {
			if failed := script(i+1, "set x 1"); suite != "" {
				failed.Suite, failed.Status = suite, trace.Failed
				set.Scenarios = append(set.Scenarios, failed)
			}
		}
		if got := verdicts(set); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		} else if f := Semantic(set, Options{}).Findings[0]; f.Gates == strings.Contains(f.Reason, "fails in another suite") {
			t.Errorf("%+v: the reason is %q", c, f.Reason)
		}
	}
}

func TestStepsOfWhichNothingIsKnownAreNotAlike(t *testing.T) {
	a, b := script(1, "see a", "see done"), script(2, "see b", "see done")
	for _, s := range []trace.Scenario{a, b} {
		s.Steps[0].Phase, s.Steps[0].Gap = "when", trace.Gap{Reason: trace.Unfollowed}
	}
	if got := verdicts(twice(nil, a, b)); got != "2 similar 1 advice" { // by their words alone
		t.Errorf("got %q", got)
	}
}

func TestExtrasAtTheEndCostAPrefixNoFurtherRerun(t *testing.T) {
	short, long := script(1, "set x 1", "get x"), script(2, "set x 1", "get x", "get y")
	for _, s := range []trace.Scenario{short, long} {
		last := &s.Steps[len(s.Steps)-1]
		last.Events = append(last.Events, trace.Event{Kind: trace.KindExtra, Name: "a new object", Input: "x"})
	}
	set := twice(nil, short, long)
	if again, got := Doubts(set, Options{}), verdicts(set); len(again) > 0 || got != "1 subsumed 2" {
		t.Errorf("%d are to run again; got %q", len(again), got)
	}
}
