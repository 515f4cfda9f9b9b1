//go:build unix

package e2e_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bddup/bddup/internal/e2e"
	"github.com/bddup/bddup/trace"
)

// commands are what scripts can do besides testscript's own.
var commands = map[string]func(*testscript.TestScript, bool, []string){
	"module":    command("[-testify] [GODOG_VERSION [GO_VERSION]]", 0, module),
	"shop":      command("[GODOG_VERSION [GO_VERSION]]", 0, shop),
	"venv":      command("NAME", 1, venv),
	"cucumber":  command("VERSION", 1, cucumberJS),
	"include":   command("ARCHIVE", 1, include),
	"status":    command("N PROGRAM [ARG...]", 2, status),
	"findings":  command("[DIR | -places]", 0, findings),
	"verdicts":  command("[DIR | -places]", 0, verdicts),
	"calls":     command("TRACES", 1, calls),
	"replace":   command("FILE OLD NEW", 3, replace),
	"snapshot":  command("", 0, snapshot),
	"unchanged": command("", 0, unchanged),
	"terminal":  command("N PROGRAM [ARG...]", 2, terminal),
	"interrupt": command("FILE N PROGRAM [ARG...]", 3, interrupt),
	"gone":      command("PID_FILE...", 1, gone),
}

// state belongs to one script.
type state struct {
	// env is the environment with which it started.
	env  []string
	tree e2e.Snapshot
}

type stateKey struct{}

func stateOf(ts *testscript.TestScript) *state { return ts.Value(stateKey{}).(*state) }

func command(usage string, fewest int, run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < fewest || usage == "" && len(args) > 0 {
			ts.Fatalf("the command cannot be negated, and its arguments are %q", usage)
		}
		run(ts, args)
	}
}

// module writes go.mod and go.sum for example.com/shop into the current folder.
func module(ts *testscript.TestScript, args []string) {
	m := e2e.Module{Testify: len(args) > 0 && args[0] == "-testify"}
	if m.Testify {
		args = args[1:]
	}
	args = slices.Concat(args, []string{"", ""})
	m.Godog, m.Go = args[0], args[1]
	ts.Check(m.Write(ts.MkAbs(".")))
}

// shop is module and "include shop".
func shop(ts *testscript.TestScript, args []string) {
	module(ts, args)
	include(ts, []string{"shop"})
}

// include adds those files of testdata/ARCHIVE.txtar that the script lacks.
func include(ts *testscript.TestScript, args []string) {
	ts.Check(e2e.Include(args[0], ts.MkAbs(".")))
}

// status is exec with an exact exit status.
func status(ts *testscript.TestScript, args []string) {
	requireStatus(ts, args[0], ts.Exec(args[1], args[2:]...))
}

func requireStatus(ts *testscript.TestScript, want string, err error) {
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != want {
		ts.Fatalf("exit status %d, want %s", got, want)
	}
}

// findings replaces the JSON report in stdout with the lines of e2e.Findings. DIR is the folder
// that was checked, if not the current one. With -places, every scenario goes by FILE:LINE.
func findings(ts *testscript.TestScript, args []string) {
	printFindings(ts, args, func(string) bool { return false })
}

// verdicts is findings without the advice.
func verdicts(ts *testscript.TestScript, args []string) {
	printFindings(ts, args, func(line string) bool { return strings.HasPrefix(line, "advice ") })
}

func printFindings(ts *testscript.TestScript, args []string, unwanted func(line string) bool) {
	var titles e2e.Titles
	if dir := append(args, ".")[0]; dir != "-places" {
		var err error
		titles, err = e2e.ReadTitles(ts.MkAbs(dir))
		ts.Check(err)
	}
	lines, err := e2e.Findings(ts.ReadFile("stdout"), titles)
	ts.Check(err)
	_, err = io.WriteString(ts.Stderr(), ts.ReadFile("stderr"))
	ts.Check(err)
	for _, line := range slices.DeleteFunc(lines, unwanted) {
		_, err = fmt.Fprintln(ts.Stdout(), line)
		ts.Check(err)
	}
}

// calls prints a line for each stored scenario that passed: its name, and the depth and name of each call.
func calls(ts *testscript.TestScript, args []string) {
	set, err := trace.Read(args[0], strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	for _, s := range set.Scenarios {
		if s.Look > 1 || s.Status != trace.Passed {
			continue
		}
		var list []string
		for _, step := range s.Steps {
			for _, c := range step.Calls {
				typ := c.Function.Type
				list = append(list, fmt.Sprintf("%d %s.%s", c.Depth, typ[strings.LastIndexByte(typ, '.')+1:], c.Function.Name))
			}
		}
		_, err = fmt.Fprintf(ts.Stdout(), "%s: %s\n", s.Name, strings.Join(list, ", "))
		ts.Check(err)
	}
}

// replace edits a file, which must hold the old text.
func replace(ts *testscript.TestScript, args []string) {
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, args[1]) {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, args[1], args[2])), 0o644))
}

// snapshot remembers all of the script's files for unchanged.
func snapshot(ts *testscript.TestScript, _ []string) {
	tree, err := e2e.TakeSnapshot(ts.Getenv("WORK"))
	ts.Check(err)
	stateOf(ts).tree = tree
}

func unchanged(ts *testscript.TestScript, _ []string) {
	before := stateOf(ts).tree
	if before == nil {
		ts.Fatalf("take a snapshot first")
	}
	snapshot(ts, nil)
	if changes := before.Changes(stateOf(ts).tree); len(changes) > 0 {
		ts.Fatalf("these have changed: %q", changes)
	}
}
