package pat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
)

func TestWithoutValuesOnlyEqualStepsGate(t *testing.T) {
	first := func(s *trace.Scenario) *trace.Event { return &s.Steps[0].Events[0] }
	reword := func(s *trace.Scenario) {
		s.Steps[0].Definition, s.Steps[0].Text, s.Steps[0].Line = s.Name, strings.Repeat("so ", s.Line), s.Line
	}
	for name, c := range map[string]struct {
		each      func(*trace.Scenario)
		want, why string
	}{
		"a paste":        {func(*trace.Scenario) {}, "2 identical 1", "by definition and arguments"},
		"a random input": {func(s *trace.Scenario) { first(s).Input = fmt.Sprint(s.Line, s.Look) }, "2 identical 1", ""},
		"other words":    {reword, "2 identical 1 advice", "their steps differ"},
		"other hooks":    {func(s *trace.Scenario) { s.Context = s.Name }, "2 identical 1 advice", "hooks or fixtures"},
		"other glue": {func(s *trace.Scenario) {
			s.Steps[0].Definition = s.Name
		}, "2 identical 1 advice", "read the same"},
		"other words and branches": {func(s *trace.Scenario) {
			reword(s)
			first(s).Branches = []string{s.Name}
		}, "2 identical 1 advice", "only one of them takes the branch at"},
		"one step with other values": {func(s *trace.Scenario) {
			reword(s)
			s.Steps[0].Text = fmt.Sprint("wait ", s.Line, " days")
		}, "", ""},
		"other words, and only checks": {func(s *trace.Scenario) {
			reword(s)
			first(s).Kind, s.Steps[1].Events = trace.KindCheck, nil
		}, "", ""},
		"rows with other words": {func(s *trace.Scenario) { reword(s); s.Steps[0].Line = 9 }, "", ""},
		"other words and statuses": {func(s *trace.Scenario) {
			reword(s)
			first(s).Outputs = []trace.Output{{Name: trace.StatusOutput, Digest: s.Name}}
		}, "", ""},
		"a branch for the second, in the one run that they share": {func(s *trace.Scenario) {
			if s.Look == 1 {
				s.Position = 0
			} else if s.Line == 1 {
				first(s).Branches = []string{"known"}
			}
		}, "2 identical 1 advice", "runs second takes the branch"},
		"an input for whichever runs second": {func(s *trace.Scenario) {
			first(s).Input = fmt.Sprint(s.Line == s.Look)
		}, "2 identical 1 advice", "runs second has other values"},
		"the same beside other threads": {func(s *trace.Scenario) {
			first(s).Input, s.Steps[0].Concurrent = fmt.Sprint(s.Line == s.Look), true
		}, "2 identical 1 advice", "runs second has other values"},
		"a result for whichever runs second": {func(s *trace.Scenario) {
			first(s).Outputs = []trace.Output{{Name: "result", Digest: fmt.Sprint(s.Line == s.Look)}}
		}, "2 identical 1 advice", "runs second has other values"},
	} {
		set := twice(nil, script(1, "set x 1", "get x"), script(2, "set x 1", "get x"))
		for i := range set.Scenarios {
			s := &set.Scenarios[i]
			s.Steps[0].Gap.Reason, s.Steps[1].Gap.Reason = trace.NoValues, trace.NoValues
			c.each(s)
		}
		r, got := Semantic(set, Options{}), verdicts(set)
		if strings.Contains(got, "identical") != (c.want != "") || c.want != "" && got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		} else if c.want != "" && !strings.Contains(r.Findings[0].Reason, c.why) {
			t.Errorf("%s: the reason is %q", name, r.Findings[0].Reason)
		}
		if len(r.Unfollowed)+len(r.Unstable) > 0 {
			t.Errorf("%s: got the notes %v %v", name, r.Unfollowed, r.Unstable)
		}
	}
}
