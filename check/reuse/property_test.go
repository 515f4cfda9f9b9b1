package reuse_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/e2e"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store"
)

var (
	seed    = flag.Uint64("seed", 1, "the seed of the random edits")
	changes = flag.Int("changes", 4, "how many changes to make, each of a few edits")
)

const shopCode = `package shop

import (
	"os"
	"sync"
)

const base = BASE

var (
	prices = map[int]int{}
	once   sync.Once
	rate   int
	serial int
	start  = first()
)

func first() int { return FIRST }

// Price has a cache, so only the first scenario to ask for a price computes it.
func Price(n int) int {
	if _, known := prices[n%2]; !known {
		prices[n%2] = compute(n % 2)
	}
	return prices[n%2]
}

func compute(n int) int { return n + COMPUTE }

func Tax(n int) int {
	once.Do(func() { rate = load() })
	return n * rate
}

func load() int { return LOAD }

// Ticket leaves what Last meets.
func Ticket(n int) int {
	serial += STRIDE
	return n
}

func Last(n int) int {
	if serial%2 == 0 {
		return serial
	}
	return serial + n
}

func Stock(n int) int {
	if list, _ := os.ReadFile("testdata/stock.txt"); len(list) > n {
		return len(list)
	}
	return start
}

func Region(n int) int {
	if len(os.Getenv("SHOP_REGION")) > n {
		return base
	}
	return n
}
`

const shopGlue = `package shop_test

import (
	"errors"
	"testing"

	"example.com/shop"
	"github.com/cucumber/godog"
)

func steps(sc *godog.ScenarioContext) {
	got := 0
	STEPS
	sc.Step("^there is an answer$", func() error {
		if got < LEAST {
			return errors.New("there is none")
		}
		return nil
	})
}

func TestFeatures(t *testing.T) {
	godog.TestSuite{ScenarioInitializer: steps, Options: &godog.Options{Format: "progress"}}.Run()
}
`

const rules = 8

// shop is a project that can be edited at random. Its numbers fill the words in capitals.
type shop struct {
	*rand.Rand
	dir      string
	numbers  map[string]int
	features [][]string
	titles   int
}

func services() (names []string) {
	for i := range rules {
		names = append(names, fmt.Sprint("Rule", i))
	}
	return append(names, "Price", "Tax", "Ticket", "Last", "Stock", "Region")
}

