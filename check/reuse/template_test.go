package reuse_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/check/reuse"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store/sources"
)

// templateShop is a shop from testdata, with a feature of two scenarios for each service.
type templateShop struct {
	shop
	archive  *txtar.Archive
	services []string
	// These name the words whose edit affects some scenarios, those that share state, and all.
	plain, withState, ofAll string
	options                 record.Options
}

func newTemplateShop(t *testing.T, name, services string) *templateShop {
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	s := &templateShop{archive: archive, services: strings.Fields(services)}
	s.shop = shop{Rand: rand.New(rand.NewPCG(*seed, 1)), dir: tempDir(t), numbers: map[string]int{}}
	for _, service := range s.services {
		s.features = append(s.features, []string{s.scenario(service), s.scenario(service)})
	}
	s.options.Dir = s.dir
	return s
}

var (
	number   = regexp.MustCompile(`\{\{\w+\}\}`)
	optional = regexp.MustCompile(`(?m)^( *)//([A-Z]+) (.*\n)`)
	service  = regexp.MustCompile(`\w+\.(\w+)`)
)

func (s *templateShop) write(t *testing.T) {
	files := map[string]string{}
	for _, file := range s.archive.Files {
		text := number.ReplaceAllStringFunc(string(file.Data), func(word string) string {
			return fmt.Sprint(1 + s.numbers[strings.Trim(word, "{}")])
		})
		files[file.Name] = optional.ReplaceAllStringFunc(text, func(line string) string {
			parts := optional.FindStringSubmatch(line)
			return strings.Repeat(parts[1]+parts[3], s.numbers[parts[2]]%2)
		})
	}
	s.save(t, files)
}

func (s *templateShop) edit() string {
	return s.editOne(s.services, func() string { return s.pick(s.plain) }, s.withState, s.ofAll)
}

// record runs the suite once.
func (s *templateShop) record(t *testing.T, arguments ...string) *trace.Set {
	t.Helper()
	s.write(t)
	o := s.options
	o.Command, o.Output = slices.Concat(o.Command, arguments), t.Output()
	set, err := record.Run(t.Context(), o)
	if err != nil || set.CommandFailed {
		t.Fatal("the suite failed: ", err)
	}
	return set
}

// recordHazard runs only two scenarios, which use a service and a hazard.
func (s *templateShop) recordHazard(t *testing.T, service, hazard string, arguments ...string) *trace.Set {
	features := s.features
	defer func() { s.features = features }()
	text := "Scenario:\nWhen I ask " + service + " for 1\nAnd the " + hazard + " is used\n"
	s.features = make([][]string, len(features))
	s.features[0] = []string{text, text}
	return s.record(t, arguments...)
}

// requireAllAfterSetUp requires that an edit of a source reruns all once glue makes objects before the scenarios.
func (s *templateShop) requireAllAfterSetUp(t *testing.T, file string) {
	t.Helper()
	s.numbers["BEFORE"]++
	before := s.record(t)
	s.numbers["FLOOR"]++
	if got := s.stale(before, &s.record(t).Basis, file); !strings.Contains(got, "share the objects") {
		t.Errorf("an edit reruns %q", got)
	}
}

// stale returns the services whose scenarios run again after an edit of a source, or else why all do.
func (s *templateShop) stale(before *trace.Set, now *trace.Basis, file string) string {
	r := &reuse.Recording{Set: before, Changed: []string{file}}
	r.Key, _ = seal.New(true) // its secret is given
	r.Project = sources.Project{Dir: s.dir, Runners: s.options.Runners}
	counts := map[string]int{}
	count := func(scenarios []trace.Scenario, by int) {
		for _, each := range scenarios {
			own := slices.IndexFunc(each.Steps, func(step trace.Step) bool { return step.Text != "" })
			counts[service.FindStringSubmatch(each.Steps[own].Text)[1]] += by
		}
	}
	if count(r.Holding(now), -1); r.Whole != "" {
		return "all: " + r.Whole
	}
	count(before.Scenarios, 1)
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, slices.Repeat([]string{name}, counts[name])...)
	}
	return strings.Join(parts, " ")
}
