package build

import (
	"os"
	"path/filepath"
	"regexp"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/godog/internal/mutate"
)

// Glue can fail its test and no step, as with t.Errorf. So in a build with mutants, package testing
// tells of each failure. It imports a package of one hook, which never needs to be compiled again.

const (
	failurePath = "bddupfailure"
	failureHook = "package bddupfailure\n\nvar Noticed = func() {}\n"
	setSwitches = `package probe

import (
	"` + failurePath + `"
	toggle "` + mutate.TogglePath + `"
)

func init() {
	switches = toggle.Switches{}
	bddupfailure.Noticed = func() { testFailed.Store(true) }
}
`
)

var failsTest = regexp.MustCompile(`\nfunc \(c \*common\) Fail\(\) \{`)

// addToggle adds the switches of the mutants, and hands them to the probe.
func addToggle(files map[string][]byte, goroot string) {
	src := filepath.Join(goroot, "src")
	files[filepath.Join(src, mutate.TogglePath, "toggle.go")] = mutate.ToggleSource
	files[filepath.Join(src, failurePath, "hook.go")] = []byte(failureHook)
	files[filepath.Join(src, instrument.ProbePath, "start_mutants.go")] = []byte(setSwitches)
	path := filepath.Join(src, "testing", "testing.go")
	source, _ := os.ReadFile(path) // without it, only steps can fail
	source = insertAfter(source, packageClause, `; import "`+failurePath+`"`)
	// A T without a name is a dummy, which glue passes to an assertion.
	if hooked := insertAfter(source, failsTest, `if c.name != "" { bddupfailure.Noticed() };`); hooked != nil {
		files[path] = hooked
	}
}
