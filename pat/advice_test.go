package pat

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

func parsed(t *testing.T, text string) []gherkin.Scenario {
	t.Helper()
	file, err := gherkin.Parse("a.feature", []byte("Feature: F\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	return file.Scenarios
}

// played runs scenarios on glue that is a function from a step to "Call branch branch... ?check".
func played(scenarios []gherkin.Scenario, o Options, glue func(gherkin.Step) string) *Result {
	var runs []trace.Scenario
	for _, s := range scenarios {
		run := trace.Scenario{File: s.File, Line: s.Line, Name: s.Name, Look: 1, Position: s.Line, Status: trace.Passed}
		for _, step := range s.Steps {
			does, input, _ := strings.Cut(glue(step), "=")
			call, check, checks := strings.Cut(does, "?")
			var events []trace.Event
			if names := strings.Fields(call); len(names) > 0 {
				events = append(events, trace.Event{Kind: trace.KindCall, Name: names[0], Input: input, Branches: names[1:]})
			}
			if checks {
				events = append(events, trace.Event{Kind: trace.KindCheck, Name: check, Input: check + input})
			}
			run.Steps = append(run.Steps, trace.Step{
				Role: map[bool]trace.Role{false: trace.Own, true: trace.Background}[step.Background],
				Line: step.Line, Phase: string(step.Phase), Text: step.Text,
				Definition: step.Text + docText(&step), Events: events,
			})
		}
		runs = append(runs, run)
	}
	o.Written = func(p Place) *gherkin.Scenario {
		return &scenarios[slices.IndexFunc(scenarios, func(s gherkin.Scenario) bool { return s.Line == p.Line })]
	}
	return Semantic(twice(nil, runs...), o)
}

func bank(step gherkin.Step) string {
	for _, rule := range [][2]string{
		{"an account", "Open open"}, {"a customer", "Register register"}, {"too much", "Withdraw withdraw refuse"},
		{"withdraw", "Withdraw withdraw pay"}, {"takes out", "Withdraw withdraw pay"}, {"deposit", "Deposit deposit"},
		{"balance", "Balance balance ?Balance"}, {"left", "Balance balance ?Balance"}, {"close", "Close close"},
	} {
		if strings.Contains(step.Text, rule[0]) {
			return rule[1] + "=" + step.Text
		}
	}
	panic(step.Text)
}

const accounts = `
Scenario: A withdrawal
  Given an account with 100
  When I withdraw 30
  Then the balance is 70
Scenario: An overdraft
  Given an account with 100
  When I withdraw too much
  Then the balance is 100
Scenario: A deposit
  Given an account with 100
  When I deposit 30
  Then the balance is 130
Scenario: Closing
  Given an account with 100
  When I withdraw 100
  And I close it
Scenario: Cash from the machine
  Given a customer "Ann"
  And an account with 55
  When "Ann" takes out 5
  Then 50 is left
`

func pairs(r *Result) (all []string) {
	for _, f := range r.Findings {
		all = append(all, fmt.Sprint(f.Redundant.Name, " ", f.Kind, " ", f.Keep.Name))
	}
	return all
}

func TestOtherWordsAndDataAreSimilarAndAnotherRuleIsNot(t *testing.T) {
	r := played(parsed(t, accounts), Options{}, bank)
	if want := []string{"A withdrawal similar Cash from the machine"}; !slices.Equal(pairs(r), want) {
		t.Fatalf("got %q", pairs(r))
	}
	f := r.Findings[0]
	if f.Gates || f.Proven || f.Score <= 0 || f.Score >= 1 || f.Alike[0].Place != f.Keep ||
		!strings.Contains(f.Reason, "call Withdraw") || !slices.Contains(f.Differences, "100 instead of 55") {
		t.Errorf("%+v", f)
	}
	_, nearest, err := r.Nearest(Place{File: "a.feature", Line: 3}, 4)
	overdraft := slices.IndexFunc(nearest, func(l Likeness) bool { return l.Name == "An overdraft" })
	if err != nil || nearest[0].Place != f.Keep || !strings.Contains(nearest[overdraft].Reason, "the branch at pay") {
		t.Errorf("%+v, %v", nearest, err)
	}
	if _, _, err := r.Nearest(Place{File: "a.feature", Line: 4}, 1); err == nil || !strings.Contains(err.Error(), "3, 7, 11") {
		t.Errorf("a step's line gave %v", err)
	}
}

func TestTheNewScenarioGetsTheAdvice(t *testing.T) {
	for _, name := range []string{"A withdrawal", "Cash from the machine"} {
		r := played(parsed(t, accounts), Options{IsNew: func(p Place) bool { return p.Name == name }}, bank)
		if len(r.Findings) != 1 || r.Findings[0].Redundant.Name != name {
			t.Errorf("%s is new: %q", name, pairs(r))
		}
	}
}

func TestRowsOfAnOutlineMakeOneEntry(t *testing.T) {
	r := played(parsed(t, `
Scenario Outline: Taking <n>
  Given an account with 100
  When I withdraw <n>
  Then the balance is <rest>
  Examples:
    | n | rest |
    | 1 | 99   |
    | 2 | 98   |
    | 3 | 97   |
    | 4 | 96   |`), Options{}, bank)
	if len(r.Findings) != 1 || len(r.Findings[0].Rows) != 2 || r.Findings[0].Kind != SamePath {
		t.Errorf("%+v", r.Findings)
	}
}

func TestActionsInThensAreNotMergeable(t *testing.T) {
	r := played(parsed(t, `
Scenario: In
  Given an account with 5
  Then a deposit works
Scenario: Out
  Given an account with 5
  Then I can close it`), Options{}, bank)
	if len(r.Findings) > 0 {
		t.Errorf("got %q", pairs(r))
	}
}

func TestScenariosThatShareOnlyABackgroundAreNotAlike(t *testing.T) {
	r := played(parsed(t, `
Background:
  Given an account with 5
Scenario: Weeks are seven days
  Then a week has 7 days
Scenario: Euros are a hundred cents
  Then a euro is 100 cents
Scenario: Paying in
  When I deposit 1`), Options{}, func(step gherkin.Step) string {
		if step.Phase == gherkin.Then {
			return "?constant=" + step.Text
		}
		return bank(step)
	})
	if len(r.Findings) > 0 {
		t.Errorf("got %q", pairs(r))
	}
}

func TestTitlesThatNameAnotherCaseAreSuspect(t *testing.T) {
	for titles, want := range map[[2]string]string{
		{"The date is after today", "The date is not after today"}:  "opposite",
		{"The date is after today", "The date isn't after today"}:   "opposite",
		{"A date before the start", "A date after the start"}:       "opposite",
		{"A valid token", "An invalid token"}:                       "opposite",
		{"Le compte est ouvert", "Le compte n'est pas ouvert"}:      "opposite",
		{"Reading with GET", "Reading with HEAD"}:                   `says "head" where the steps have "get"`,
		{"Waiting 60 days", "Waiting 30 days"}:                      `keeper's title says "60"`,
		{"Ten days late", "Ten days late, again"}:                   "",
		{"Case 30", "Case 31"}:                                      "",
		{"Copy one", "Copy two"}:                                    "",
		{"A token is not valid", "A token is invalid"}:              "",
		{"No overdraft", "Ann asks for too much"}:                   "",
		{"The first copy", "The last copy"}:                         "",
		{"Members pay on time", "A reader does not owe us a thing"}: "",
	} {
		const steps = "\n  When I GET it after 30 days\n"
		f := Static(parsed(t, "Scenario: "+titles[0]+steps+"Scenario: "+titles[1]+steps), Options{}).Findings[0]
		if !f.Gates || !strings.Contains(f.Suspect, want) || (want == "") != (f.Suspect == "") {
			t.Errorf("%q: got %q", titles, f.Suspect)
		}
	}
}

func TestWhatGlueIgnoresIsSuspect(t *testing.T) {
	note := func(text string) string { return "Scenario: A\n When I note:\n  \"\"\"\n  " + text + "\n  \"\"\"\n" }
	named := func(name string) string { return "Scenario: A\n Given cart " + name + "\n When I fill " + name + "\n" }
	for text, want := range map[string]string{
		note("torn") + note("stained"):                                           "the doc string at line 8",
		note(`{"a": 1, "b": 2}`) + note(`{"b":2.0,"a":1}`):                       "",
		"Scenario: A\n When I pay 3\nScenario: B\n When I pay 4\n":               "same for 4 at line 5 as for 3",
		"Scenario: A\n When I load 3 kg\nScenario: B\n When I load 3000 g\n":     "",
		named(`"x"`) + named(`"y"`):                                              "",
		"Scenario Outline: <t>\n When I pay\n Examples:\n |t|\n |A|\n |A too|\n": "",
		"Scenario Outline: A\n When I pay\n Examples:\n |amount|\n |2|\n |9|\n":  `no step uses the column "amount"`,
	} {
		f := played(parsed(t, text), Options{}, func(gherkin.Step) string { return "Do it" }).Findings[0]
		if !f.Gates || !strings.Contains(f.Suspect, want) || (want == "") != (f.Suspect == "") {
			t.Errorf("%s: gates %t, suspect %q", text, f.Gates, f.Suspect)
		}
	}
}

func TestStaticModeRanksByStepsAndWords(t *testing.T) {
	r := Static(parsed(t, `
Scenario: A member renews a loan
  Given the member "Ada" has borrowed "Emma"
  When she renews "Emma"
  Then the loan is extended by 21 days
Scenario: A reserved book stays due
  Given the member "Ada" has borrowed "Emma"
  When she renews "Emma"
  Then the loan is not extended by 21 days
Scenario: Searching
  When I search for "Emma"
  Then I see 1 title
Scenario: Renewing a loan
  Given the member "Max" has borrowed "Dracula"
  When she renews "Dracula"
  Then the loan is extended by 21 days`), Options{})
	if want := []string{"Renewing a loan similar A member renews a loan"}; !slices.Equal(pairs(r), want) {
		t.Errorf("got %q", pairs(r))
	}
}

// Each scenario has at most one finding, following keepers ends, and the order of the traces does not count.
func TestAdviceIsAForestAndSteady(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	similar := 0
	for range 50 {
		var scenarios []trace.Scenario
		for line := range 30 {
			steps := []string{fmt.Sprint("set x", random.IntN(3), " ", line)}
			for range 1 + random.IntN(4) {
				steps = append(steps, fmt.Sprint("get y", random.IntN(4)))
			}
			scenarios = append(scenarios, script(line, steps...))
		}
		findings := Semantic(twice(nil, scenarios...), Options{}).Findings
		slices.Reverse(scenarios)
		if again := Semantic(twice(nil, scenarios...), Options{}).Findings; !reflect.DeepEqual(findings, again) {
			t.Fatalf("first %+v\nthen %+v", findings, again)
		}
		keeper := map[Place]Place{}
		for _, f := range findings {
			if _, twice := keeper[f.Redundant]; twice || f.Score <= 0 || f.Score > 1 || len(f.Alike) > maxAlike {
				t.Fatalf("%+v", f)
			}
			keeper[f.Redundant], similar = f.Keep, similar+int(truth(f.Kind == Similar))
		}
		for p := range keeper {
			for hops := 0; p != (Place{}); hops, p = hops+1, keeper[p] {
				if hops > len(scenarios) {
					t.Fatalf("%v is on a cycle", p)
				}
			}
		}
	}
	if similar < 100 {
		t.Errorf("only %d pieces were checked", similar)
	}
}

func TestTheScenarioWithABranchOfItsOwnGetsNoAdvice(t *testing.T) {
	glue := func(step gherkin.Step) string {
		if step.Text == "I withdraw 1" {
			return "Withdraw withdraw pay fee=1"
		}
		return bank(step)
	}
	r := played(parsed(t, accounts+`
Scenario: A fee
  Given an account with 9
  When I withdraw 1
  Then the balance is 7`), Options{}, glue)
	if slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Redundant.Name == "A fee" }) {
		t.Errorf("got %q", pairs(r))
	}
}

