package pat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat/rank"
	"github.com/bddup/bddup/trace"
)

// maxNames is how many of the calls a reason names.
const maxNames = 4

// shared says in a sentence what a scenario has in common with its keeper.
func shared(c *candidate, m match) string {
	v := c.variants[0]
	counts := map[string]int{}
	var names []string
	for _, e := range flatten(v.looks[0]) {
		noun := nouns[e.Kind]
		if !isStep(e.step) || noun == "" {
			continue
		}
		counts[noun]++
		if name := e.Name[strings.LastIndex(e.Name, ".")+1:]; e.step.Role == trace.Own && e.Kind != trace.KindCheck &&
			e.Kind != trace.KindProcess && len(names) <= maxNames && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	var parts []string
	for _, noun := range []string{"call", "field write", "HTTP request", "command", "file operation", "SQL statement"} {
		if counts[noun] > 0 {
			parts = append(parts, words.Plural(counts[noun], noun))
		}
	}
	if len(names) > maxNames {
		names = append(names[:maxNames], "…")
	}
	if len(names) > 0 && len(parts) > 0 {
		parts[len(parts)-1] += " (" + strings.Join(names, ", ") + ")"
	}
	if counts["check"] > 0 {
		parts = append(parts, words.Plural(counts["check"], "check"))
	}
	what := strings.Join(parts, ", ")
	if n := len(parts); n > 1 {
		what = strings.Join(parts[:n-1], ", ") + " and " + parts[n-1]
	}
	if m.view == bySteps && (v.gap.Reason != "" || !v.steady) || what == "" {
		what = words.Plural(len(v.forms[bySteps].ids), "step") + ", by definition and arguments"
	}
	switch m.kind {
	case Identical:
		return "Both have the same " + what + ", with the same values."
	case Reordered:
		return "Both have the same " + what + ", in another order."
	}
	return "The keeper has its " + what + ", and more."
}

var nouns = map[trace.Kind]string{
	trace.KindCall: "call", trace.KindSet: "field write", trace.KindHTTP: "HTTP request", trace.KindProcess: "command",
	trace.KindFile: "file operation", trace.KindSQL: "SQL statement", trace.KindCheck: "check",
}

// likeness says what two scenarios share, and what only one does.
func likeness(a rank.Account, c contrast) string {
	var both, sentences []string
	if len(a.Actions) > 0 {
		both = append(both, doing(a.Actions, ""))
	}
	if a.Branches && len(a.OwnBranches)+len(a.OtherBranches) == 0 {
		both = append(both, "take the same branches")
	}
	if a.Checks && a.SameChecks {
		both = append(both, "make the same kind of check")
	}
	switch {
	case len(both) > 0:
		sentences = append(sentences, "Both "+clauses(both)+".")
	case c.onlyValues():
		sentences = append(sentences, "Both have the same steps, but for their values.")
	case c.paired > 0:
		sentences = append(sentences, "They have "+words.Plural(c.paired, "step")+" in common, values aside.")
	default:
		sentences = append(sentences, "They have no step in common, only words.")
	}
	switch {
	case len(a.OwnActions) > 0:
		sentences = append(sentences, "Only this one "+doing(a.OwnActions, "s")+".")
	case len(a.OwnBranches) > 0:
		sentences = append(sentences, "Only this one takes "+branches(a.OwnBranches)+".")
	case len(a.OtherBranches) > 0:
		sentences = append(sentences, "The other also takes "+branches(a.OtherBranches)+".")
	case !a.Checks && len(c.here) > 0:
		sentences = append(sentences, fmt.Sprintf("Only this one has the step at line %d.", c.here[0].Line))
	}
	return strings.Join(sentences, " ")
}

// clauses joins phrases that may have an "and" of their own.
func clauses(phrases []string) string {
	if n := len(phrases); n > 1 {
		return strings.Join(phrases[:n-1], ", ") + ", and " + phrases[n-1]
	}
	return phrases[0]
}

// doing names the weightiest actions after a verb, which takes the given ending.
func doing(actions []string, ending string) string {
	verb, isRequest := "call", strings.Contains(actions[0], " ")
	if isRequest {
		verb = "send"
	}
	var names []string
	for _, name := range actions {
		if strings.Contains(name, " ") != isRequest {
			continue
		}
		if !isRequest {
			name = name[strings.LastIndex(name, ".")+1:]
		}
		if len(names) < 2 && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return verb + ending + " " + list(names)
}

func branches(names []string) string {
	if len(names) == 1 {
		return "the branch at " + names[0]
	}
	return fmt.Sprintf("%d branches, such as that at %s", len(names), names[0])
}
