package gherkin

import (
	"regexp"
	"strings"
)

// Gherkin ties no comment to a scenario, so layout has to tell whose it is. One that
// may be another's stays: a comment too many is seen in the review, and a lost one is not.

// banner matches a comment that heads a part of the file.
var banner = regexp.MustCompile(`(?i)^##|[-=*#~_+/─━═]{3}|^#\s*(--|==|\*\*).*(--|==|\*\*)$|` +
	`^#\s*(section|(end)?region)\b`)

// starts is false for a line outside the file, and so is isBlank.
func (d *document) starts(line int, prefix string) bool {
	return line > 0 && line <= len(d.lines) && strings.HasPrefix(unindent(d.lines[line-1]), prefix)
}

func (d *document) isBlank(line int) bool {
	return d.starts(line, "") && strings.TrimSpace(d.lines[line-1]) == ""
}

func (d *document) isComment(line int) bool { return d.starts(line, "#") }

func (d *document) depth(line int) int { return indentation(d.lines[line-1]) }

// remark returns a comment without its mark.
func (d *document) remark(line int) string { return strings.TrimLeft(d.lines[line-1], "# \t") }

func (d *document) isParkedRow(line int) bool { return strings.HasPrefix(d.remark(line), "|") }

func (d *document) isParkedStep(line int) bool {
	step, ok := d.dialect.respell(d.remark(line))
	return ok && step == d.remark(line) && step[0] != '*' || isArgument(d.remark(line))
}

// opensAnother reports whether a comment is a banner, or a header that was commented out.
func (d *document) opensAnother(line int) bool {
	return banner.MatchString(strings.TrimSpace(d.lines[line-1])) || d.dialect.header(d.remark(line)) != ignoredLine
}

// ownCommentsAbove returns the line on which the comments about a header, tag or row begin.
// They touch it and are indented like it.
func (d *document) ownCommentsAbove(line int) int {
	first := line
	for d.isComment(first-1) && d.depth(first-1) == d.depth(line) {
		first--
	}
	for above := line - 1; d.isComment(above); above-- {
		// A sentence may start with "When", but a parked step comes with its header or its table.
		if d.opensAnother(above) || isArgument(d.remark(above)) {
			return line
		}
	}
	// Steps that were commented out at the end of the scenario above.
	for first < line && !d.isBlank(first-1) && d.isParkedStep(first) {
		first++
	}
	return first
}

// ownCommentsBelow returns the line on which the comments after a section's last line end.
// They touch that line, and are indented further than the header or are steps.
func (d *document) ownCommentsBelow(line, header int) int {
	for d.isComment(line+1) && !d.opensAnother(line+1) && (d.depth(line+1) > d.depth(header) || d.isParkedStep(line+1)) {
		line++
	}
	return line
}
