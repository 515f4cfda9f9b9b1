package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/trace/store"
)

func (a *app) queryCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "query TRACES XPATH",
		Short: "Search stored traces with XPath",
		Example: `  bddup query traces.xml '//scenario[@look=1][.//call[@name="Borrow"]]/@name'` + "\n" +
			`  bddup query traces.xml 'count(//scenario[@look=1]//call)'`,
	}
	cmd.Flags().StringVar(&format, "format", "text", "text or json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 2 {
			return errors.New("query takes a trace file and an XPath expression; put the expression in quotes")
		}
		if err := oneOf("format", format, "text", "json"); err != nil {
			return err
		}
		results, err := store.Query(args[0], args[1])
		if err != nil {
			return err
		}
		if format == "json" {
			return a.print(inert.JSON(map[string]any{"version": 1, "results": results}))
		}
		out := bufio.NewWriter(a.stdout)
		for _, r := range results {
			if n, ok := r.(float64); ok {
				r = strconv.FormatFloat(n, 'f', -1, 64)
			}
			_, _ = fmt.Fprintln(out, term.Clean(fmt.Sprint(r)))
		}
		return out.Flush()
	}
	return cmd
}
