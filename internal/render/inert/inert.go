// Package inert writes users' text so that it stays text: no terminal, CI log,
// spreadsheet, Markdown renderer or LaTeX acts on it.
package inert

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/bddup/bddup/internal/render/term"
)

// Any format may be printed to a terminal or a CI log. Runners take "##[name]"
// and "##vso[name]" anywhere in a line as a command, and GitHub's takes "::name::"
// at its start.

var logCommand = regexp.MustCompile(`##(\w*)\[`)

// Text returns the user's text in a form that neither a terminal nor a log acts on.
func Text(s string) string {
	if s = term.Clean(s); strings.Contains(s, "##") {
		return logCommand.ReplaceAllString(s, "##$1 [")
	}
	return s
}

// LineStart is Text for text that may begin a line.
func LineStart(s string) string {
	if s = Text(s); strings.HasPrefix(strings.TrimSpace(s), "::") {
		return strings.Replace(s, "::", `\::`, 1)
	}
	return s
}

// escapeJSON escapes what the encoder leaves of the same, so the document's values stay exact.
func escapeJSON(document string) string {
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

// JSON returns a document of plain data, indented.
func JSON(document any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(document) // plain data
	return escapeJSON(b.String())
}

// reference matches the start of a mention or of an issue's number. Forges look
// for these after rendering, so only a space of no width keeps them text.
var reference = regexp.MustCompile(`(@)(\w)|(#)(\d)`)

// Markdown spells every character that could be markup or make a link as a reference.
func Markdown(s string) string {
	s = reference.ReplaceAllString(Text(s), "$1$3\u200b$2$4")
	var b strings.Builder
	for i, r := range s {
		if strings.ContainsRune("\\`*_{}[]<>#!|&~$@:\u200b", r) || r == '.' && strings.EqualFold(s[max(0, i-3):i], "www") {
			fmt.Fprintf(&b, "&#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

var latex = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"%", `\%`, "_", `\_`, "[", "{[}", "]", "{]}", "*", "{*}", `"`, `\textquotedbl{}`, "`", `\textasciigrave{}`)

// LaTeX escapes the characters that have a meaning there.
func LaTeX(s string) string { return latex.Replace(Text(s)) }

// Cell keeps a spreadsheet from taking a cell for a formula.
func Cell(s string) string {
	if s != "" && strings.ContainsRune("=+-@", rune(s[0])) {
		return "'" + s
	}
	return s
}
