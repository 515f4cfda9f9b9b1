package trace

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

// Read loads what Write stored. It reads the XML as a stream and builds no
// document tree. The name is for error messages.
//
// Steps with equal calls or events may share those slices, and so may events their
// lists: copy one before changing its items.
func Read(name string, r io.Reader) (*Set, error) {
	x := &reader{
		scanner: scanner{in: r}, set: &Set{},
		functions: map[Function]*Function{}, callTags: map[string]knownCall{},
		branches: map[string]string{}, paths: map[string][]string{},
	}
	if err := x.document(); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = damaged(syntax.Msg)
		}
		return nil, fmt.Errorf("%s:%d: %w", name, x.line(), err)
	}
	return x.set, nil
}

type reader struct {
	scanner
	set     *Set
	version int
	// open is the innermost element, and counts says how many of each its parent has had.
	open   element
	counts [elementKinds]int
	// held is about how many bytes the set takes.
	held    int64
	problem error

	// The current scenario has these so far.
	steps      []Step
	calls      list[Call]
	events     list[Event]
	requests   list[Request]
	eventCount int

	functions map[Function]*Function
	// callTags spares taking a tag apart again. Nearly all of a file is a few of them.
	callTags map[string]knownCall
	branches map[string]string
	paths    map[string][]string
	texts    recent[string]
	tags     recent[[]string]
	refs     recent[[]Ref]
	outputs  recent[[]Output]

	// outline is the path of the current one.
	outline   string
	entered   recent[[]int]
	nameLists recent[[]string]
}

type knownCall struct {
	Call
	hash uint64
}

const (
	recordAgain    = "record the traces again with bddup trace"
	recordInShards = "record them in parts with bddup trace --shard"
)

var errNotTraces = errors.New("not a bddup trace file; make one with bddup trace --out")

func damaged(how string) error {
	return fmt.Errorf("the traces are cut off or damaged (%s); record them again with bddup trace", how)
}

func (x *reader) document() error {
	for x.problem == nil {
		peeked := x.peek()
		if x.open == stepElement && x.repeatsCall(peeked) {
			continue
		}
		t, err := x.next(peeked)
		switch {
		case x.counts[tracesElement] == 0 && isOtherDocument(t, err):
			return errNotTraces
		case errors.Is(err, io.EOF) && x.open == outside:
			return nil
		case errors.Is(err, io.EOF):
			return damaged("unexpected EOF")
		case err != nil:
			return err
		case t.text: // it may be a tag that has lost its "<"
			return damaged("text stands between the tags")
		case t.opens:
			x.start(elementNamed(t.name))
		case t.closes && elements[x.open].name != string(t.name):
			return damaged(fmt.Sprintf("</%.40s> closes no such element", t.name))
		}
		if t.closes && x.problem == nil {
			x.end()
		}
		if x.held > maxHeld {
			return fmt.Errorf("the traces take over %d GiB of memory; "+recordInShards, maxHeld>>30)
		}
	}
	return x.problem
}

// isOtherDocument reports whether what was read before any element shows that the file holds no traces.
func isOtherDocument(t *tag, err error) bool {
	return errors.Is(err, io.EOF) || err == nil && (t.text || t.opens && elementNamed(t.name) != tracesElement)
}

func (x *reader) fail(format string, args ...any) {
	if x.problem == nil {
		x.problem = fmt.Errorf(format+"; "+recordAgain, args...)
	}
}

func (x *reader) value(name string) []byte {
	for i := range x.tag.attributes {
		if a := &x.tag.attributes[i]; string(a.name) == name {
			return a.value
		}
	}
	return nil
}

func (x *reader) attr(name string) string {
	return x.texts.get(x.value(name), func(text string) string {
		x.held += int64(len(text))
		return text
	})
}

func (x *reader) count(what, text string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		x.fail("%s of <%s> is %.40q, not a count", what, elements[x.open].name, strings.Clone(text))
	}
	return n
}

func (x *reader) number(name string) int { return x.count(name, string(x.value(name))) }

func (x *reader) optionalNumber(name string) int {
	if len(x.value(name)) == 0 {
		return 0
	}
	return x.number(name)
}