func tempDir(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func newShop(t *testing.T) *shop {
	dir := tempDir(t)
	if err := (e2e.Module{}).Write(dir); err != nil {
		t.Fatal(err)
	}
	s := &shop{Rand: rand.New(rand.NewPCG(*seed, 0)), dir: dir, numbers: map[string]int{}}
	s.features = make([][]string, 12)
	for i, service := range slices.Concat(services(), services(), services()) {
		s.features[i%12] = append(s.features[i%12], s.scenario(service))
	}
	return s
}

func (s *shop) scenario(service string) string {
	s.titles++
	wording := []string{"I ask %s for %d", "%s is asked for %d"}[s.IntN(2)]
	return fmt.Sprintf("  Scenario: Case %d\n    When "+wording+"\n    Then there is an answer\n",
		s.titles, service, s.IntN(5))
}

// rule has two branches, of which one calls the next rule. It may make its scenarios fail.
func (s *shop) rule(i int) string {
	n := func(what string) int { return s.numbers[fmt.Sprint(what, i)] }
	other := fmt.Sprint("n + ", n("ADD"))
	if i%2 == 0 {
		other = fmt.Sprintf("Rule%d(n)", i+1)
	}
	text := strings.Repeat("// A line that moves what follows.\n", n("LINES"))
	text += fmt.Sprintf("func Rule%d(n int) int {\n\tif n > %d {\n\t\treturn %s\n\t}\n\treturn %d\n}\n",
		i, n("LIMIT")%4, other, -(n("BUG") % 2))
	for j := range n("HELPERS") {
		text += fmt.Sprintf("func helper%dx%d() {}\n", i, j)
	}
	return text
}

func (s *shop) write(t *testing.T) {
	var steps, ruleCode string
	for _, name := range services() {
		steps += fmt.Sprintf("sc.Step(`^I ask %s for (\\d+)$`, func(n int) { got = shop.%[1]s(n) })\n", name)
		steps += fmt.Sprintf("sc.Step(`^%s is asked for (\\d+)$`, func(m int) { got = shop.%[1]s(m) })\n", name)
	}
	for i := range rules {
		ruleCode += s.rule(i)
	}
	pairs := []string{"STEPS", steps, "LEAST", fmt.Sprint(-s.numbers["LEAST"] % 2)}
	for _, word := range strings.Fields("BASE FIRST COMPUTE LOAD STRIDE") {
		pairs = append(pairs, word, fmt.Sprint(1+s.numbers[word]))
	}
	fill := strings.NewReplacer(pairs...).Replace
	files := map[string]string{
		"shop.go": fill(shopCode), "shop_test.go": fill(shopGlue), "rules.go": "package shop\n" + ruleCode,
		"testdata/stock.txt": strings.Repeat("x", 1+s.numbers["stock"]%5),
		"tool/tool.go":       fmt.Sprintf("package tool\n\nconst Version = %d\n", s.numbers["tool"]),
	}
	s.save(t, files)
	t.Setenv("SHOP_REGION", strings.Repeat("x", 1+s.numbers["region"]%5))
}

// save writes the features too.
func (s *shop) save(t *testing.T, files map[string]string) {
	for i, scenarios := range s.features {
		name := fmt.Sprintf("features/%02d.feature", i)
		if files[name] = "Feature: Shop\n" + strings.Join(scenarios, ""); len(scenarios) == 0 {
			delete(files, name)
			_ = os.Remove(filepath.Join(s.dir, name)) // it may be gone already
		}
	}
	for name, content := range files {
		path := filepath.Join(s.dir, name)
		if old, err := os.ReadFile(path); err == nil && string(old) == content {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func (s *shop) pick(words string) string {
	return strings.Fields(words)[s.IntN(len(strings.Fields(words)))]
}

func (s *shop) edit() string {
	return s.editOne(services(), func() string {
		return fmt.Sprint(s.pick("LIMIT LIMIT LIMIT ADD LINES LINES LINES HELPERS BUG"), s.IntN(rules))
	}, "COMPUTE LOAD STRIDE stock tool", "BASE FIRST LEAST region")
}

// editOne makes an edit, and names it: of plain code, of code with state, or of a feature. Few are
// of the kinds that can affect every scenario, which would hide the others.
func (s *shop) editOne(services []string, plain func() string, withState, ofAll string) (what string) {
	scenarios := &s.features[s.IntN(len(s.features))]
	switch n := s.IntN(40); {
	case n < 15:
		what = plain()
	case n < 25:
		what = s.pick(withState)
	case n < 27:
		what = s.pick(ofAll)
	case n < 35:
		at := s.IntN(len(*scenarios) + 1)
		*scenarios = slices.Insert(*scenarios, at, s.scenario(s.pick(strings.Join(services, " "))))
		return "a new scenario"
	case n < 39 && len(*scenarios) > 0:
		*scenarios = (*scenarios)[1:]
		return "one scenario less"
	default:
		*scenarios = nil
		return "one feature less"
	}
	s.numbers[what]++
	return what
}

func run(t *testing.T, o check.Options) *check.Verdict {
	t.Helper()
	v, err := check.Run(t.Context(), o)
	if err != nil || v.Failure != nil {
		t.Fatal(err, v)
	}
	return v
}

func TestARerunFindsWhatAWholeRunDoes(t *testing.T) {
	t.Setenv("BDDUP_CACHE", t.TempDir())
	t.Setenv(seal.Variable, strings.Repeat("0123456789abcdef", 2))
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -trimpath")
	s := newShop(t)
	o := record.Options{Config: runner.Config{Dir: s.dir}, Runners: runner.Set{godog.Runner}}
	requireSameAfterEdits(t, s, check.Options{Options: o}, *changes)
}

type editable interface {
	edit() string
	write(*testing.T)
}

// requireSameAfterEdits compares the traces too, since a stale one may happen to change no finding.
func requireSameAfterEdits(t *testing.T, s editable, whole check.Options, changes int) {
	s.write(t)
	whole.Gate, whole.Mode = check.Gate{FailOn: check.ProvableKinds}, check.Semantic
	whole.Program = func() string { return "test" }
	whole.Key, _ = seal.New(true) // all runs get this one, since its secret is given
	local, stored := whole, whole
	local.Local, stored.Traces = true, []string{filepath.Join(t.TempDir(), "traces.xml")}
	run(t, local)
	reused := map[bool]int{}
	for range changes {
		v, err := check.Record(t.Context(), whole, trace.Shard{})
		if err == nil {
			err = store.Write(stored.Traces[0], v.Set)
		}
		if err != nil {
			t.Fatal(err)
		}
		edits := []string{s.edit(), s.edit(), s.edit()}
		s.write(t)
		want := run(t, whole)
		for _, o := range []check.Options{local, stored} {
			got := run(t, o)
			if got.Reran == "" && !o.Local { // no source has changed, so nothing was looked at
				continue
			}
			t.Logf("%q, local %t: %s", edits, o.Local, got.Reran)
			reused[o.Local] += requireSame(t, got, want)
		}
	}
	if reused[true] < 5*changes || reused[false] < 5*changes {
		t.Errorf("too few traces were reused to show anything: %v", reused)
	}
}

// requireSame returns the number of traces that were reused.
func requireSame(t *testing.T, got, want *check.Verdict) (reused int) {
	t.Helper()
	if a, b := outcome(got.Result), outcome(want.Result); !reflect.DeepEqual(a, b) {
		t.Fatalf("the rerun found\n%+v\nand a whole run\n%+v", a, b)
	}
	wanted := firstRuns(want.Set)
	for at, s := range firstRuns(got.Set) {
		if s.Status != wanted[at].Status || !reflect.DeepEqual(events(s), events(wanted[at])) {
			t.Fatalf("the rerun has\n%+v\nand a whole run\n%+v", s, wanted[at])
		}
		if s.Reused {
			reused++
		}
	}
	for _, f := range got.Findings {
		if runs := firstRuns(got.Set); f.Gates && (runs[f.Redundant].Reused || runs[f.Keep].Reused) {
			t.Fatalf("%v gates by a reused trace", f.Redundant)
		}
	}
	return reused
}

func outcome(r *pat.Result) []any {
	findings := slices.Clone(r.Findings)
	for i := range findings {
		findings[i].Saves = 0
	}
	return []any{findings, r.Places, r.Skipped, r.Unstable, r.Unfollowed, r.Unrun}
}

func firstRuns(set *trace.Set) map[pat.Place]trace.Scenario {
	runs := map[pat.Place]trace.Scenario{}
	for _, s := range set.Scenarios {
		if s.Look == 1 {
			runs[pat.Place{File: s.File, Line: s.Line, Name: s.Name}] = s
		}
	}
	return runs
}

func events(s trace.Scenario) (all []string) {
	for _, step := range s.Steps {
		all = append(all, fmt.Sprint(step.Line, step.Definition, step.Events))
	}
	return all
}
