package prune

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
)

func TestAFailureMidwayLeavesEveryFileAsItWas(t *testing.T) {
	const source = "Feature: A\n  Scenario: a\n    Given b\n  Scenario: c\n    Given b\n"
	// Permissions do not stop root. Here the second file's path fits in Linux's
	// 4,096 bytes, and that of a temporary file beside it does not.
	dir, deep := t.TempDir(), "z"
	for len(dir)+len(deep) < 4070 {
		deep += "/zzzzzzz"
	}
	if err := os.MkdirAll(filepath.Join(dir, deep), 0o700); err != nil {
		t.Fatal(err)
	}
	var findings []pat.Finding
	for _, file := range []string{"a.feature", deep + "/b.feature"} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		findings = append(findings, pat.Finding{Gates: true, Redundant: pat.Place{File: file, Line: 4}, Keep: pat.Place{File: file, Line: 2}})
	}
	plan, err := New(Take(gherkin.Open(dir, gherkin.Options{})), findings, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := plan.Apply(dir); err == nil || !strings.Contains(err.Error(), "was undone") {
		t.Fatalf("got %v", err)
	}
	for _, f := range findings {
		if now, err := os.ReadFile(filepath.Join(dir, f.Redundant.File)); err != nil || string(now) != source {
			t.Errorf("%s holds %q (%v)", filepath.Base(f.Redundant.File), now, err)
		}
	}
}
