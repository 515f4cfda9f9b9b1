// Package steptext writes steps and tables as Gherkin, indented as within a scenario.
package steptext

import (
	"strings"

	"github.com/bddup/bddup/gherkin"
)

const (
	stepIndent     = "    "
	argumentIndent = "      "
)

var escapeCell = strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", `\n`)

// Table returns the lines of a data table, or of Examples.
func Table(rows ...[]string) string {
	var text strings.Builder
	for _, cells := range rows {
		text.WriteString(argumentIndent + "|")
		for _, cell := range cells {
			text.WriteString(" " + escapeCell.Replace(cell) + " |")
		}
		text.WriteString("\n")
	}
	return text.String()
}

// Step returns the lines of a step with its table or doc string. The keyword has its space, if it needs one.
func Step(keyword string, s gherkin.Step) string {
	text := stepIndent + keyword + s.Text + "\n" + Table(s.Table...)
	doc := s.DocString
	if doc == nil {
		return text
	}
	fence, content := `"""`, doc.Content
	switch {
	case !strings.Contains(content, fence):
	case !strings.Contains(content, "```"):
		fence = "```"
	default:
		content = strings.ReplaceAll(content, fence, `\"\"\"`)
	}
	return text + argumentIndent + strings.ReplaceAll(fence+doc.MediaType+"\n"+content+"\n"+fence, "\n", "\n"+argumentIndent) + "\n"
}
