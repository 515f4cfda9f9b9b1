package steps

import (
	"fmt"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
)

var kindTitles = map[Kind]string{
	SameHandler: "One handler serves these:",
	SameBody:    "These have the same body:",
	Forwards:    "The first is all that the others call:",
}

// Text returns the report for people.
func (r *Report) Text() string {
	var b strings.Builder
	line := func(format string, args ...any) {
		b.WriteString(inert.LineStart(inert.Text(fmt.Sprintf(format, args...))) + "\n")
	}
	list := func(title string, definitions []Definition) {
		if len(definitions) == 0 {
			return
		}
		line("%s", title)
		for _, d := range definitions {
			if line("  %s:%d: %s", d.File, d.Line, d.Pattern); d.Reason != "" {
				line("    %s", d.Reason)
			}
		}
		line("")
	}
	list("No step uses these:", r.Unused)
	for _, a := range r.Ambiguous {
		list(a.title(), a.Definitions)
	}
	for _, g := range r.Same {
		list(kindTitles[g.Kind], g.Definitions)
	}
	list("These may be unused, but bddup cannot tell:", r.Doubtful)
	for i, unread := range r.Unread {
		if i == 0 {
			line("Not read:")
		}
		if line("  %s", unread); i == len(r.Unread)-1 {
			line("")
		}
	}
	line("step definitions: %d; unused: %d; in doubt: %d; ambiguous sets: %d; sets that do the same: %d",
		r.Definitions, len(r.Unused), len(r.Doubtful), len(r.Ambiguous), len(r.Same))
	return b.String()
}

func (a Ambiguity) title() string {
	title := fmt.Sprintf("These all match %s (%s)", a.Steps[0].where(), a.Steps[0].Text)
	if more := len(a.Steps) - 1; more > 0 {
		title += fmt.Sprintf(" and %d more", more)
	}
	if !a.Certain {
		title += ", which is ambiguous if one suite loads them"
	}
	return title + ":"
}