func TestRowsKeepTheirKeepersAmongTheAlike(t *testing.T) {
	const outline = `
Scenario Outline: %s
  When I %s
  Then the balance is 5
  Examples:
    | what |
    | deposit 1 |
    | close it |
`
	both := fmt.Sprintf(outline, "Old", "<what>") + fmt.Sprintf(outline, "New", "now <what>")
	r := played(parsed(t, both), Options{}, bank)
	if len(r.Findings) != 1 || len(r.Findings[0].Rows) != 1 || len(r.Findings[0].Alike) != 2 ||
		r.Findings[0].Alike[0].Name != r.Findings[0].Alike[1].Name {
		t.Errorf("%+v", r.Findings)
	}
}

func TestWeakAdviceStopsAtHalfOfASuite(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "Scenario: %c%c\n", 'a'+i/10, 'a'+i%10)
		fmt.Fprintf(&text, "  When I withdraw %d\n  Then the balance is %d\n", i, 900-i)
	}
	scenarios := parsed(t, text.String())
	if r := played(scenarios, Options{}, bank); len(r.Findings) != 49 {
		t.Errorf("%d pieces", len(r.Findings))
	}
	if r := played(scenarios, Options{IsNew: func(p Place) bool { return p.Line > 3 }}, bank); len(r.Findings) != 99 {
		t.Errorf("%d pieces about 99 new scenarios", len(r.Findings))
	}
}

// A baseline takes each scenario that it does not name for new.
func TestAGuessAtWhatIsNewLeavesAdviceAsItIs(t *testing.T) {
	want := pairs(played(parsed(t, accounts), Options{}, bank))
	for _, s := range parsed(t, accounts) {
		guess := Options{IsNew: func(p Place) bool { return p.Name == s.Name }, GuessesNew: true}
		if got := pairs(played(parsed(t, accounts), guess, bank)); !slices.Equal(got, want) {
			t.Errorf("with %s: got %q, want %q", s.Name, got, want)
		}
	}
}
