package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	xterm "golang.org/x/term"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/inject/score"
	"github.com/bddup/bddup/internal/render/inert"
)

func interactive(cmd *cobra.Command) bool {
	f, ok := cmd.InOrStdin().(*os.File)
	return ok && xterm.IsTerminal(int(f.Fd()))
}

// asker returns a function that prompts for a line. Ctrl-C ends the wait.
func (a *app) asker(cmd *cobra.Command) func(prompt string) (string, error) {
	lines := bufio.NewScanner(cmd.InOrStdin())
	return func(prompt string) (string, error) {
		_, _ = io.WriteString(a.stderr, prompt) // the answer shows whether it was seen
		read := make(chan bool, 1)
		go func() { read <- lines.Scan() }()
		select {
		case <-cmd.Context().Done():
			return "", errors.New("interrupted")
		case ok := <-read:
			if !ok {
				return "", cmp.Or(lines.Err(), io.EOF)
			}
			return strings.TrimSpace(lines.Text()), nil
		}
	}
}

// errDeclined ends a set-up whose command the user does not want run.
var errDeclined = errors.New("declined")

func ignoreDeclined(err error) error {
	if errors.Is(err, errDeclined) {
		return nil
	}
	return err
}

// guide asks for a command's flags. Their help is the explanation, so the two cannot drift apart.
type guide struct {
	ask   func(prompt string) (string, error)
	flags *pflag.FlagSet
	words []string
}

// guideIfBare runs the set-up for a command that was given no flag on a terminal, and returns its arguments.
func (a *app) guideIfBare(cmd *cobra.Command, args []string) ([]string, error) {
	if len(args) > 1 || cmd.Flags().NFlag() > 0 || !interactive(cmd) {
		return args, nil
	}
	a.say("An experiment injects mutated copies of code into a subject, one clone for each mutant system,\n" +
		"and measures which of them a detector finds. Enter takes the default.")
	g := &guide{ask: a.asker(cmd), flags: cmd.Flags()}
	var err error
	if len(args) == 0 {
		var path string
		path, err = g.ask("\nThe file that keeps the experiment, to resume or share it.\nfile [experiment.db]: ")
		args = []string{cmp.Or(path, "experiment.db")}
	}
	g.flags.VisitAll(func(f *pflag.Flag) {
		unasked := []string{"help", "replace", "shard", "retry", "output", "details"}
		if g.flags.Changed("in-place") {
			unasked = append(unasked, "repository")
		}
		if err == nil && !slices.Contains(unasked, f.Name) {
			err = g.askFor(f)
		}
	})
	answer := ""
	if err == nil {
		a.say("\nThe same without questions:\n  %s %s", cmd.CommandPath(), inert.Shell(slices.Concat(args, g.words)...))
		answer, err = g.ask("\nRun it now? [Y/n]: ")
	}
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the set-up ended before its last question; nothing was run")
	} else if err == nil && strings.HasPrefix(strings.ToLower(answer), "n") {
		return nil, errDeclined
	}
	return args, err
}

func (g *guide) askFor(f *pflag.Flag) error {
	help, fallback, described := strings.Cut(f.Usage, " (default: ")
	if fallback = strings.TrimSuffix(fallback, ")"); !described {
		fallback = strings.Replace(cmp.Or(f.DefValue, "required"), "false", "no", 1)
	}
	prompt := "\n" + strings.ToUpper(help[:1]) + help[1:] + ".\n"
	switch f.Name {
	case "language":
		prompt = "\nThe language: " + help + ".\n"
	case "mutator":
		prompt += operatorHelp() + "\n"
	}
	for {
		answer, err := g.ask(fmt.Sprintf("%s%s [%s]: ", prompt, f.Name, fallback))
		if prompt = ""; err != nil || answer == "" && fallback != "required" {
			return err
		}
		if err := g.set(f, answer); err != nil {
			prompt = err.Error() + "\n"
		} else if _, repeats := f.Value.(pflag.SliceValue); repeats {
			fallback = "no more"
		} else {
			return nil
		}
	}
}

// set refuses at once what would otherwise fail after the last question.
func (g *guide) set(f *pflag.Flag, answer string) (err error) {
	switch f.Name {
	case "in-place":
		yes := slices.Contains([]string{"y", "yes"}, strings.ToLower(answer))
		if yes {
			g.words = append(g.words, "--in-place")
			return g.flags.Set(f.Name, "true")
		} else if !slices.Contains([]string{"n", "no"}, strings.ToLower(answer)) {
			return errors.New("answer yes or no")
		}
		return nil
	case "subject", "repository":
		if answer == "" {
			return errors.New("give a folder")
		}
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(answer, "~/") { // no shell has seen it
			answer = home + answer[1:]
		}
		_, err = corpus.Language(answer)
	case "language":
		err = oneOf(f.Name, answer, "c", "csharp", "go", "java")
	case "granularity":
		err = oneOf(f.Name, answer, "function", "block", "sequence")
	case "format":
		err = oneOf(f.Name, answer, score.Formats()...)
	case "mutator":
		s := corpus.Defaults()
		earlier, _ := g.flags.GetStringSlice(f.Name)
		s.Mutators, err = corpus.ParseMutators(append(earlier, strings.Split(answer, ",")...))
		err = cmp.Or(err, s.Validate())
	case "tool":
		earlier, _ := g.flags.GetStringArray(f.Name)
		_, err = detector.ParseAll(append(earlier, answer))
	}
	if err != nil {
		return err
	}
	if g.flags.Set(f.Name, answer) != nil {
		_ = f.Value.Set(f.DefValue) // a failed Set leaves a number at 0
		return fmt.Errorf("%q is not understood; give a value such as %s", answer, f.DefValue)
	}
	g.words = append(g.words, "--"+f.Name, answer)
	return nil
}
