package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Mark repeated and similar scenarios in an editor; a language server on standard input and output",
		Args:  cobra.NoArgs,
	}
	cmd.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := lsp.Serve(cmd.Context(), os.Stdin, a.stdout, lsp.Options{
			Version: version(), Runners: runners, Settings: a.checkSettings,
		})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return errGates // the protocol asks for the same status
		}
		return err
	}
	return cmd
}

// checkSettings returns the options that check has in a folder if it is given no flags.
func (a *app) checkSettings(dir string) (c check.Options, err error) {
	cmd := &cobra.Command{}
	a.compareFlags(cmd.Flags(), &c)
	gateFlags(cmd.Flags(), &c.Gate)
	err = readCheck(cmd, []string{dir}, &c)
	return c, err
}
