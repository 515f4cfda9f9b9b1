package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/trace/jvm"
)

func (a *app) agentCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "agent [DIR]",
		Short: "Build the Java agent if need be, and print the path of its jar",
		Long: "Build the Java agent if need be, and print the path of its jar.\n" +
			"The build tool of the project in DIR fetches ASM if no local cache has it.",
	}
	cmd.Flags().StringVar(&format, "format", "text", "text or json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir, err := projectDir(args)
		if err == nil {
			err = oneOf("format", format, "text", "json")
		}
		if err != nil {
			return err
		}
		jar, err := jvm.Agent(cmd.Context(), dir)
		switch {
		case err != nil:
		case format == "json":
			_, err = fmt.Fprint(a.stdout, inert.JSON(map[string]any{"version": 1, "path": jar}))
		default:
			_, err = fmt.Fprintln(a.stdout, jar)
		}
		return err
	}
	return cmd
}