func oneOf[T ~string](x *reader, name string, allowed ...T) T {
	value := x.value(name)
	for _, a := range allowed {
		if string(a) == string(value) {
			return a
		}
	}
	x.fail("unknown %s %.40q", name, value)
	return ""
}

// words parses a list that has spaces between its items.
func words[T any](x *reader, lists *recent[[]T], name string, parse func(string) T) []T {
	return lists.get(x.value(name), func(text string) (items []T) {
		for word := range strings.FieldsSeq(text) {
			items = append(items, parse(word))
		}
		x.held += int64(len(text)) + int64(cap(items))*int64(unsafe.Sizeof(items[0]))
		return slices.Clip(items)
	})
}

// admit counts an element, and reports whether its parent may hold that many.
func (x *reader) admit(e element) bool {
	if x.counts[e]++; x.counts[e] <= elements[e].most {
		return true
	}
	if e == tracesElement {
		x.problem = errors.New("two trace files were joined into one; pass them as separate files")
	}
	x.fail("<%s> holds more than %d of <%s>", elements[elements[e].parent].name, elements[e].most, elements[e].name)
	return false
}

func (x *reader) start(e element) {
	if e == outside || elements[e].parent != x.open {
		x.fail("<%.40s> does not belong here", x.tag.name)
	}
	if x.problem != nil || !x.admit(e) {
		return
	}
	switch x.open = e; e {
	case tracesElement:
		x.traces()
	case shardElement:
		s := Shard{x.number("index"), x.number("count"), x.attr("listing")}
		if x.set.Shard = s; s.Index < 1 || s.Index > s.Count {
			x.fail("there is no shard %d/%d", s.Index, s.Count)
		}
	case rootElement:
		x.set.Sources.Roots = append(x.set.Sources.Roots, x.attr("path"))
	case sourceElement:
		x.source()
	case warningElement:
		x.set.Warnings = append(x.set.Warnings, x.attr("text"))
	case branchElement:
		x.branches[x.attr("id")] = x.attr("at")
	case scenarioElement:
		x.scenario()
	case stepElement:
		x.step()
	case callElement:
		x.call()
	case eventElement:
		x.event()
	case requestElement:
		x.request()
	default:
		x.basisPart(e)
	}
}

func (x *reader) end() {
	switch x.open {
	case stepElement:
		x.calls.finish(x, func(s *Step) *[]Call { return &s.Calls }, slices.Equal)
		x.events.finish(x, func(s *Step) *[]Event { return &s.Events }, sameEvents)
		x.requests.finish(x, func(s *Step) *[]Request { return &s.Requests }, slices.Equal)
		x.counts[callElement], x.counts[eventElement], x.counts[requestElement] = 0, 0, 0
	case scenarioElement:
		last(x.set.Scenarios).Steps = keep(x, x.steps)
		x.steps, x.counts[stepElement], x.counts[usedElement], x.eventCount = x.steps[:0], 0, 0, 0
	}
	x.open = elements[x.open].parent
}

func last[T any](items []T) *T { return &items[len(items)-1] }

func (x *reader) traces() {
	x.version = x.number("version")
	if v := x.version; v > version && x.problem == nil {
		x.problem = fmt.Errorf("the traces have format version %d, and this bddup reads up to %d; upgrade bddup",
			v, version)
	} else if v < 1 {
		x.fail("there is no format version %d", v)
	}
	x.set.Runner, x.set.Settings, x.set.Aborted = x.attr("runner"), x.attr("settings"), x.attr("aborted")
	x.set.Key = KeyID{x.attr("salt"), x.attr("key")}
}

func (x *reader) source() {
	s, path := &x.set.Sources, x.attr("path")
	if s.Files == nil {
		s.Files = map[string]string{}
	}
	if s.Files[path] = x.attr("digest"); len(x.value("keyed")) == 0 {
		return
	}
	if s.Keyed == nil {
		s.Keyed = map[string]bool{}
	}
	s.Keyed[path] = true
}

