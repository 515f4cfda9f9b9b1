package pat

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// outline spells rows as "left step/status/right step", with "+" for a step that goes on.
func outline(rows []Row) string {
	side := func(c Cell) string {
		if c.Step != nil {
			return c.Step.Text
		}
		return map[bool]string{true: "+"}[c.Event != nil]
	}
	var lines []string
	for _, r := range rows {
		lines = append(lines, side(r.A)+"/"+r.Status+"/"+side(r.B))
	}
	return strings.Join(lines, "; ")
}

// keeping puts steps that only keep a value before a script.
func keeping(s trace.Scenario, texts ...string) trace.Scenario {
	var steps []trace.Step
	for _, text := range texts {
		steps = append(steps, trace.Step{Role: trace.Own, Phase: "given", Text: text, Definition: text})
	}
	s.Steps = append(steps, s.Steps...)
	return s
}

func TestRows(t *testing.T) {
	unfollowed := keeping(script(2, "set x 1"), "3000 grams")
	unfollowed.Steps[0].Gap.Reason = trace.Unfollowed
	for name, c := range map[string]struct {
		a, b trace.Scenario
		want string
	}{
		"a value in other words": {
			keeping(script(1, "set x 1"), "3 kg"), keeping(script(2, "set x 1"), "3000 grams"),
			"3 kg/same/3000 grams; set x 1/same/set x 1",
		},
		"another value": {
			keeping(script(1, "set x 1"), "3 kg"), keeping(script(2, "set x 2"), "4 kg"),
			"3 kg/differs/4 kg; set x 1/differs/set x 2",
		},
		"a step that was not followed": {
			keeping(script(1, "set x 1"), "3 kg"), unfollowed, "3 kg/only-a/; /only-b/3000 grams; set x 1/same/set x 1",
		},
		"a prefix": {
			script(1, "set x 1", "get x"), keeping(script(2, "set x 1"), "3 kg"),
			"/same/3 kg; set x 1/same/set x 1; get x/only-a/; +/only-a/",
		},
		"another order": {
			script(1, "set x 1", "set y 1"), script(2, "set y 1", "set x 1"),
			"set x 1/moved/; set y 1/same/set y 1; /moved/set x 1",
		},
		"one wording, other calls": {
			saying(script(1, "set x 1"), "pay 1"), saying(script(2, "set y 2"), "pay 2"),
			"pay 1/only-a/pay 2; /only-b/+",
		},
	} {
		if got := outline(rows(Options{}.itemsOf(&c.a), Options{}.itemsOf(&c.b))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestStepsWithOtherDocStringsDiffer(t *testing.T) {
	note := func(line int, content string) gherkin.Scenario {
		step := gherkin.Step{Text: "a note", DocString: &gherkin.DocString{Content: content}}
		return gherkin.Scenario{Line: line, Steps: []gherkin.Step{step}}
	}
	rows := StepAligner([]gherkin.Scenario{note(1, "a"), note(2, "b")})(Place{Line: 1}, Place{Line: 2})
	if got := outline(rows); got != "a note/differs/a note" || rows[0].B.Written.DocString.Content != "b" {
		t.Errorf("got %s", got)
	}
}

func TestLongScenariosAlignWithoutATable(t *testing.T) {
	pairs := heaviest(100_000, 100_000, func(i, j int) int32 { return int32(truth(i == j && i != 7)) })
	if len(pairs) != 99_999 || pairs[7] != [2]int{8, 8} {
		t.Errorf("%d pairs, of which the eighth is %v", len(pairs), pairs[7])
	}
}
