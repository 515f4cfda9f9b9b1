//go:build unix

package e2e_test

import (
	"encoding/json"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bddup/bddup/internal/testkit/jstest"
)

// cucumberJS gives the current folder a node_modules.
func cucumberJS(ts *testscript.TestScript, args []string) {
	ts.Check(jstest.Install(ts.MkAbs("."), args[0]))
}

func TestGettingStartedWithJavaScriptGivesTheLabelledPairs(t *testing.T) {
	t.Parallel()
	dir := follow(t, "docs/javascript.md", "lending-js")
	var report exampleReport
	if err := json.Unmarshal(runIn(t, dir, 0, "cat", "bddup.json"), &report); err != nil {
		t.Fatal(err)
	}
	requireLabelledPairs(t, dir, report, 5)
}
