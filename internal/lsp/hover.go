package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/report"
)

// hover answers on a scenario's title or row and, if it has a mark, on its other lines too.
func (s *server) hover(m *message) (any, error) {
	p, err := decode[documentParams](m)
	d := s.documents[p.TextDocument.URI]
	if d == nil || err != nil {
		return nil, err
	}
	focus := d.focus(d.home.view, p.Position)
	if focus == nil || focus.Mark == nil && focus.OnStep {
		return nil, nil
	}
	nearest, traced := focus.Nearest()
	if len(nearest) == 0 {
		return nil, nil
	}
	text := "Nearest by " + evidence(traced) + ":\n"
	for _, l := range nearest {
		text += fmt.Sprintf("\n%.2f %s\n     %s\n", l.Score, inert.Text(named(l.Place)),
			inert.Text(l.Reason+report.Remarks(pat.Finding{Differences: l.Differences})))
	}
	if slices.Contains(s.client.TextDocument.Hover.ContentFormat, "markdown") {
		return object{"contents": object{"kind": "markdown", "value": codeBlock(text)}}, nil
	}
	return object{"contents": object{"kind": "plaintext", "value": text}}, nil
}

// codeBlock keeps the user's text from being markup. Terminal editors would show escapes as they are.
func codeBlock(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + fence
}
