package probe

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"reflect"
	"runtime"
	"sort"
	"strconv"
	"strings"
	"sync"
)

// Feature is a parsed feature file. Its parts are godog's own types, which
// differ from version to version, so they are read by reflection.
type Feature struct {
	Document any
	Content  []byte
	Pickles  []any
}

// Pick selects a pickle of a feature.
type Pick struct{ Feature, Pickle int }

// place identifies a scenario in the stream and in a plan.
type place struct {
	Suite string `json:"suite"`
	Dir   string `json:"dir"`
	URI   string `json:"uri"`
	Line  int    `json:"line"`
}

// planned is a scenario that the suite means to run.
type planned struct {
	place
	Name     string   `json:"name"`
	Tags     []string `json:"tags,omitempty"`
	Language string   `json:"language,omitempty"`
	Content  string   `json:"content"`
	Run      int      `json:"run"`
	steps    map[string]astNode
	texts    []string
	glue     string
}

// astNode is what the probe needs of a step, a scenario or an Examples row.
type astNode struct {
	line       int
	keyword    string
	background bool
	// text and argument are a step's before any hook has filled in a value, which may be a secret.
	text, argument string
}

// Suite is one run of a godog test suite.
type Suite struct {
	// glue names its initializers, and name adds the test that runs it.
	glue, name string
	// run counts the suites of that name.
	run int
	// worker is set if it takes jobs.
	worker *worker
}

var (
	// serial lets one suite run at a time, whatever t.Parallel says.
	serial    sync.Mutex
	plans     map[string]*planned // by pickle id
	runCount  = map[place]int{}
	suiteRuns = map[string]int{}
)

// nested reports whether a step of a traced scenario runs a suite of its own.
// That suite is part of the step.
func nested() bool {
	mu.Lock()
	defer mu.Unlock()
	return current != nil && current.labels == profileLabels()
}

// BeginSuite waits for other suites to end. It returns nil if the suite is
// not to be traced.
func BeginSuite(test string, initializers ...any) *Suite {
	if !active || nested() {
		return nil
	}
	serial.Lock()
	for _, name := range callers() {
		if short := name[strings.LastIndex(name, ".")+1:]; test == "" && strings.HasPrefix(short, "Test") {
			test = short
		}
	}
	glue := ""
	for _, f := range initializers {
		if v := reflect.ValueOf(f); v.Kind() == reflect.Func && !v.IsNil() {
			glue += " " + functionName(v)
		}
	}
	mu.Lock()
	defer mu.Unlock()
	if child != nil {
		child = nil
		_ = os.Setenv(parentVar, processID)
	}
	saveProgram()
	name := strings.TrimSpace(test + glue)
	suiteRuns[name]++
	return &Suite{glue: glue, name: name, run: suiteRuns[name]}
}

// End lets the next suite run.
func (s *Suite) End() {
	if s != nil {
		serial.Unlock()
	}
}

// Replaying reports whether only chosen scenarios run.
func Replaying() bool { return planFile != "" }

func functionName(v reflect.Value) string {
	if f := runtime.FuncForPC(v.Pointer()); f != nil {
		return f.Name()
	}
	return v.Type().String()
}

// Plan announces the suite's scenarios. When replaying, it returns those to
// run, in order.
func (s *Suite) Plan(features []Feature) []Pick {
	dir, _ := os.Getwd()
	order := readPlan()
	all := []*planned{}
	var picks []Pick
	ranks := map[Pick]int{}
	byID := map[string]*planned{}
	for i, f := range features {
		nodes := map[string]astNode{}
		document := reflect.ValueOf(f.Document)
		indexNodes(document, false, nodes)
		sum := sha256.Sum256(f.Content)
		for j, raw := range f.Pickles {
			pickle := reflect.ValueOf(raw)
			p := describe(pickle, nodes)
			p.Suite, p.Run, p.Dir, p.glue = s.name, s.run, dir, s.glue+" "+strconv.Itoa(s.run)
			p.Content, p.Language = hex.EncodeToString(sum[:]), textAt(document, "Feature", "Language")
			// One test may run a scenario several times, set up in other ways.
			runCount[p.place]++
			if n := runCount[p.place]; n > 1 {
				p.Suite += " #" + strconv.Itoa(n)
			}
			all, byID[textAt(pickle, "Id")+p.URI] = append(all, p), p
			if rank, ok := order[p.place]; ok {
				picks, ranks[Pick{i, j}] = append(picks, Pick{i, j}), rank
				s.offer(p.place, Pick{i, j})
			}
		}
	}
	sort.Slice(picks, func(a, b int) bool { return ranks[picks[a]] < ranks[picks[b]] })
	mu.Lock()
	defer mu.Unlock()
	plans = byID
	emit(fields{"ev": "suite", "scenarios": all, "blind": blindFiles})
	flush()
	return picks
}

var readPlan = sync.OnceValue(func() map[place]int {
	var list []place
	if content, err := os.ReadFile(planFile); err == nil {
		_ = json.Unmarshal(content, &list) // an unreadable plan runs nothing, which bddup reports
	}
	order := map[place]int{}
	for i, p := range list {
		order[p] = i
	}
	return order
})

func describe(pickle reflect.Value, nodes map[string]astNode) *planned {
	p := &planned{Name: textAt(pickle, "Name"), steps: map[string]astNode{}}
	p.URI = textAt(pickle, "Uri")
	for _, id := range listAt(pickle, "AstNodeIds") {
		p.Line = nodes[id.String()].line // the last is the Examples row
	}
	for _, tag := range listAt(pickle, "Tags") {
		p.Tags = append(p.Tags, textAt(tag, "Name"))
	}
	for _, step := range listAt(pickle, "Steps") {
		p.texts = append(p.texts, textAt(step, "Text"))
		if ids := listAt(step, "AstNodeIds"); len(ids) > 0 {
			node := nodes[ids[0].String()]
			node.text, node.argument = textAt(step, "Text"), argumentDigest(fieldAt(step, "Argument"))
			p.steps[textAt(step, "Id")] = node
		}
	}
	return p
}

func indexNodes(v reflect.Value, background bool, nodes map[string]astNode) {
	switch v = pointee(v); v.Kind() {
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() == reflect.Pointer; i++ {
			indexNodes(v.Index(i), background, nodes)
		}
	case reflect.Struct:
		background = background || strings.HasSuffix(v.Type().Name(), "Background")
		if id := textAt(v, "Id"); id != "" {
			line, _ := strconv.Atoi(textAt(v, "Location", "Line"))
			nodes[id] = astNode{line: line, keyword: textAt(v, "Keyword"), background: background}
		}
		for i := 0; i < v.NumField(); i++ {
			indexNodes(v.Field(i), background, nodes)
		}
	}
}

// pointee follows pointers and interfaces. It gives the zero Value at a nil.
func pointee(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// fieldAt follows a path of field names. It gives the zero Value if one is missing.
func fieldAt(v reflect.Value, path ...string) reflect.Value {
	for _, name := range path {
		if v = pointee(v); v.Kind() != reflect.Struct {
			return reflect.Value{}
		}
		v = v.FieldByName(name)
	}
	return v
}

func textAt(v reflect.Value, path ...string) string {
	text, _ := scalarText(fieldAt(v, path...))
	return text
}

func listAt(v reflect.Value, path ...string) []reflect.Value {
	var items []reflect.Value
	if v = fieldAt(v, path...); v.Kind() == reflect.Slice {
		for i := 0; i < v.Len(); i++ {
			items = append(items, v.Index(i))
		}
	}
	return items
}
