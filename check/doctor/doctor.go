// Package doctor says what a check would find in a project and what it lacks.
// Nothing here runs a suite, so it cannot tell whether the scenarios pass.
package doctor

import (
	"fmt"
	"io"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/trace/runner"
)

// Report is a checklist that can be written.
type Report struct{ runner.Checklist }

// WriteJSON writes the whole report.
func (r *Report) WriteJSON(w io.Writer) error {
	_, err := io.WriteString(w, inert.JSON(struct {
		Version int           `json:"version"`
		Ready   bool          `json:"ready"`
		Items   []runner.Item `json:"items"`
	}{1, len(r.Problems()) == 0, r.Items}))
	return err
}

// shortList is how much of a list the text shows unless all is asked for.
const shortList = 20

var styles = map[runner.Status]term.Style{runner.OK: term.Green, runner.Warning: term.Yellow, runner.Problem: term.Red}

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer, colour, all bool) error {
	indent := "\n" + strings.Repeat(" ", 24)
	var b strings.Builder
	for _, item := range r.Items {
		list := item.List
		if !all && len(list) > shortList {
			more := fmt.Sprintf("and %d more, which --verbose shows", len(list)-shortList)
			list = append(list[:shortList:shortList], more)
		}
		text := strings.ReplaceAll(term.CleanLines(item.Detail), "\n", indent)
		for _, entry := range list {
			text += indent + "  " + term.Clean(entry)
		}
		status := term.Paint(colour, styles[item.Status], fmt.Sprintf("%-7s", item.Status))
		fmt.Fprintf(&b, "%s  %-13s  %s\n", status, item.Name, text)
	}
	if len(r.Problems()) == 0 {
		b.WriteString("\nbddup check can run.\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
