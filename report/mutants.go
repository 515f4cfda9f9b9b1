package report

import (
	"fmt"
	"strings"

	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

// evidence says what the mutants have shown of a finding, with a space in front.
func evidence(f pat.Finding) string {
	e := f.Mutants
	switch {
	case e == nil:
		return ""
	case e.Verdict == pat.Refuted:
		return " It catches a change that the keeper misses, " + change(e.Change) + "."
	case e.Verdict == pat.Needed && len(f.Rows) > 0:
		return " Only these rows catch the change " + change(e.Change) + "." + moreChanges(e)
	case e.Verdict == pat.Needed:
		return " Only this scenario catches the change " + change(e.Change) + "." + moreChanges(e)
	case e.Verdict == pat.Untried:
		return " Mutants settle nothing: " + e.Reason + "."
	case e.Untried > 0:
		return fmt.Sprintf(" It catches no fault that the others miss, of %d tried; %d not tried.", e.Tried, e.Untried)
	}
	return fmt.Sprintf(" It catches no fault that the others miss, of %d tried.", e.Tried)
}

func moreChanges(e *pat.Evidence) string {
	if e.Alone < 2 {
		return ""
	}
	return fmt.Sprintf(" The same holds for %d more, of %d tried.", e.Alone-1, e.Tried)
}

func change(c *pat.Change) string {
	if c.After == "" {
		return fmt.Sprintf("at %s:%d: %s is dropped", c.File, c.Line, code(c.Before))
	}
	return fmt.Sprintf("at %s:%d: %s becomes %s", c.File, c.Line, code(c.Before), code(c.After))
}

func code(text string) string { return "`" + strings.Join(strings.Fields(text), " ") + "`" }

// untried says what mutants have left open.
func untried(t *pat.Trial) (sentences []string) {
	if t != nil && t.Untried > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of the %s went untried: %s.",
			t.Untried, words.Plural(t.Tried+t.Untried, "mutant"), t.Reason))
	}
	if t != nil && t.Unfit > 0 {
		unfit := words.Plural(t.Unfit, "scenario")
		sentences = append(sentences, "Nothing is known of the faults that "+unfit+" would catch.")
	}
	return sentences
}
