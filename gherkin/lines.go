package gherkin

import (
	"strings"

	"github.com/bddup/bddup/internal/sys/charset"
)

// splitLines cuts text at LF, CRLF and CR. The parsers' own scanners know no CR
// and panic on a line over 64 KiB.
func splitLines(text string) ([]string, *Problem) {
	text = charset.UnixLineEnds(text)
	count := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	if count > maxLines {
		return nil, problemAt(maxLines+1, "the file has more than %d lines; split it", maxLines)
	}
	lines := make([]string, 0, count)
	items := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		lines = append(lines, line)
		if s := unindent(line); s != "" && (s[0] == '|' || s[0] == '@') {
			items += strings.Count(s, s[:1])
		}
		if items > maxItems {
			return nil, problemAt(len(lines), "the file has more than %d table cells and tags; split it", maxItems)
		}
	}
	return lines, nil
}

// unindent removes only what the parsers accept as indentation.
func unindent(line string) string {
	for line != "" && (line[0] == ' ' || line[0] == '\t') { // strings.TrimLeft is slower
		line = line[1:]
	}
	return line
}

// indentation counts the blanks before the text of a line.
func indentation(line string) int { return len(line) - len(unindent(line)) }
