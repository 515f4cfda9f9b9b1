//go:build unix

package record

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
)

// twoScenarios takes its own name, and the status of each scenario or "-" to miss it.
const twoScenarios = `printf '%s ' "$1" >>started; shift
exec >"$BDDUP_STREAM/$$.ndjson"
echo '{"ev":"start","version":2,"id":"a","pid":'$$',"time":1,"dir":"'$PWD'"}'
echo '{"ev":"replay","command":["sh","-c","sh suite.sh replay $REPLAY"]}'
for line in 1 2; do
	status=$1; shift
	[ $status = - ] && continue
	[ -n "$BDDUP_PLAN" ] && ! grep -q '"line":'$line "$BDDUP_PLAN" && continue
	echo '{"ev":"begin","scenario":{"suite":"s","dir":"'$PWD'","uri":"a.feature","line":'$line'}}'
	echo '{"ev":"end","status":"'$status'","context":"c","time":2,"nanoseconds":1}'
done
`

type readySuite struct {
	runner.Suite
	launch *runner.Launch
}

func (s readySuite) Prepare(context.Context, runner.Config, string) (*runner.Launch, error) {
	return s.launch, nil
}

func TestAnImitatedProcessIsGivenUpOnlyIfItDoesNotWork(t *testing.T) {
	for _, c := range []struct {
		replay     string
		needsBuild bool
		want       string
	}{
		{"passed passed", false, "build replay [passed passed]"},
		{"passed passed", true, "build build [passed passed]"},
		{"passed failed", false, "build replay [passed failed]"},
		{"failed failed", false, "build replay build [passed passed]"},
		{"passed -", false, "build replay build [passed passed]"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "suite.sh"), []byte(twoScenarios), 0o600); err != nil {
			t.Fatal(err)
		}
		build := runner.Command{
			Args: strings.Fields("sh suite.sh build passed passed"), Dir: dir, Env: []string{"REPLAY=" + c.replay},
		}
		suite := readySuite{launch: &runner.Launch{
			Commands: []runner.Command{build}, Replayable: true, NeedsCommands: func() bool { return c.needsBuild },
		}}
		set, err := Run(t.Context(), Options{
			Config:  runner.Config{Dir: dir},
			Runners: runner.Set{{Sees: runner.Steps, Open: func(string) runner.Suite { return suite }}},
			Reruns: func(set *trace.Set) []trace.Scenario {
				if len(set.Scenarios) > 2 {
					return nil
				}
				return slices.Clone(set.Scenarios)
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		var statuses []trace.Status
		for _, s := range set.Scenarios[2:] {
			statuses = append(statuses, s.Status)
		}
		started, _ := os.ReadFile(filepath.Join(dir, "started")) // the comparison shows if it is missing
		if got := string(started) + fmt.Sprint(statuses); got != c.want {
			t.Errorf("replay %q: got %q, want %q", c.replay, got, c.want)
		}
	}
}
