package parcels_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cucumber/godog"
)

func (w *world) manifestSteps(sc *godog.ScenarioContext) {
	sc.Given(`^the input:$`, func(doc *godog.DocString) { w.stdin = doc.Content + "\n" })
	sc.Given(`^the file "([^"]*)":$`, w.writeFile)
	sc.Given(`^(\w+) is set to "([^"]*)"$`, func(name, value string) {
		w.env = append(w.env, fmt.Sprintf("%s=%s", name, value))
	})

	sc.When(`^I run "manifest ?([^"]*)"$`, w.run)

	sc.Then(`^it exits with (\d+)$`, func(code int) error { return expect(w.exit, code) })
	sc.Then(`^the output contains "([^"]*)"$`, w.outputContains)
	sc.Then(`^the file "([^"]*)" holds:$`, w.fileHolds)
}

func (w *world) writeFile(name string, doc *godog.DocString) error {
	return os.WriteFile(filepath.Join(w.dir, name), []byte(doc.Content+"\n"), 0o600)
}

func (w *world) run(args string) error {
	cmd := exec.Command(binary, strings.Fields(args)...)
	cmd.Dir = w.dir
	cmd.Env = append(os.Environ(), w.env...)
	cmd.Stdin = strings.NewReader(w.stdin)
	out, err := cmd.Output()
	w.stdout, w.exit = string(out), 0
	var failed *exec.ExitError
	if errors.As(err, &failed) {
		w.exit = failed.ExitCode()
		return nil
	}
	return err
}

func (w *world) outputContains(part string) error {
	if !strings.Contains(w.stdout, part) {
		return fmt.Errorf("no %q in %q", part, w.stdout)
	}
	return nil
}

func (w *world) fileHolds(name string, doc *godog.DocString) error {
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	if err != nil {
		return err
	}
	return expect(string(data), doc.Content+"\n")
}
