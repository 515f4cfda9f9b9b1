package perf

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/store"
)

// BenchmarkPullRequest sets checks against the plain suite, after a change to one function and one feature.
// Each check meets a new edit, and so compiles and links. The plain suite has nothing to compile.
func BenchmarkPullRequest(b *testing.B) {
	var s subject
	if *ownSuite != "" {
		s = cloned(b, *ownSuite, *ownCommand)
	} else {
		s = committed(b, depot(b), "go test .")
	}
	traces := filepath.Join(b.TempDir(), "traces.xml.gz")
	s.bddup(b, "trace", "--out", traces).output(b)
	change := newPullRequest(b, s.dir, traces)
	after := func(c command) func() cost {
		return func() cost {
			change.make(b)
			return c.run(b, nil)
		}
	}
	stored, local := s.bddup(b, "check", "--since", "HEAD", "--traces", traces), s.bddup(b, "check")
	local.status = 1 // the suite has duplicates, which have to be confirmed
	local.output(b)
	costs := byTurns(b, after(stored), after(local), warmPlain(b, s))
	b.ReportMetric(costs[0].wall.Seconds()/costs[2].wall.Seconds(), "stored/plain")
	b.ReportMetric(costs[1].wall.Seconds()/costs[2].wall.Seconds(), "local/plain")
	b.Logf("stored: %s; local: %s; plain: %s", costs[0], costs[1], costs[2])
	b.Log(change)
	for _, c := range []command{stored, local} {
		change.make(b)
		_, reran, _ := strings.Cut(string(c.output(b)), "\nReran ")
		b.Log(strings.SplitN(reran, "\n", 2)[0])
	}
}

// warmPlain runs the suite in a clone, which no edit reaches.
func warmPlain(b *testing.B, s subject) func() cost {
	return warm(b, cloned(b, s.dir, strings.Join(s.command, " ")).plain())
}

// pullRequest edits the feature file with the most scenarios, and the median
// production function, by the time of the scenarios that enter it.
type pullRequest struct {
	dir, feature, file    string
	line, scenarios, made int
	// share is that of the suite's time which the function's scenarios take.
	share float64
}

func newPullRequest(b *testing.B, dir, traces string) *pullRequest {
	parts, err := store.Read([]string{traces})
	if err != nil {
		b.Fatal(err)
	}
	p, sizes, users := &pullRequest{dir: dir}, map[string]int{}, map[int]time.Duration{}
	var total time.Duration
	for _, s := range parts[0].Scenarios {
		if s.Look > 1 {
			continue
		}
		if sizes[s.File]++; sizes[s.File] > p.scenarios {
			p.feature, p.scenarios = s.File, sizes[s.File]
		}
		total += s.Duration
		for _, id := range s.Used.Entered {
			users[id] += s.Duration
		}
	}
	functions := enteredFunctions(parts[0].Basis.Outlines, users)
	middle := functions[len(functions)/2]
	p.file, p.line, p.share = middle.file, middle.line, middle.users.Seconds()/total.Seconds()
	return p
}

type function struct {
	file  string
	line  int
	users time.Duration
}

func enteredFunctions(outlines map[string]trace.Outline, users map[int]time.Duration) (all []function) {
	for file, outline := range outlines {
		for i, body := range outline.Bodies {
			isClosure := i > 0 && outline.Bodies[i-1].From == body.From
			if !outline.Glue && !isClosure && users[body.ID] > 0 {
				all = append(all, function{file, body.From, users[body.ID]})
			}
		}
	}
	slices.SortFunc(all, func(a, b function) int {
		return cmp.Or(cmp.Compare(a.users, b.users), cmp.Compare(a.file, b.file), a.line-b.line)
	})
	return all
}

func (p *pullRequest) String() string {
	return fmt.Sprintf("%s has %d scenarios; those that enter %s:%d take %.3f of the time",
		p.feature, p.scenarios, p.file, p.line, p.share)
}

var firstTitle = regexp.MustCompile(`(?m)^[ \t]*Scenario[^:\n]*:`)

// make adds a statement to the function, and gives the feature's first scenario another title. Both edits move all below.
func (p *pullRequest) make(b *testing.B) {
	read := func(file string) string {
		content, err := os.ReadFile(filepath.Join(p.dir, file))
		if err != nil {
			b.Fatal(err)
		}
		return string(content)
	}
	p.made++
	lines := strings.SplitAfter(read(p.file), "\n")
	from := strings.Join(lines[p.line-1:], "")
	edited := strings.Replace(from, "{\n", fmt.Sprintf("{\n\t_ = %d + %d\n", os.Getpid(), p.made), 1)
	write(b, p.dir, p.file, strings.Join(lines[:p.line-1], "")+edited)
	feature := read(p.feature)
	at := firstTitle.FindStringIndex(feature)
	write(b, p.dir, p.feature, feature[:at[0]]+"\n"+feature[at[0]:at[1]]+" new"+feature[at[1]:])
}

const depotGlue = `package depot

import (
	"errors"
	"testing"

	"github.com/cucumber/godog"
)

func steps(sc *godog.ScenarioContext) {
	var weight int
	sc.Step("^parcel ([0-9]+) goes to bay ([0-9]+)$", func(parcel, bay int) { weight = Send(parcel, bay) })
	sc.Step("^it has a weight$", func() error {
		if weight <= 0 {
			return errors.New("it has none")
		}
		return nil
	})
}

func TestFeatures(t *testing.T) {
	options := &godog.Options{Format: "progress", Strict: true}
	if (godog.TestSuite{ScenarioInitializer: steps, Options: options}).Run() != 0 {
		t.Fail()
	}
}
`

const depotWork = `
func weigh(parcel int) int {
	load := make([]byte, 4096)
	for i := 0; i < 2000; i++ {
		sum := sha512.Sum512(load)
		load[parcel%len(load)] = sum[0]
	}
	return parcel + 1
}
`

// depot generates 1,000 scenarios in 50 features, of which ten have a duplicate. The production code is one
// file with 40 functions, each for 25 scenarios of several features, and two that all scenarios enter.
func depot(b *testing.B) (dir string) {
	const bays = 40
	dir = mill(b, 0, 0, 0)
	code := "package depot\n\nimport \"crypto/sha512\"\n\nfunc Send(parcel, bay int) int {\n\tswitch bay {\n"
	var functions string
	for bay := range bays {
		code += fmt.Sprintf("\tcase %d:\n\t\treturn bay%[1]d(parcel)\n", bay)
		functions += fmt.Sprintf("\nfunc bay%d(parcel int) int {\n\tif parcel%%3 == 0 {\n"+
			"\t\treturn weigh(parcel) + %[1]d\n\t}\n\treturn weigh(parcel)\n}\n", bay)
	}
	write(b, dir, "mill.go", code+"\t}\n\treturn 0\n}\n"+functions+depotWork)
	write(b, dir, "mill_test.go", depotGlue)
	for first := 0; first < 1000; first += 20 {
		text := "Feature: Sending\n"
		for n := first; n < first+20; n++ {
			parcel := n
			if n%100 == 99 {
				parcel--
			}
			text += fmt.Sprintf("  Scenario: Parcel %d\n    When parcel %d goes to bay %d\n    Then it has a weight\n",
				n, parcel, parcel%bays)
		}
		write(b, dir, fmt.Sprintf("features/from-%d.feature", first), text)
	}
	return dir
}
