package features_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cucumber/godog"

	"github.com/bddup/bddup/internal/e2e"
)

// user is somebody at a shell in a project's folder.
type user struct {
	dir, bin string
	env      []string
	// scenarios replace the shop's own, once there are any.
	scenarios string

	// These tell of the last command.
	before           e2e.Snapshot
	status           int
	report, messages string
}

func (u *user) register(sc *godog.ScenarioContext) {
	sc.Given(`^a shop with a godog suite$`, func() error { return errors.Join(e2e.Module{}.Write(u.dir), e2e.Include("shop", u.dir)) })
	sc.Given(`^the scenarios:$`, u.addScenarios)
	sc.Given(`^a typo in the production code$`, func() error { return u.write("cart/typo.go", "package cart\n\nvar _ = typo\n") })
	sc.Given(`^the second half of "([^"]*)" is lost$`, u.cut)
	sc.Given(`^I have run "([^"]*)"$`, func(command string) error { return errors.Join(u.run(command), u.statusIs(0)) })
	sc.When(`^I run "([^"]*)"$`, u.run)
	sc.Then(`^the exit status is (\d)$`, u.statusIs)
	sc.Then(`^the report is "([^"]*)"$`, func(s string) error { return u.expect(strings.TrimSpace(u.report) == s) })
	sc.Then(`^the report says "([^"]*)"$`, func(s string) error { return u.expect(strings.Contains(u.report, s)) })
	sc.Then(`^the messages say "([^"]*)"$`, func(s string) error { return u.expect(strings.Contains(u.messages, s)) })
	sc.Then(`^the findings are:$`, u.findingsAre)
	sc.Then(`^there are no findings$`, func() error { return u.findingsAre(&godog.Table{}) })
	sc.Then(`^no file of the project has changed$`, u.unchanged)
}

func (u *user) write(name, content string) error {
	return os.WriteFile(filepath.Join(u.dir, name), []byte(content), 0o600)
}

func (u *user) addScenarios(doc *godog.DocString) error {
	u.scenarios += doc.Content + "\n"
	return u.write("features/cart.feature", "Feature: Cart\n"+u.scenarios)
}

func (u *user) cut(name string) error {
	content, err := os.ReadFile(filepath.Join(u.dir, name))
	return errors.Join(err, u.write(name, string(content[:len(content)/2])))
}

func (u *user) run(command string) (err error) {
	if u.before, err = e2e.TakeSnapshot(u.dir); err != nil {
		return err
	}
	args := strings.Fields(command)
	cmd := exec.Command(filepath.Join(u.bin, args[0]), args[1:]...)
	var stdout, stderr strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = u.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), u.env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	u.status, u.report, u.messages = cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()
	return nil
}

func (u *user) expect(ok bool) error {
	if ok {
		return nil
	}
	return fmt.Errorf("the exit status is %d, the report is:\n%s\nand the messages are:\n%s", u.status, u.report, u.messages)
}

func (u *user) statusIs(want int) error { return u.expect(u.status == want) }

func (u *user) findingsAre(table *godog.Table) error {
	var report struct {
		Findings []struct {
			Kind            string
			Gates           bool
			Redundant, Keep struct{ Name string }
		}
	}
	if err := json.Unmarshal([]byte(u.report), &report); err != nil {
		return errors.Join(err, u.expect(false))
	}
	var got, want []string
	for _, f := range report.Findings {
		got = append(got, f.Kind, f.Redundant.Name, f.Keep.Name, strconv.FormatBool(f.Gates))
	}
	for _, row := range table.Rows[min(1, len(table.Rows)):] {
		for _, cell := range row.Cells {
			want = append(want, cell.Value)
		}
	}
	return u.expect(slices.Equal(got, want))
}

func (u *user) unchanged() error {
	now, err := e2e.TakeSnapshot(u.dir)
	if changes := u.before.Changes(now); err == nil && len(changes) > 0 {
		return fmt.Errorf("these have changed: %q", changes)
	}
	return err
}
