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
	what := list(tally(v.looks[0]))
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

// nouns has the kinds of event that a reason counts, in its order.
var nouns = []struct {
	kind trace.Kind
	noun string
}{
	{trace.KindCall, "call"}, {trace.KindSet, "field write"}, {trace.KindHTTP, "HTTP call"},
	{trace.KindProcess, "command"}, {trace.KindFile, "file operation"}, {trace.KindSQL, "SQL statement"},
	{trace.KindCheck, "check"},
}

// tally counts the events of a scenario's steps by kind, and names the first calls and requests of its own steps.
func tally(s *trace.Scenario) (parts []string) {
	counts, names := map[trace.Kind]int{}, map[trace.Kind][]string{}
	for _, e := range flatten(s) {
		if e.step.IsGherkin() {
			counts[e.Kind]++
		}
		if known := names[e.Kind]; e.step.Role == trace.Own && len(known) <= maxNames {
			if name := e.label(); name != "" && !slices.Contains(known, name) {
				names[e.Kind] = append(known, name)
			}
		}
	}
	for _, n := range nouns {
		part, named := words.Plural(counts[n.kind], n.noun), names[n.kind]
		if len(named) > maxNames {
			named[maxNames] = "…"
		}
		if len(named) > 0 {
			part += " (" + strings.Join(named, ", ") + ")"
		}
		if counts[n.kind] > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// label is the name of a call, or the method and route of a request. Other events have none.
func (e event) label() string {
	if r := e.step.RequestOf(e.Event); r != nil {
		return r.String()
	} else if e.Kind == trace.KindCall {
		return e.Callee()
	}
	return ""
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
			name = (&trace.Event{Name: name}).Callee()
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
