package build

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// godog's own hooks cannot tell a step from the hooks around it, cannot choose
// an Examples row, and fire differently in each version. So the overlay hooks
// three of its functions, which all versions have. It also has step patterns
// compiled once, and is told when a test is asked for its name. In a worker, the
// loop over the features goes on for as long as jobs come.

// bridge joins package godog to the probe. The words in capitals are names
// that godog 0.10 spells in lower case.
const bridge = `package godog

import (
	"errors"
	"flag"
	"reflect"
	"strings"

	probe "` + instrument.ProbePath + `"
)

func bddupSuite(r *runner, opt *Options) *probe.Suite {
	test := ""
	if t := reflect.ValueOf(opt).Elem().FieldByName("TestingT"); t.IsValid() && !t.IsNil() {
		test = t.Interface().(interface{ Name() string }).Name()
	}
	s := probe.BeginSuite(test, r.testSuiteInitializer, r.scenarioInitializer)
	if s == nil {
		return nil
	}
	opt.Concurrency = 1
	if probe.Replaying() {
		opt.Randomize, opt.StopOnFailure = 0, false
		if strings.Contains(opt.Format, ":") {
			opt.Format = "progress" // the report of the whole run stays
		}
	}
	if initialize := r.scenarioInitializer; initialize != nil && !opt.ShowStepDefinitions {
		r.scenarioInitializer = func(sc *ScenarioContext) {
			s.Prepare()
			initialize(sc)
		}
	}
	return s
}

func bddupPlan(s *probe.Suite, r *runner) {
	if s == nil {
		return
	}
	features := make([]probe.Feature, len(r.features))
	for i, f := range r.features {
		features[i] = probe.Feature{Document: f.GherkinDocument, Content: f.CONTENT}
		for _, p := range f.PICKLES {
			features[i].Pickles = append(features[i].Pickles, p)
		}
	}
	picks := s.Plan(features)
	if !probe.Replaying() {
		return
	}
	all := r.features
	choose := func(picks ...probe.Pick) {
		r.features = nil
		for _, pick := range picks {
			f := *all[pick.Feature]
			f.PICKLES = f.PICKLES[pick.Pickle : pick.Pickle+1]
			probe.Clone(&f.PICKLES) // hooks may change its steps
			r.features = append(r.features, &f)
		}
	}
	if choose(picks...); s.Serves() {
		bddupWorker = r
		bddupNext = func() bool {
			if bddupUnused == nil {
				bddupUnused = r.storage
				_ = flag.Set("test.failfast", "false")
			}
			pick, ok := s.Next()
			choose(pick)
			return ok
		}
	}
}

var (
	bddupWorker *runner
	bddupNext   func() bool
	// bddupUnused is a worker's storage. Nobody reads a worker's report, which would cost more than most steps.
	bddupUnused interface{}
)

// bddupMore reports whether r.features[*i] is to run next.
func bddupMore(r *runner, i *int, queue chan int) bool {
	if r != bddupWorker {
		return *i < len(r.features)
	}
	queue <- 0 // the scenario before has ended
	<-queue
	*i = 0
	return bddupNext()
}

func bddupStatus(err error) string {
	switch {
	case err == nil:
		return "passed"
	case errors.Is(err, ErrPending):
		return "pending"
	case errors.Is(err, ErrUndefined):
		return "undefined"
	OTHERS
	}
	return "failed"
}

func bddupScenario(pickle interface{}) func(*error) {
	end := probe.Scenario(pickle)
	return func(err *error) { end(bddupStatus(*err)) }
}

func bddupStep(err *error) { probe.StepDone(bddupStatus(*err)) }

var bddupBody, bddupPattern, bddupNamesTest = probe.StepBody, probe.Pattern, probe.NamesTest
`

