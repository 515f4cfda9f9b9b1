package report

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/bddup/bddup/internal/term"
)

// Any format may be printed to a terminal or a CI log. Runners take "##[name]"
// and "##vso[name]" anywhere in a line as a command, and GitHub's takes "::name::"
// at its start.

var logCommand = regexp.MustCompile(`##(\w*)\[`)

// inert returns the user's text in a form that neither a terminal nor a log acts on.
func inert(s string) string {
	if s = term.Clean(s); strings.Contains(s, "##") {
		return logCommand.ReplaceAllString(s, "##$1 [")
	}
	return s
}

// lineStart is inert for text that may begin a line.
func lineStart(s string) string {
	if s = inert(s); strings.HasPrefix(strings.TrimSpace(s), "::") {
		return strings.Replace(s, "::", `\::`, 1)
	}
	return s
}

// inertJSON escapes what the encoder leaves of the same, so the document's values stay exact.
func inertJSON(document string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(document, "##", `#\u0023`) {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
