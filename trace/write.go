package trace

import (
	"bufio"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// version is the version of the XML format that Write produces.
const version = 2

// Write stores a set as XML.
func Write(w io.Writer, set *Set) error {
	x := &writer{out: bufio.NewWriterSize(w, 1<<16), calls: map[*Function]string{}}
	x.text(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	x.tag("<traces", ">\n", "version", strconv.Itoa(version), "runner", set.Runner, "settings", set.Settings,
		"salt", set.Key.Salt, "key", set.Key.Check, "aborted", set.Aborted)
	if s := set.Shard; s.Count > 0 {
		x.tag("<shard", "/>\n", "index", strconv.Itoa(s.Index), "count", strconv.Itoa(s.Count), "listing", s.Listing)
	}
	for _, root := range set.Sources.Roots {
		x.tag("<root", "/>\n", "path", root)
	}
	for _, path := range slices.Sorted(maps.Keys(set.Sources.Files)) {
		keyed := flag(set.Sources.Keyed[path])
		x.tag("<source", "/>\n", "path", path, "digest", set.Sources.Files[path], "keyed", keyed)
	}
	x.basis(&set.Basis)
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
	branches Numbering
	// spelled has the id of each branch.
	spelled []string
	ids     []byte
	calls   map[*Function]string
}

// text drops the error because bufio keeps it for Flush.
func (x *writer) text(s string) { _, _ = x.out.WriteString(s) }

func (x *writer) tag(open, end string, pairs ...string) {
	_, _ = x.out.Write(append(appendAttributes(append(x.out.AvailableBuffer(), open...), pairs...), end...))
}

func (x *writer) scenario(s *Scenario) {
	ids := x.declareBranches(s)
	x.tag("<scenario", ">\n", "file", s.File, "line", strconv.Itoa(s.Line), "name", s.Name,
		"tags", strings.Join(s.Tags, " "), "suite", s.Suite, "dir", s.Dir, "look", strconv.Itoa(s.Look),
		"position", positive(s.Position), "status", string(s.Status),
		"nanoseconds", strconv.FormatInt(int64(s.Duration), 10), "context", s.Context)
	x.usage(" <used", s.Used)
	n := 0
	for i := range s.Steps {
		step := &s.Steps[i]
		x.step(step)
		for _, c := range step.Calls {
			x.call(c)
		}
		for j := range step.Events {
			x.event(n, &step.Events[j], ids[n])
			n++
		}
		x.requests(step)
		x.text(" </step>\n")
	}
	x.text("</scenario>\n")
}

func (x *writer) step(s *Step) {
	detail := "incomplete"
	if s.Gap.Reason == Unfollowed {
		detail = "untraced"
	}
	x.tag(" <step", ">\n", "role", string(s.Role), "line", positive(s.Line), "keyword", s.Keyword, "phase", s.Phase,
		"text", s.Text, "argument", s.Argument, "definition", s.Definition,
		"gap", string(s.Gap.Reason), detail, s.Gap.Detail, "concurrent", flag(s.Concurrent))
}

// flag spells an attribute that is left out unless it is set.
func flag(set bool) string {
	if set {
		return "true"
	}
	return ""
}

// positive spells a number that is left out if it is 0.
func positive(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// declareBranches numbers branches before their first use, which keeps the file small and
// still readable in one pass. It returns the ids of each event's branches and incidental ones.
func (x *writer) declareBranches(s *Scenario) (ids [][2]string) {
	for _, step := range s.Steps {
		for i := range step.Events {
			ids = append(ids, [2]string{x.declare(step.Events[i].Branches), x.declare(step.Events[i].Incidental)})
		}
	}
	return ids
}

func (x *writer) declare(branches []string) (ids string) {
	x.ids = x.ids[:0]
	for i, b := range branches {
		n, isNew := x.branches.Of(b)
		if isNew {
			x.spelled = append(x.spelled, strconv.Itoa(int(n)+1))
			x.tag("<branch", "/>\n", "id", x.spelled[n], "at", b)
		}
		if i > 0 {
			x.ids = append(x.ids, ' ')
		}
		x.ids = append(x.ids, x.spelled[n]...)
	}
	return string(x.ids)
}

func (x *writer) call(c Call) {
	f := c.Function
	head, ok := x.calls[f]
	if !ok {
		head = "  <call" + string(appendAttributes(nil, "type", f.Type, "name", f.Name, "params", f.Params,
			"results", f.Results, "overrides", f.Overrides)) + ` depth="`
		x.calls[f] = head
	}
	x.text(head)
	x.text(strconv.Itoa(c.Depth))
	x.text("\"/>\n")
}

func (x *writer) event(n int, e *Event, ids [2]string) {
	x.tag("  <event", "/>\n", "n", strconv.Itoa(n), "kind", string(e.Kind), "name", e.Name, "input", e.Input,
		"from", join(e.From, Ref.String),
		"outputs", join(e.Outputs, func(o Output) string { return o.Name + "=" + o.Digest }),
		"branches", ids[0], "incidental", ids[1], "text", e.Text)
}

func join[T any](items []T, show func(T) string) string {
	if len(items) == 1 {
		return show(items[0])
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = show(item)
	}
	return strings.Join(words, " ")
}

// appendAttributes renders name-value pairs, leaving out the empty ones.
func appendAttributes(b []byte, pairs ...string) []byte {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			b = append(append(append(b, ' '), pairs[i]...), `="`...)
			b = append(appendEscaped(b, pairs[i+1]), '"')
		}
	}
	return b
}