var (
	storesFeatures = regexp.MustCompile(`^runner\.storage = `)
	namesTest      = regexp.MustCompile(`func \(\w+ \*testingT\) Name\(\) string \{`)
	loops          = regexp.MustCompile(`(queue := make\(chan int, rate\)\s+)for _, ft := range r\.features \{`)
	reports        = regexp.MustCompile(`(?m)^\t+([sr])\.(storage\.[mM]ustInsert|fmt\.)\w+\(.*\)$`)
	runsStep       = regexp.MustCompile(`^(ctx, )?err = s\.maybeSubSteps\(match\.[rR]un\(`)
)

// patchGodog returns the files that the overlay puts into godog's folder.
func patchGodog(dir, version string) (map[string][]byte, error) {
	files := map[string][]byte{}
	var whole string
	hooks := 0
	for _, name := range []string{"run.go", "suite.go", "test_context.go"} {
		path := filepath.Join(dir, name)
		source, err := os.ReadFile(path)
		if err != nil {
			break
		}
		fset := token.NewFileSet()
		syntax, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
		if err != nil {
			break
		}
		whole += string(source)
		inserts := hookPoints(fset, syntax, source)
		hooks += len(inserts)
		for _, insert := range slices.Backward(inserts) {
			source = slices.Insert(source, insert.at, []byte(insert.text)...)
		}
		source = loops.ReplaceAll(source, []byte("${1}for n := 0; bddupMore(r, &n, queue); n++ { ft := r.features[n];"))
		source = reports.ReplaceAll(source, []byte("if bddupUnused != ${1}.storage {${0} }"))
		files[path] = bytes.ReplaceAll(source, []byte("regex = regexp.MustCompile("), []byte("regex = bddupPattern("))
	}
	if source, err := os.ReadFile(filepath.Join(dir, "testingt.go")); err == nil { // from 0.14
		files[filepath.Join(dir, "testingt.go")] = namesTest.ReplaceAll(source, []byte("${0} bddupNamesTest();"))
	}
	if hooks != 6 || !strings.Contains(whole, "scenarioInitializer") {
		return nil, fmt.Errorf("bddup cannot attach to godog %s; it knows 0.10 to 0.16. "+
			"Use one of those, upgrade bddup, or use --mode static", version)
	}
	names := []string{"CONTENT", "Content", "PICKLES", "Pickles"}
	if strings.Contains(whole, "ft.pickles") {
		names = []string{"CONTENT", "content", "PICKLES", "pickles"}
	}
	others := ""
	for _, status := range [][2]string{{"ErrSkip", "skipped"}, {"ErrAmbiguous", "ambiguous"}} {
		if strings.Contains(whole, "var "+status[0]+" ") {
			others += fmt.Sprintf("case errors.Is(err, %s): return %q\n", status[0], status[1])
		}
	}
	blanks := strings.NewReplacer(append(names, "OTHERS", others)...)
	files[filepath.Join(dir, "bddup.go")] = []byte(blanks.Replace(bridge))
	return files, nil
}

type insertion struct {
	at   int
	text string
}

func hookPoints(fset *token.FileSet, syntax *ast.File, source []byte) []insertion {
	var inserts []insertion
	offset := func(p token.Pos) int { return fset.Position(p).Offset }
	insert := func(p token.Pos, text string) { inserts = append(inserts, insertion{offset(p), text}) }
	for _, decl := range syntax.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Body == nil {
			continue
		}
		switch fn.Name.Name {
		case "runWithOptions":
			insert(fn.Body.Lbrace+1, "bddup := bddupSuite(&runner, &opt); defer bddup.End();")
		case "runPickle":
			insert(fn.Body.Lbrace+1, "defer bddupScenario(pickle)(&err);")
		case "runStep":
			insert(fn.Body.Lbrace+1, "defer bddupStep(&err);")
		default:
			continue
		}
		for _, s := range fn.Body.List {
			switch text := source[offset(s.Pos()):offset(s.End())]; {
			case storesFeatures.Match(text):
				insert(s.Pos(), "bddupPlan(bddup, &runner); ")
			case runsStep.Match(text):
				insert(s.Pos(), "bddupEnd := bddupBody(step, match.Expr, match.Handler, match); defer bddupEnd(false); ")
				insert(s.End(), "; bddupEnd(true)")
			}
		}
	}
	return inserts
}
