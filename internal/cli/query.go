package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"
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
		results, err := query(args[0], args[1])
		if err != nil {
			return err
		}
		if format == "json" {
			_, err := io.WriteString(a.stdout, inert.JSON(map[string]any{"version": 1, "results": results}))
			return err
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

// query returns a number, a boolean or a string, or one string for each node.
func query(path, expression string) (results []any, err error) {
	// The XPath library panics on operands of the wrong type.
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("cannot evaluate the XPath expression %q: %v", expression, r)
		}
	}()
	compiled, err := xpath.Compile(expression)
	if err != nil {
		return nil, fmt.Errorf("%q is not an XPath 1.0 expression: %w", expression, err)
	}
	document, err := store.Document(path)
	if err != nil {
		return nil, err
	}
	value := compiled.Evaluate(xmlquery.CreateXPathNavigator(document))
	nodes, ok := value.(*xpath.NodeIterator)
	if n, isNumber := value.(float64); isNumber && (math.IsNaN(n) || math.IsInf(n, 0)) {
		return []any{fmt.Sprint(n)}, nil
	} else if !ok {
		return []any{value}, nil
	}
	for results = []any{}; nodes.MoveNext(); {
		if node := nodes.Current().(*xmlquery.NodeNavigator); node.NodeType() == xpath.ElementNode {
			results = append(results, node.Current().OutputXMLWithOptions(xmlquery.WithOutputSelf(), xmlquery.WithEmptyTagSupport(), xmlquery.WithoutPreserveSpace()))
		} else {
			results = append(results, node.Value())
		}
	}
	return results, nil
}
