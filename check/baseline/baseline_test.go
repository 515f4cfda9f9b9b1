package baseline_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

func TestVersion1Loads(t *testing.T) {
	f, err := baseline.Read("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	accepted, stale := f.Match(&pat.Result{Findings: []pat.Finding{{Fingerprint: "9d0c51e7a3b2486f10ce"}}})
	if f.Mode != "static" || !accepted["9d0c51e7a3b2486f10ce"] || len(stale) != 1 || !f.Knows(pat.Place{Name: `Café "late"`}) {
		t.Errorf("got %+v, %v, %v", f, accepted, stale)
	}
}

// The two copies of a tagged scenario once had it as their keeper. Now one is the other's.
func TestAnEntryOutlivesAChangeOfKeeper(t *testing.T) {
	judge := func(o pat.Options, titles ...string) *pat.Result {
		set := &trace.Set{}
		for i, title := range titles {
			for look := 1; look <= 2; look++ {
				step := trace.Step{Role: trace.Own, Text: title, Events: []trace.Event{{Kind: trace.KindCall}}, Definition: title}
				s := trace.Scenario{Line: i, Name: title, Look: look, Status: trace.Passed, Steps: []trace.Step{step}}
				if i == 0 {
					s.Tags = []string{"@smoke"}
				}
				set.Scenarios = append(set.Scenarios, s)
			}
		}
		return pat.Semantic(set, o)
	}
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := baseline.Write(path, "semantic", judge(pat.Options{IgnoreTags: []string{"*"}}, "A", "B", "C").Findings); err != nil {
		t.Fatal(err)
	}
	f, err := baseline.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	now := judge(pat.Options{}, "A", "B", "C", "C")
	accepted, stale := f.Match(now)
	var got []string
	for _, finding := range now.Findings {
		got = append(got, fmt.Sprint(finding.Redundant.Name, finding.Keep.Name, " ", accepted[finding.Fingerprint]))
	}
	if want := "[BA true CB true CB false]"; fmt.Sprint(got) != want || len(stale) > 0 {
		t.Errorf("got %v and stale %v, want %s", got, stale, want)
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	sample, err := os.ReadFile("testdata/v1.json")
	path := filepath.Join(t.TempDir(), "cut.json")
	for size := range bytes.TrimSpace(sample) {
		if err = os.WriteFile(path, sample[:size], 0o600); err != nil {
			break
		}
		if f, err := baseline.Read(path); err == nil {
			t.Errorf("%d bytes give %+v", size, f)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