func (x *reader) scenario() {
	nanos, err := strconv.ParseInt(string(x.value("nanoseconds")), 10, 64)
	if err != nil {
		x.fail("nanoseconds of <scenario> is %.40q, not a count", x.value("nanoseconds"))
	}
	if all := x.set.Scenarios; len(all) == cap(all) {
		x.set.Scenarios = slices.Grow(all, len(all))
	}
	x.set.Scenarios = append(x.set.Scenarios, Scenario{
		File: x.attr("file"), Line: x.number("line"), Name: x.attr("name"), Suite: x.attr("suite"),
		Look: x.number("look"), Status: oneOf(x, "status", Statuses...), Dir: x.attr("dir"),
		Position: x.optionalNumber("position"), Duration: time.Duration(nanos), Context: x.attr("context"),
		Tags: x.tags.get(x.value("tags"), func(tags string) []string { return keep(x, strings.Split(tags, " ")) }),
	})
}

func (x *reader) step() {
	step := Step{
		Role: oneOf(x, "role", Roles...), Keyword: x.attr("keyword"), Phase: x.attr("phase"),
		Text: x.attr("text"), Argument: x.attr("argument"),
		Definition: x.attr("definition"), Line: x.optionalNumber("line"), Concurrent: len(x.value("concurrent")) > 0,
		Gap: Gap{oneOf(x, "gap", reasons...), cmp.Or(x.attr("untraced"), x.attr("incomplete"))},
	}
	if x.version == 1 {
		step.Gap = version1Gap(x.attr("incomplete"))
	}
	x.steps = append(x.steps, step)
	last(x.set.Scenarios).Steps = x.steps
}

// repeatsCall takes a tag if it is that of an earlier call.
func (x *reader) repeatsCall(raw []byte) bool {
	if len(raw) < 2 || raw[1] != 'c' {
		return false
	}
	known, ok := x.callTags[string(raw)]
	if ok && x.admit(callElement) {
		x.skip(raw)
		x.calls.add(known.Call, known.hash)
	}
	return ok
}

func (x *reader) call() {
	key := Function{x.attr("type"), x.attr("name"), x.attr("params"), x.attr("results"), x.attr("overrides")}
	f, ok := x.functions[key]
	if !ok {
		f = new(key)
		x.functions[key], x.held = f, x.held+3*int64(unsafe.Sizeof(key))
	}
	known := knownCall{Call{f, x.number("depth")}, maphash.Bytes(seed, x.tag.raw)}
	x.calls.add(known.Call, known.hash)
	// Deep recursion makes a new tag of each call.
	if x.tag.closes && len(x.callTags) < 1<<17 && len(x.tag.raw) < 1<<10 {
		x.callTags[string(x.tag.raw)] = known
	}
}

func (x *reader) event() {
	if n := x.number("n"); n != x.eventCount {
		x.fail("event %d stands where event %d should", n, x.eventCount)
	}
	e := Event{
		Kind: x.kind(),
		Name: x.attr("name"), Input: x.attr("input"), Text: x.attr("text"),
		Branches: x.path(x.value("branches")), Incidental: x.path(x.value("incidental")),
		From: words(x, &x.refs, "from", func(word string) Ref {
			text, state := strings.CutPrefix(word, "@")
			return Ref{x.count("from", text), state}
		}),
		Outputs: words(x, &x.outputs, "outputs", func(word string) Output {
			name, digest, _ := strings.Cut(word, "=")
			return Output{name, digest}
		}),
	}
	if slices.ContainsFunc(e.From, func(r Ref) bool { return !r.Before(x.eventCount) }) {
		x.fail("event %d refers to a later event", x.eventCount)
	}
	x.events.add(e, maphash.Bytes(seed, x.tag.raw))
	x.eventCount++
}

func (x *reader) kind() Kind {
	if x.version == 1 && string(x.value("kind")) == "implied" {
		return KindCheck
	}
	return oneOf(x, "kind", Kinds...)
}

// path shares one slice among the events that took the same branches.
func (x *reader) path(value []byte) []string {
	path, ok := x.paths[string(value)]
	if !ok {
		ids := string(value)
		for id := range strings.FieldsSeq(ids) {
			at, known := x.branches[id]
			if !known {
				x.fail("branch %.40s is not declared", id)
			}
			path = append(path, at)
		}
		slices.Sort(path)
		path, x.held = keep(x, path), x.held+int64(len(ids))
		x.paths[ids] = path
	}
	return path
}
