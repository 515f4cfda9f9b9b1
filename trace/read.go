package trace

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Read loads what Write stored. It reads the XML as a stream and builds no
// document tree. The name is for error messages.
func Read(name string, r io.Reader) (*Set, error) {
	x := &reader{
		xml: xml.NewDecoder(bufio.NewReaderSize(r, 1<<16)), set: &Set{},
		functions: map[Function]*Function{}, branches: map[string]string{}, paths: map[string][]string{},
	}
	if err := x.document(); err != nil {
		line, _ := x.xml.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = fmt.Errorf("the traces are cut off or damaged (%s); record them again with bddup trace", syntax.Msg)
		}
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	return x.set, nil
}

type reader struct {
	xml       *xml.Decoder
	set       *Set
	functions map[Function]*Function
	branches  map[string]string
	paths     map[string][]string
	events    int // in the current scenario
	element   xml.StartElement
	err       error
}

// parents gives the one place where each element may stand.
var parents = map[string]string{
	"traces": "", "shard": "traces", "root": "traces", "source": "traces", "warning": "traces", "branch": "traces", "scenario": "traces",
	"step": "scenario", "call": "step", "event": "step",
}

var errNotTraces = errors.New("not a bddup trace file; make one with bddup trace --out")

func (x *reader) document() error {
	open := []string{""}
	roots := 0
	for x.err == nil {
		token, err := x.xml.Token()
		switch {
		case errors.Is(err, io.EOF) && roots == 1:
			return nil
		case errors.Is(err, io.EOF):
			return errNotTraces
		case err != nil:
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			name := t.Name.Local
			if parent, known := parents[name]; !known || parent != open[len(open)-1] {
				if roots == 0 {
					return errNotTraces
				}
				x.fail("<%s> does not belong here", name)
				break
			}
			if name == "traces" {
				if roots++; roots > 1 {
					return errors.New("two trace files were joined into one; pass them as separate files")
				}
			}
			open = append(open, name)
			x.element = t
			x.start(name)
		case xml.EndElement:
			open = open[:len(open)-1]
		}
	}
	return x.err
}

func (x *reader) fail(format string, args ...any) {
	if x.err == nil {
		x.err = fmt.Errorf(format+"; record the traces again with bddup trace", args...)
	}
}

func (x *reader) attr(name string) string {
	for _, a := range x.element.Attr {
		if a.Name.Local == name {
			return unescape(a.Value)
		}
	}
	return ""
}

func (x *reader) count(what, text string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		x.fail("%s of <%s> is %q, not a count", what, x.element.Name.Local, text)
	}
	return n
}

func (x *reader) number(name string) int { return x.count(name, x.attr(name)) }

func oneOf[T ~string](x *reader, name string, allowed ...T) T {
	i := slices.Index(allowed, T(x.attr(name)))
	if i < 0 {
		x.fail("unknown %s %q", name, x.attr(name))
		return ""
	}
	return allowed[i]
}

func (x *reader) start(name string) {
	switch name {
	case "traces":
		if v := x.number("version"); v > version {
			x.err = fmt.Errorf("the traces have format version %d, and this bddup reads up to %d; upgrade bddup", v, version)
		}
		x.set.Runner, x.set.Settings, x.set.Aborted = x.attr("runner"), x.attr("settings"), x.attr("aborted")
	case "shard":
		s := Shard{x.number("index"), x.number("count"), x.attr("listing")}
		if x.set.Shard = s; s.Index < 1 || s.Index > s.Count {
			x.fail("there is no shard %d/%d", s.Index, s.Count)
		}
	case "root":
		x.set.Sources.Roots = append(x.set.Sources.Roots, x.attr("path"))
	case "source":
		if x.set.Sources.Files == nil {
			x.set.Sources.Files = map[string]string{}
		}
		x.set.Sources.Files[x.attr("path")] = x.attr("digest")
	case "warning":
		x.set.Warnings = append(x.set.Warnings, x.attr("text"))
	case "branch":
		x.branches[x.attr("id")] = x.attr("at")
	case "scenario":
		x.scenario()
	case "step":
		step := Step{
			Role: oneOf(x, "role", Hook, Background, Own, After), Keyword: x.attr("keyword"), Phase: x.attr("phase"),
			Text: x.attr("text"), Argument: x.attr("argument"),
			Definition: x.attr("definition"), Untraced: x.attr("untraced"), Incomplete: x.attr("incomplete"),
		}
		if x.attr("line") != "" {
			step.Line = x.number("line")
		}
		s := last(x.set.Scenarios)
		s.Steps = append(s.Steps, step)
	case "call":
		x.call()
	case "event":
		x.event()
	}
}

