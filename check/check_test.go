package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/check/testdata/toy"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/jvm"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store"
)

// runners is the list that the command line has, and one line more.
var runners = runner.Set{
	godog.Runner,
	jvm.Runner,
	toy.Runner,
}

const cart = `Feature: Cart
  Scenario: pay
    Given a cart
    When I pay
  Scenario: pay loudly
    Given a CART
    When I PAY
  Scenario: leave
    Given a cart
    When I leave
`

func toyProject(t *testing.T) check.Options {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(dir, fstest.MapFS{"Toyfile": {}, "cart.toy": {}, "cart.feature": {Data: []byte(cart)}})
	}
	if err != nil {
		t.Fatal(err)
	}
	return check.Options{
		Options: record.Options{Config: runner.Config{Dir: dir}, Runners: runners, Output: t.Output()},
		Gate:    check.Gate{FailOn: check.ProvableKinds}, Mode: check.Semantic,
		Program: func() string { return "test" },
	}
}

// gating runs a check, and lists the findings that gate.
func gating(t *testing.T, o check.Options) (v *check.Verdict, pairs string) {
	t.Helper()
	v, err := check.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	} else if v.Failure != nil {
		t.Fatal(v.Failure)
	}
	for _, f := range v.Findings {
		if f.Gates {
			pairs += f.Redundant.Name + " < " + f.Keep.Name + ";"
		}
	}
	return v, pairs
}

func TestANewRunnerGetsAVerdictAndABaseline(t *testing.T) {
	o := toyProject(t)
	v, pairs := gating(t, o)
	if pairs != "pay loudly < pay;" || len(v.Unrun) > 0 {
		t.Fatalf("got %q, and %v did not run", pairs, v.Unrun)
	}
	for _, s := range v.Set.Scenarios {
		if gap := s.Steps[0].Gap; gap.Reason != trace.NoValues {
			t.Errorf("%s has the gap %v, though its probe follows no values", s.Name, gap)
		}
	}
	if n, err := o.Accept(v); n != 1 || err != nil {
		t.Fatalf("accepted %d: %v", n, err)
	}
	if _, pairs := gating(t, o); pairs != "" {
		t.Errorf("%s gates in spite of the baseline", pairs)
	}
}

func TestStoredTracesAreRenewedWithTheRunnersCode(t *testing.T) {
	t.Setenv(seal.Variable, strings.Repeat("0123456789abcdef", 4))
	o := toyProject(t)
	v, err := check.Record(t.Context(), o, trace.Shard{})
	if o.Traces = []string{filepath.Join(t.TempDir(), "traces.xml")}; err == nil {
		err = store.Write(o.Traces[0], v.Set)
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, pairs := gating(t, o); pairs != "pay loudly < pay;" {
		t.Errorf("got %q", pairs)
	}
	if err := os.WriteFile(filepath.Join(o.Dir, "cart.toy"), []byte("edited"), 0o600); err != nil {
		t.Fatal(err)
	}
	if v, _ := gating(t, o); v.Reran != "Reran 3 of 3 scenarios: cart.toy has changed." {
		t.Errorf("got %q", v.Reran)
	}
}

func TestTheCacheStandsInForNoScenarioThatShowsNoProductionCode(t *testing.T) {
	t.Setenv(seal.Variable, strings.Repeat("0123456789abcdef", 4))
	t.Setenv("BDDUP_CACHE", t.TempDir())
	o := toyProject(t)
	o.Local, o.Outputs = true, []string{filepath.Join(o.Dir, "report.json")}
	for _, c := range []struct {
		file, content, want string
		fresh               int
	}{
		{"README.md", "", "", 0},
		{"more.feature", "Feature: More\n  Scenario: wait\n    When I wait\n", "4 of 4 scenarios: each may depend", 3},
		{"report.json", "{}", "4 of 4 scenarios: each may depend", 4},
		{"cart.toy", "edited", "4 of 4 scenarios: cart.toy has changed", 0},
		{".env", "MODE=1", "4 of 4 scenarios: a file that is no source has changed", 4},
	} {
		if err := os.WriteFile(filepath.Join(o.Dir, c.file), []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		if fresh, _ := check.ReadLast(o.Dir, nil).Fresh(t.Context(), o); len(fresh) != c.fresh {
			t.Errorf("%s: %d traces are fresh, want %d", c.file, len(fresh), c.fresh)
		}
		if v, pairs := gating(t, o); pairs != "pay loudly < pay;" || !strings.Contains(v.Reran, c.want) {
			t.Errorf("%s: got %q and %q, want %q", c.file, pairs, v.Reran, c.want)
		}
	}
}

func TestWhatAProbeDoesNotDeclareIsRefused(t *testing.T) {
	o := toyProject(t)
	o.Mode = check.Paper
	if _, err := check.Run(t.Context(), o); !strings.Contains(fmt.Sprint(err), "the probe for toy does not see") {
		t.Errorf("paper mode: got %v", err)
	}
	if err := mutation.Supported(o.Options); !strings.Contains(fmt.Sprint(err), "has a toy suite") {
		t.Errorf("audit: got %v", err)
	}
}
