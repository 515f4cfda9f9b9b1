package minimize

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// WriteText prints the lists, and then the summary.
func (r *Report) WriteText(w io.Writer, colour bool) error {
	var b strings.Builder
	section := func(style term.Style, title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&b, "%s\n", term.Paint(colour, style, title))
			for _, line := range lines {
				fmt.Fprintf(&b, "  %s\n", inert.LineStart(line))
			}
			b.WriteString("\n")
		}
	}
	var keep, survivors []string
	reasons := r.reasons()
	for _, place := range r.Keep {
		if keep = append(keep, describe(place)...); reasons[place] != "" {
			keep = append(keep, "    stays: "+reasons[place])
		}
	}
	for _, m := range r.Survivors {
		survivors = append(survivors, m.Place()+"  "+change(m))
	}
	section(term.Green, fmt.Sprintf("The least set (%d)", len(r.Keep)), keep)
	section(term.Yellow, fmt.Sprintf("Scenarios that kill nothing (%d)", len(r.KillNothing)),
		describe(r.KillNothing...))
	section(term.Yellow, fmt.Sprintf("Mutants that no scenario kills (%d)", len(r.Survivors)), survivors)
	b.WriteString(term.Paint(colour, term.Bold, r.headline()) + "\n")
	for _, line := range append(r.sentences(), r.howToRun()...) {
		b.WriteString(inert.Text(line) + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func describe(places ...pat.Place) (lines []string) {
	for _, p := range places {
		lines = append(lines, p.String()+"  "+p.Name)
	}
	return lines
}

func change(m runner.Mutant) string {
	if m.After == "" {
		return m.Before + "  is dropped"
	}
	return m.Before + "  becomes  " + m.After
}

func (r *Report) reasons() map[pat.Place]string {
	reasons := map[pat.Place]string{}
	for _, h := range r.Held {
		reasons[h.Place] = h.Reason
	}
	return reasons
}

func (r *Report) headline() string {
	return fmt.Sprintf("Keep %d of %s, which take %s of %s; %d spare.", len(r.Keep),
		words.Plural(len(r.Keep)+len(r.Spare), "scenario"), duration(r.KeepSeconds), duration(r.Seconds), len(r.Spare))
}

// sentences say what the set rests on.
func (r *Report) sentences() []string {
	lines := []string{fmt.Sprintf("Like the whole suite, the set kills %d of %s. Branches taken: %d.",
		r.Killed, words.Plural(r.Mutants, "mutant"), r.Branches)}
	say := func(when bool, format string, args ...any) {
		if when {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	say(r.Incomplete != "", "Not all mutants were tried with every scenario: %s. Another run goes on from here.",
		r.Incomplete)
	say(r.Untried > 0, "Untried and not yet killed: %d. The scenarios that may kill them are kept.", r.Untried)
	say(r.Unclear > 0, "%s gave no clear answer.", words.Plural(r.Unclear, "mutant"))
	say(!r.Exact, "The search was cut short, so a slightly quicker set may exist.")
	say(len(r.Spare) > 0 && !r.PassesAlone, "The set did not always pass on its own; see the warnings.")
	say(len(r.Spare) > 0 && r.PassesAlone,
		"It passes on its own; %d of the mutants were tried with it in the suite's order.", r.TriedInOrder)
	if t := r.FairTest; t != nil {
		say(true, "Fair test: a set chosen with half of %d killed mutants (%.0f scenarios) kills %s "+
			"of the other half. As many chosen by coverage kill %s, and at random %s.",
			t.Mutants, t.Scenarios, percent(t.Least), percent(t.Coverage), percent(t.Random))
	}
	return lines
}

func (r *Report) howToRun() []string {
	switch {
	case r.Written == nil && len(r.Spare) == 0:
		return nil
	case r.Written == nil:
		return []string{"Nothing was deleted. --write-set FOLDER writes a script that runs only the set."}
	case r.Written.Patched != "":
		return []string{"To run the set, in the project's folder: sh " + inert.Shell(r.Written.Script),
			"It patches the feature files while it runs, because " + r.Written.Patched + "."}
	}
	return []string{"To run the set, in the project's folder: sh " + inert.Shell(r.Written.Script),
		"That is: " + r.Written.Command}
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// duration has three digits at most.
func duration(seconds float64) string {
	d, unit := time.Duration(seconds*float64(time.Second)+0.5), time.Duration(1)
	for d >= 1000*unit && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit).String()
}
