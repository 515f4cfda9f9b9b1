// Package cli is bddup's command line. Reports go to standard output, all else
// to standard error, and the exit status does not depend on the format.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/report"
	"github.com/bddup/bddup/trace/godog"
)

// The exit statuses.
const (
	exitClean     = 0
	exitGates     = 1
	exitNoVerdict = 2
)

// errGates ends a check whose report has said all there is to say.
var errGates = errors.New("a finding gates")

// app is one run of the program.
type app struct {
	stdout, stderr io.Writer
}

// Main runs bddup with the arguments of a process, and returns its exit status.
func Main(ctx context.Context, args []string, out, stderr io.Writer) int {
	if status, was := godog.StandIn(ctx, args); was {
		return status
	}
	stdout := &stdout{to: out}
	a := &app{stdout, stderr}
	root := &cobra.Command{
		Use:   "bddup",
		Short: "Find the Gherkin scenarios that can be deleted",
		Long: "bddup runs a BDD suite unchanged, and records what each scenario does to the production code.\n" +
			"A scenario that another repeats exactly can be deleted, and that finding gates: it fails the check.\n" +
			"A scenario that is only similar to another gets ranked advice.\n\n" +
			"Exit status: 0 if nothing gates, 1 if a finding gates, 2 if there is no verdict.",
		Version: version(), SilenceUsage: true, SilenceErrors: true,
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Commands for your suite:", a.checkCommand(), a.explainCommand(), a.similarCommand(),
		a.baselineCommand(), a.pruneCommand(), a.minimizeCommand(),
		a.foldCommand(), a.stepsCommand(), a.lspCommand(),
		a.auditCommand(), a.traceCommand(), a.queryCommand(), a.doctorCommand(), a.agentCommand())
	group("Commands for research on duplicates and code clones:", a.injectCommand(), a.evalCommand(),
		a.unfoldCommand(), a.clonesCommand(), a.benchCommand(), a.equivCommand())
	root.SetArgs(args[1:])
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	err := root.ExecuteContext(ctx)
	if stdout.err != nil && (err == nil || errors.Is(err, errGates)) {
		err = stdout.err
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errGates):
		return exitGates
	default:
		a.say("bddup: %s", err)
		return exitNoVerdict
	}
}

// say writes a line to standard error, where a failure has nowhere to go.
func (a *app) say(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, term.CleanLines(fmt.Sprintf(format, args...)))
}

func (a *app) warn(warnings []string) {
	for _, w := range warnings {
		a.say("bddup: warning: %s", term.Clean(w))
	}
}

func (a *app) warnf(format string, args ...any) { a.warn([]string{fmt.Sprintf(format, args...)}) }

func (a *app) print(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}

// terminalWidth returns 0 unless w is a terminal.
func terminalWidth(w io.Writer) int {
	f := terminal(w)
	if f == nil || os.Getenv("TERM") == "dumb" {
		return 0
	}
	if width, _, err := xterm.GetSize(int(f.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// terminal returns nil unless w is one.
func terminal(w io.Writer) *os.File {
	if s, ok := w.(*stdout); ok {
		w = s.to
	}
	if f, ok := w.(*os.File); ok && xterm.IsTerminal(int(f.Fd())) {
		return f
	}
	return nil
}

func (a *app) reportOptions() report.Options {
	width := terminalWidth(a.stdout)
	return report.Options{Version: version(), Width: width, Colour: width > 0 && os.Getenv("NO_COLOR") == ""}
}

func oneOf(flag, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("--%s %q is unknown; choose one of %s", flag, value, strings.Join(allowed, ", "))
}
