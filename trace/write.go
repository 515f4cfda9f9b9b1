package trace

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// version is the version of the XML format that Write produces.
const version = 1

// Write stores a set as XML.
func Write(w io.Writer, set *Set) error {
	x := &writer{out: bufio.NewWriterSize(w, 1<<16), branches: map[string]string{}, calls: map[*Function]string{}}
	x.text(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	x.tag("<traces", ">\n", "version", strconv.Itoa(version), "runner", set.Runner, "settings", set.Settings, "aborted", set.Aborted)
	if s := set.Shard; s.Count > 0 {
		x.tag("<shard", "/>\n", "index", strconv.Itoa(s.Index), "count", strconv.Itoa(s.Count), "listing", s.Listing)
	}
	for _, root := range set.Sources.Roots {
		x.tag("<root", "/>\n", "path", root)
	}
	for _, path := range slices.Sorted(maps.Keys(set.Sources.Files)) {
		x.tag("<source", "/>\n", "path", path, "digest", set.Sources.Files[path])
	}
	for _, warning := range set.Warnings {
		x.tag("<warning", "/>\n", "text", warning)
	}
	for i := range set.Scenarios {
		x.scenario(&set.Scenarios[i])
	}
	x.text("</traces>\n")
	return x.out.Flush()
}

type writer struct {
	out      *bufio.Writer
	branches map[string]string
	calls    map[*Function]string
}

// text drops the error because bufio keeps it for Flush.
func (x *writer) text(s string) { _, _ = x.out.WriteString(s) }

func (x *writer) tag(open, end string, pairs ...string) {
	x.text(open + attributes(pairs...) + end)
}

func (x *writer) scenario(s *Scenario) {
	x.declareBranches(s)
	x.tag("<scenario", ">\n", "file", s.File, "line", strconv.Itoa(s.Line), "name", s.Name,
		"tags", strings.Join(s.Tags, " "), "suite", s.Suite, "look", strconv.Itoa(s.Look), "status", string(s.Status),
		"nanoseconds", strconv.FormatInt(int64(s.Duration), 10), "context", s.Context)
	n := 0
	for i := range s.Steps {
		step := &s.Steps[i]
		line := ""
		if step.Line > 0 {
			line = strconv.Itoa(step.Line)
		}
		x.tag(" <step", ">\n", "role", string(step.Role), "line", line, "keyword", step.Keyword, "phase", step.Phase,
			"text", step.Text, "argument", step.Argument, "definition", step.Definition, "untraced", step.Untraced, "incomplete", step.Incomplete)
		for _, c := range step.Calls {
			x.call(c)
		}
		for j := range step.Events {
			x.event(n, &step.Events[j])
			n++
		}
		x.text(" </step>\n")
	}
	x.text("</scenario>\n")
}

// declareBranches numbers branches before their first use, which keeps the
// file small and still readable in one pass.
func (x *writer) declareBranches(s *Scenario) {
	for _, step := range s.Steps {
		for _, e := range step.Events {
			for _, b := range e.Branches {
				if _, ok := x.branches[b]; !ok {
					x.branches[b] = strconv.Itoa(len(x.branches) + 1)
					x.tag("<branch", "/>\n", "id", x.branches[b], "at", b)
				}
			}
		}
	}
}

func (x *writer) call(c Call) {
	f := c.Function
	head, ok := x.calls[f]
	if !ok {
		head = "  <call" + attributes("type", f.Type, "name", f.Name, "params", f.Params, "results", f.Results,
			"overrides", f.Overrides) + ` depth="`
		x.calls[f] = head
	}
	x.text(head)
	x.text(strconv.Itoa(c.Depth))
	x.text("\"/>\n")
}

func (x *writer) event(n int, e *Event) {
	x.tag("  <event", "/>\n", "n", strconv.Itoa(n), "kind", string(e.Kind), "name", e.Name, "input", e.Input,
		"from", join(e.From, Ref.String), "effect", string(e.Effect), "after", join(e.After, strconv.Itoa),
		"outputs", join(e.Outputs, func(o Output) string { return o.Name + "=" + o.Digest }),
		"branches", join(e.Branches, func(b string) string { return x.branches[b] }), "text", e.Text)
}

func join[T any](items []T, show func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = show(item)
	}
	return strings.Join(words, " ")
}

// attributes renders name-value pairs, leaving out the empty ones.
func attributes(pairs ...string) string {
	var b strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			b.WriteString(" " + pairs[i] + `="`)
			escape(&b, pairs[i+1])
			b.WriteByte('"')
		}
	}
	return b.String()
}

// escape writes an attribute value. XML 1.0 cannot hold most control
// characters or bytes that are not UTF-8, so each such byte becomes U+E000
// plus its value, as do the bytes of a character in that range.
func escape(b *strings.Builder, s string) {
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '&':
			b.WriteString("&amp;")
		case r == '<':
			b.WriteString("&lt;")
		case r == '>':
			b.WriteString("&gt;")
		case r == '"':
			b.WriteString("&quot;")
		case r == '\t', r == '\n', r == '\r':
			fmt.Fprintf(b, "&#%d;", r)
		case r < ' ', r == 0xFFFE, r == 0xFFFF, r == utf8.RuneError && size == 1, isEscapedByte(r):
			for i := range size {
				b.WriteRune(escapedBytes + rune(s[i]))
			}
		default:
			b.WriteRune(r)
		}
		s = s[size:]
	}
}

const escapedBytes = 0xE000

func isEscapedByte(r rune) bool { return r >= escapedBytes && r < escapedBytes+256 }

func unescape(s string) string {
	if !strings.ContainsFunc(s, isEscapedByte) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if isEscapedByte(r) {
			b.WriteByte(byte(r - escapedBytes))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
