package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/doctor"
)

func (a *app) doctorCommand() *cobra.Command {
	var c check.Options
	var format string
	cmd := &cobra.Command{
		Use:   "doctor [DIR] [-- TEST COMMAND]",
		Short: "Show the runner, toolchain and API that check would use, and what is missing",
		Long: "Show what check would use with the same flags, and what is missing. The suite is not run.\n\n" +
			"Exit status: 0 if check can run, 2 if it cannot.",
		Example: "  bddup doctor\n  bddup doctor --glue ./helper\n  bddup doctor --mode static features",
	}
	flags := cmd.Flags()
	flags.StringVar(&format, "format", "text", "text or json")
	a.compareFlags(flags, &c)
	gateFlags(flags, &c.Gate)
	flags.Lookup("verbose").Usage = "show long lists in full"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := readCheck(cmd, args, &c)
		var misconfigured error
		if err != nil && c.Dir != "" { // a faulty file is part of the report, and faulty usage is not
			if misconfigured = configure(cmd, &c.Options); misconfigured != nil {
				err = validMode(c.Mode)
			}
		}
		if err := cmp.Or(err, oneOf("format", format, "text", "json"), validKinds(c.FailOn)); err != nil {
			return err
		}
		if c.Timeout < 0 {
			return errors.New("--timeout must not be negative")
		}
		r := doctor.Examine(cmd.Context(), c, version(), misconfigured)
		switch {
		case cmd.Context().Err() != nil:
			return errors.New("the run was interrupted")
		case format == "json":
			err = r.WriteJSON(a.stdout)
		default:
			err = r.WriteText(a.stdout, a.reportOptions().Colour, c.Verbose)
		}
		if problems := r.Problems(); err == nil && len(problems) > 0 {
			err = fmt.Errorf("check cannot run; see to: %s", strings.Join(problems, ", "))
		}
		return err
	}
	return cmd
}
