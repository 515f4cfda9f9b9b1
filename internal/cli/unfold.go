package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/inject/unfold"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/trace/record"
)

func (a *app) unfoldCommand() *cobra.Command {
	var o unfold.Options
	var out, format string
	cmd := &cobra.Command{
		Use:   "unfold [DIR] --out FOLDER [-- TEST COMMAND]",
		Short: "Write each scenario as one method, with its glue inlined",
		Long: "Write each scenario as one Go or Java method with its glue inlined, for code clone detectors\n" +
			"to read, and an index of the methods. The suite is not run: a test command gives only its build tags.",
		Example: "  bddup unfold --out /tmp/methods\n" +
			"  bddup unfold --out /tmp/methods --no-background -- go test -tags bdd ./...",
	}
	flags := cmd.Flags()
	flags.StringVar(&out, "out", "", "the folder to write: new, empty, or from an earlier run")
	flags.BoolVar(&o.NoBackground, "no-background", false, "leave Background steps out")
	flags.StringVar(&format, "format", "text", "text, or json for the index")
	featureFlags(flags, &o.Features)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var project record.Options
		if err := errors.Join(readProject(cmd, args, &project), oneOf("format", format, "text", "json")); err != nil {
			return err
		}
		if err := validFeatureOptions(o.Features); err != nil {
			return err
		}
		if out == "" {
			return errors.New("give the folder for the methods, as in --out methods")
		}
		o.Command = project.Command
		r, err := unfold.Write(cmd.Context(), project.Dir, out, o)
		if err != nil {
			return err
		}
		if a.warn(r.Warnings); format == "json" {
			return r.WriteJSON(a.stdout)
		}
		incomplete := 0
		for _, m := range r.Methods {
			incomplete += min(1, len(m.Gaps))
		}
		index := term.Clean(filepath.Join(out, unfold.IndexName))
		summary := fmt.Sprintf("Wrote %s, listed in %s.", words.Plural(len(r.Methods), "method"), index)
		if incomplete > 0 {
			summary += fmt.Sprintf(" In %d, a step could not be inlined.", incomplete)
		}
		return a.print(summary + "\n")
	}
	return cmd
}
