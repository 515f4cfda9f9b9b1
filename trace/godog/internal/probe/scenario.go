package probe

import (
	"reflect"
	"regexp"
	"strings"
	"time"
	"unsafe"
)

// segment is a step, or the hooks between two steps.
type segment struct {
	Role       string   `json:"role"`
	Line       int      `json:"line,omitempty"`
	Keyword    string   `json:"keyword,omitempty"`
	Text       string   `json:"text,omitempty"`
	Argument   string   `json:"argument,omitempty"`
	Definition string   `json:"definition,omitempty"`
	Gap        *gap     `json:"gap,omitempty"`
	Concurrent bool     `json:"concurrent,omitempty"`
	Time       int64    `json:"time"`
	Calls      string   `json:"calls,omitempty"`
	Count      int      `json:"count,omitempty"`
	Events     []*event `json:"events,omitempty"`
	calls      []byte
	pattern    string
	// stores is set if glue wrote anything but a local variable, and usesFields if it used a field of production's.
	stores, usesFields bool
	// isShared is set once another goroutine has called beside a busy one.
	isShared bool

	Requests []*sentRequest `json:"requests,omitempty"`
}

// gap is what a segment lacks.
type gap struct {
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

// The reasons for a gap.
const (
	gapUnfollowed = "unfollowed"
	gapUnread     = "unread"
	gapCut        = "cut"
)

// addGap leaves a gap, unless there is one.
func (seg *segment) addGap(reason, detail string) {
	mu.Lock()
	defer mu.Unlock()
	if seg.Gap == nil {
		seg.Gap = &gap{reason, detail}
	}
}

func (seg *segment) hasGap() bool {
	mu.Lock()
	defer mu.Unlock()
	return seg.Gap != nil
}

// scenario is the execution under way. mu guards it, except for glue.
type scenario struct {
	place
	plan                *planned
	labels, outerLabels unsafe.Pointer
	began               time.Time
	segments            []*segment
	calls               int
	stepsDone           int
	status              string
	inBody              bool // a step definition has started and not returned
	awaitsReply         bool
	read                Part
	strayFrom           place
	// depth counts the scenarios of nested suites under way.
	depth int
	glue  *follower
	// matches are godog's copies of the step definitions that have run.
	matches []reflect.Value

	traffic traffic
}

var (
	current *scenario
	// gherkinPackage declares the scenario's type, which differs between versions of godog.
	gherkinPackage string
)

func (s *scenario) segment() *segment { return s.segments[len(s.segments)-1] }

// next starts a segment. The caller holds neither lock.
func (s *scenario) next(seg *segment) {
	s.glue.endSegment()
	seg.Time = time.Now().UnixNano()
	mu.Lock()
	if len(s.segments) > 0 {
		s.addCounts()
	}
	s.traffic.settle(s.segments)
	s.segments = append(s.segments, seg)
	g := self()
	mu.Unlock()
	g.runsSteps.Store(true)
	s.glue.beginSegment(seg, g)
}

// Prepare starts a scenario, before its initializer registers the steps.
func (suite *Suite) Prepare() {
	sendBetween()
	s := &scenario{began: time.Now(), status: "passed"}
	s.glue = newFollower(s)
	mu.Lock()
	forgetGoroutines()
	takesCalls.Store(true)
	collect(nil)
	label(s)
	mu.Unlock()
	s.next(&segment{Role: "hook"})
	if suite != nil && suite.run > 1 { // the test may have set this run up in another way
		s.glue.record(&event{Kind: "library", Name: "another run of the suite"}, count(suite.run))
	}
	mu.Lock()
	current = s
	mu.Unlock()
}

func running() *scenario {
	mu.Lock()
	defer mu.Unlock()
	if current == nil || current.depth > 0 {
		return nil
	}
	return current
}

// Scenario marks the run of a pickle, and returns the function that ends it.
func Scenario(pickle any) func(status string) {
	if !active {
		return func(string) {}
	}
	if !nested() {
		(*Suite).Prepare(nil) // godog's oldest API has no initializer for each scenario
	}
	mu.Lock()
	defer mu.Unlock()
	s := current
	if s.plan != nil {
		s.depth++
		return func(string) {
			mu.Lock()
			defer mu.Unlock()
			s.depth--
		}
	}
	v := reflect.ValueOf(pickle)
	if v.Kind() == reflect.Pointer {
		gherkinPackage = v.Type().Elem().PkgPath()
	}
	if s.plan = plans[textAt(v, "Id")+textAt(v, "Uri")]; s.plan == nil {
		s.plan = describe(v, nil)
	}
	s.place = s.plan.place
	testFailed.Store(false)
	emit(fields{"ev": "begin", "scenario": s.plan})
	flush()
	return func(status string) { s.end(status, len(listAt(v, "Steps"))) }
}

func (s *scenario) end(status string, steps int) {
	failed := s.glue.end()
	line := usage.take(fields{"ev": "end"})
	if switches != nil {
		failed = endMutated(line)
	}
	setProfileLabels(s.outerLabels)
	mu.Lock()
	defer mu.Unlock()
	s.addCounts()
	current = nil
	takesCalls.Store(false)
	switch {
	case s.status != "passed":
		status = s.status
	case status != "passed":
	case failed, s.stepsDone > 0 && s.stepsDone < steps:
		status = "failed"
	case s.stepsDone == 0:
		status = "skipped" // go test -run left its subtest out
	}
	if last := s.segment(); len(s.segments) > 1 {
		last.Role = "after"
	}
	for _, seg := range s.segments {
		seg.Calls = string(seg.calls)
		if seg.Definition+seg.Calls != "" || seg.Count > 0 || seg.Gap != nil || seg.Concurrent || len(seg.Events) > 0 {
			emit(fields{"ev": "step", "step": seg})
		}
	}
	line["status"], line["context"] = status, s.context()
	line["time"], line["nanoseconds"] = time.Now().UnixNano(), time.Since(s.began)
	if s.strayFrom.URI != "" {
		line["stray"] = s.strayFrom
	}
	emit(line)
	flush()
	for _, match := range s.matches {
		release(match)
	}
	s.segments, s.glue, s.matches, s.traffic.unsent = nil, nil, nil, nil // births keeps s
	paceCollector()
}

// StepDone records how a step ended, hooks included.
func StepDone(status string) {
	if s := running(); s != nil {
		mu.Lock()
		defer mu.Unlock()
		if status == "passed" && s.inBody {
			status = "failed" // t.FailNow or the like ended its goroutine
		}
		s.inBody = false
		if s.stepsDone++; s.status == "passed" {
			s.status = status
		}
	}
}

var closureName = regexp.MustCompile(`\.func\d|-fm$|^reflect\.|\[`)

// StepBody marks the start of a step definition, and returns the function
// that marks its end, by returning or otherwise. Only its first call counts.
func StepBody(step any, pattern *regexp.Regexp, handler, match any) func(returned bool) {
	s := running()
	if s == nil {
		return func(bool) {}
	}
	if switches != nil { // only the status counts
		s.inBody = true
		return func(returned bool) { s.inBody = s.inBody && !returned }
	}
	v := reflect.ValueOf(step)
	node := s.plan.steps[textAt(v, "Id")]
	seg := &segment{Role: "own", Line: node.line, Keyword: strings.TrimSpace(node.keyword), Text: node.text}
	if node.background {
		seg.Role = "background"
	}
	// Two patterns are one definition if they lead to the same plain function.
	// Closures and methods share a name while they differ in what they hold.
	definition := []string{functionName(reflect.ValueOf(handler))}
	seg.pattern = digestOf(pattern.String(), textAt(reflect.ValueOf(match), "Keyword")).String()
	if closureName.MatchString(definition[0]) {
		definition = append(definition, seg.pattern)
	}
	if groups := pattern.FindStringSubmatch(textAt(v, "Text")); len(groups) > 0 {
		definition = append(definition, groups[1:]...)
	}
	if textAt(v, "Text") != node.text || argumentDigest(fieldAt(v, "Argument")) != node.argument {
		seg.Gap = &gap{gapUnfollowed, "a hook changes its steps"} // so what was written counts too
		definition = append(definition, node.text, node.argument)
	}
	seg.Argument = node.argument
	seg.Definition = digestOf(append(definition, argumentDigest(fieldAt(v, "Argument")))...).String()
	s.matches = append(s.matches, reflect.ValueOf(match))
	s.next(seg)
	ended := false
	return func(returned bool) {
		if !ended {
			ended, s.inBody = true, !returned
			s.next(&segment{Role: "hook"})
		}
	}
}

// argumentDigest digests a step's doc string or table. It is empty if there is none.
func argumentDigest(argument reflect.Value) string {
	if message := fieldAt(argument, "Message"); message.IsValid() {
		argument = message // godog 0.10 and 0.11
	}
	var docString []string
	var table [][]string
	if doc := pointee(fieldAt(argument, "DocString")); doc.IsValid() {
		docString = []string{textAt(doc, "MediaType"), textAt(doc, "Content")}
	}
	for _, row := range listAt(argument, "DataTable", "Rows") {
		var cells []string
		for _, c := range listAt(row, "Cells") {
			cells = append(cells, textAt(c, "Value"))
		}
		table = append(table, cells)
	}
	return ArgumentDigest(docString, table)
}

// ArgumentDigest takes a doc string as its media type and content.
func ArgumentDigest(docString []string, table [][]string) string {
	parts := docString
	for _, cells := range table {
		parts = append(parts, digestOf(cells...).String())
	}
	if len(parts) == 0 {
		return ""
	}
	return digestOf(parts...).String()
}
