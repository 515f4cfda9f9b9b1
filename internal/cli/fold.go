package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/fold"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

func (a *app) foldCommand() *cobra.Command {
	var c check.Options
	var o fold.Options
	var write, unverified bool
	cmd := &cobra.Command{
		Use:     "fold [DIR] [--write] [--reorder] [-- TEST COMMAND]",
		Short:   "Turn scenarios that differ only in values into outlines; prints a diff unless --write is given",
		Example: "  bddup fold > fold.diff\n  bddup fold --write\n  bddup fold --reorder --write -- make bdd",
	}
	flags := cmd.Flags()
	flags.BoolVar(&write, "write", false, "change the feature files")
	flags.BoolVar(&unverified, "no-verify", false, "write without running the folded suite")
	flags.BoolVar(&o.Reorder, "reorder", false,
		"also fold scenarios that have others between them; --write first runs the suite in the new order, on a copy")
	featureFlags(flags, &c.Features)
	a.recordFlags(flags, &c.Options)
	flags.Lookup("verbose").Usage = "name every scenario that stays, and show the suite's own output"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readProject(cmd, args, &c.Options), validFeatureOptions(c.Features)); err != nil {
			return err
		}
		sayLeft := func(left []pat.Note) { a.sayLeft(left, c.Verbose) }
		plan, err := check.Fold(cmd.Context(), c, o, write, !unverified, sayLeft)
		switch {
		case err != nil:
		case plan.Outlines == 0:
			a.say("bddup: nothing to fold")
		case write:
			a.say("bddup: folded %d scenarios into %s", plan.Scenarios, words.Plural(plan.Outlines, "outline"))
		default:
			a.say("bddup: %d scenarios can be folded into %s; --write does it",
				plan.Scenarios, words.Plural(plan.Outlines, "outline"))
			if len(plan.Moved) > 0 {
				a.say("bddup: the diff changes the order of scenarios, which only --write tries out")
			}
			return a.showDiff(plan.Plan, c.Project().Dir())
		}
		return err
	}
	return cmd
}

// sayLeft gives a line to each reason, with the first few scenarios that stay for it.
func (a *app) sayLeft(left []pat.Note, all bool) {
	const few = 3
	var reasons []string
	places := map[string][]string{}
	for _, n := range left {
		if places[n.Reason] == nil {
			reasons = append(reasons, n.Reason)
		}
		places[n.Reason] = append(places[n.Reason], n.String())
	}
	for _, reason := range reasons {
		list := strings.Join(places[reason], ", ")
		if more := len(places[reason]) - few; more > 0 && !all {
			list = fmt.Sprintf("%s and %d more (--verbose)", strings.Join(places[reason][:few], ", "), more)
		}
		a.say("bddup: not folded: %s: %s", term.Clean(list), reason)
	}
}