func last[T any](items []T) *T { return &items[len(items)-1] }

func (x *reader) scenario() {
	nanos, err := strconv.ParseInt(x.attr("nanoseconds"), 10, 64)
	if err != nil {
		x.fail("nanoseconds of <scenario> is %q, not a count", x.attr("nanoseconds"))
	}
	s := Scenario{
		File: x.attr("file"), Line: x.number("line"), Name: x.attr("name"), Suite: x.attr("suite"), Look: x.number("look"),
		Status:   oneOf(x, "status", Passed, Failed, Pending, Undefined, Ambiguous, Skipped, Interrupted, NotRun),
		Duration: time.Duration(nanos), Context: x.attr("context"),
	}
	if tags := x.attr("tags"); tags != "" {
		s.Tags = strings.Split(tags, " ")
	}
	x.set.Scenarios, x.events = append(x.set.Scenarios, s), 0
}

func (x *reader) call() {
	key := Function{x.attr("type"), x.attr("name"), x.attr("params"), x.attr("results"), x.attr("overrides")}
	f, ok := x.functions[key]
	if !ok {
		f = new(key)
		x.functions[key] = f
	}
	step := last(last(x.set.Scenarios).Steps)
	step.Calls = append(step.Calls, Call{f, x.number("depth")})
}

func (x *reader) event() {
	if n := x.number("n"); n != x.events {
		x.fail("event %d stands where event %d should", n, x.events)
	}
	e := Event{
		Kind: oneOf(x, "kind", KindCall, KindSet, KindCallback, KindHTTP, KindProcess, KindFile, KindSQL,
			KindLibrary, KindSource, KindCheck, KindImplied),
		Effect: oneOf(x, "effect", NoEffect, Reads, Writes, Anything, Part),
		Name:   x.attr("name"), Input: x.attr("input"), Text: x.attr("text"), Branches: x.path(x.attr("branches")),
	}
	for word := range strings.FieldsSeq(x.attr("from")) {
		text, state := strings.CutPrefix(word, "@")
		e.From = append(e.From, Ref{x.count("from", text), state})
	}
	for word := range strings.FieldsSeq(x.attr("after")) {
		e.After = append(e.After, x.count("after", word))
	}
	for word := range strings.FieldsSeq(x.attr("outputs")) {
		name, digest, _ := strings.Cut(word, "=")
		e.Outputs = append(e.Outputs, Output{name, digest})
	}
	if !e.looksBack(x.events) {
		x.fail("event %d refers to a later event", x.events)
	}
	step := last(last(x.set.Scenarios).Steps)
	step.Events = append(step.Events, e)
	x.events++
}

// looksBack reports whether event n refers to earlier events only.
func (e *Event) looksBack(n int) bool {
	for _, r := range e.From {
		if r.Event > n || r.Event == n && !r.State {
			return false
		}
	}
	return !slices.ContainsFunc(e.After, func(i int) bool { return i >= n })
}

// path shares one slice among the events that took the same branches.
func (x *reader) path(ids string) []string {
	path, ok := x.paths[ids]
	if !ok {
		for id := range strings.FieldsSeq(ids) {
			at, known := x.branches[id]
			if !known {
				x.fail("branch %s is not declared", id)
			}
			path = append(path, at)
		}
		slices.Sort(path)
		x.paths[ids] = path
	}
	return path
}
