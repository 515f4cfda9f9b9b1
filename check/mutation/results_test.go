package mutation

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// program is a made-up project, in which each number stands for a version of some text. Function 0 runs at load.
// A scenario goes through three others. Each decides on the next, and a mutant in one leads elsewhere.
type program struct {
	glue                 uint64
	functions, scenarios []uint64
}

func newProgram(random *rand.Rand) program {
	p := program{functions: make([]uint64, 30), scenarios: make([]uint64, 8)}
	for _, versions := range [][]uint64{p.functions, p.scenarios} {
		for i := range versions {
			versions[i] = random.Uint64()
		}
	}
	return p
}

func (p program) edited(random *rand.Rand) program {
	p.functions, p.scenarios = slices.Clone(p.functions), slices.Clone(p.scenarios)
	switch at := random.IntN(len(p.scenarios)); random.IntN(10) {
	case 0:
		p.glue++
	case 1:
		p.scenarios[at]++
	case 2:
		p.scenarios = slices.Insert(p.scenarios, at, random.Uint64())
	case 3:
		p.scenarios = slices.Delete(p.scenarios, at, at+1)
	default:
		p.functions[random.IntN(len(p.functions))]++
	}
	return p
}

// line is where a function starts, which depends on those before it.
func (p program) line(function int) int {
	line := 1
	for _, version := range p.functions[:function] {
		line += 2 + int(version%3)
	}
	return line
}

func (p program) call(process *fakeProcess, function int, value uint64) (_ uint64, mutated bool) {
	process.enter(function)
	name := runner.Mutant{File: "f", Line: p.line(function), Before: fmt.Sprint(function)}.Name(p.line(function))
	mutated = process.asks(name)
	return hashOf(value, p.functions[function], mutated), mutated
}

func (p program) open(t *testing.T, o Options) (*Engine, *fakeSuite) {
	s := &fakeSuite{load: func(process *fakeProcess) {
		value, mutated := p.call(process, 0, p.glue)
		process.state["value"], process.state["mutated"] = int(value%1000), map[bool]int{true: 1}[mutated]
	}}
	prints := &fingerprints{inputs: fmt.Sprint(p.glue), whole: fmt.Sprint(p), bodies: map[int]string{}}
	for _, version := range p.scenarios {
		prints.scenarios = append(prints.scenarios, fmt.Sprint(version))
		s.scenarios = append(s.scenarios, func(process *fakeProcess) bool {
			value, mutated := hashOf(version, process.state["value"]), process.state["mutated"] > 0
			for range 3 {
				var on bool
				value, on = p.call(process, 1+int(value%uint64(len(p.functions)-1)), value)
				mutated = mutated || on
			}
			return !mutated || value%2 == 0
		})
	}
	var outline trace.Outline
	for i, version := range p.functions {
		prints.bodies[i] = fmt.Sprint(version)
		body := trace.Body{ID: i, From: p.line(i), To: p.line(i) + 1, Digest: prints.bodies[i]}
		outline.Bodies = append(outline.Bodies, body)
	}
	prints.outlines = map[string]trace.Outline{"f": outline}
	return s.open(t, o, prints), s
}

func TestAfterEditsTheKeptResultsEqualNewOnes(t *testing.T) {
	kept, anew := 0, 0
	for seed := range uint64(20) {
		random, folder := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
		p := newProgram(random)
		for edit := range 8 {
			o := Options{Results: folder, Workers: 2}
			if random.IntN(3) == 0 { // a run that leaves much undone, and a file that grows stale
				o.Shard = trace.Shard{Index: 1, Count: 2}
				e, _ := p.open(t, o)
				measure(t, e, Priority{Groups: [][]Site{{site(0)}}, Only: true})
				p, o.Shard = p.edited(random), trace.Shard{}
			}
			e, incremental := p.open(t, o)
			other, full := p.open(t, Options{})
			got, wanted := picture(measure(t, e, Priority{}).Mutants), picture(measure(t, other, Priority{}).Mutants)
			if got != wanted {
				t.Fatalf("seed %d, edit %d:\ngot  %s\nwant %s", seed, edit, got, wanted)
			}
			kept, anew, p = kept+incremental.mutantRuns, anew+full.mutantRuns, p.edited(random)
		}
	}
	if 3*kept > 2*anew {
		t.Errorf("edits took %d runs, and starting over %d", kept, anew)
	}
}

func TestShardsAddUpToTheWhole(t *testing.T) {
	p, joined := newProgram(rand.New(rand.NewPCG(1, 0))), t.TempDir()
	e, full := p.open(t, Options{})
	whole, runs := picture(measure(t, e, Priority{}).Mutants), 0
	for i := range 3 {
		o := Options{Results: t.TempDir(), Shard: trace.Shard{Index: i + 1, Count: 3}}
		e, part := p.open(t, o)
		want(t, measure(t, e, Priority{}).Why, OtherShard)
		if runs += part.mutantRuns; os.CopyFS(joined, os.DirFS(o.Results)) != nil {
			t.Fatal("two shards wrote files of one name")
		}
	}
	want(t, runs, full.mutantRuns)
	e, last := p.open(t, Options{Results: joined})
	want(t, picture(measure(t, e, Priority{}).Mutants), whole)
	want(t, last.processes, 0)
}

func TestAStoppedRunResumes(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s, o := &fakeSuite{}, Options{Results: t.TempDir()}
	s.scenarios = []fakeScenario{func(p *fakeProcess) bool {
		if s.mutantRuns == 3 {
			stop()
		}
		return kills("", "abcde")(p)
	}}
	m, _ := s.open(t, o, nil).Measure(ctx, Priority{})
	want(t, m.Count(Untried), 2)
	want(t, picture(measure(t, s.open(t, o, nil), Priority{}).Mutants), "a:s b:s c:s d:s e:s")
	want(t, s.mutantRuns, 5)
}

func TestResultsAreNotKeptIfFilesChangeMeanwhile(t *testing.T) {
	s, o := &fakeSuite{scenarios: []fakeScenario{kills("a", "")}}, Options{Results: t.TempDir()}
	prints := &fingerprints{inputs: "i", scenarios: []string{"0"}, current: func(context.Context) bool { return false }}
	want(t, len(measure(t, s.open(t, o, prints), Priority{}).Warnings), 1)
	files, _ := os.ReadDir(o.Results)
	want(t, len(files), 0)
}

func TestTheKeptSampleIsRead(t *testing.T) {
	sample, err := os.ReadFile("testdata/mutants-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, problem string }{
		{"", "", ""},
		{`"version": 1`, `"version": 2`, "upgrade bddup"},
		{`"k."`, `"k"`, "do not fit"},
		{`"k."`, `"kx"`, "do not fit"},
		{`"inputs": "inputs",`, "", "it has no inputs"},
	} {
		s := &fakeSuite{scenarios: make([]fakeScenario, 2)}
		e := s.open(t, Options{}, nil)
		e.prints.bodies = map[int]string{7: "5d41402abc4b2a76b9719d91"}
		content := strings.Replace(string(sample), c.old, c.new, 1)
		if err := os.WriteFile(filepath.Join(e.Results, "mutants.json"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := e.load(); c.problem == "" && err == nil {
			m := measure(t, e, Priority{})
			want(t, fmt.Sprint(picture(m.Mutants), m.Mutants[1].AtLoad, m.Scenarios[1].Took), "a:k. b:sutrue 2ms")
		} else if c.problem == "" || !strings.Contains(fmt.Sprint(err), c.problem) {
			t.Errorf("with %s: got %v, want %q", c.new, err, c.problem)
		}
	}
}

func TestFingerprintsFollowWhatAnEditCanAffect(t *testing.T) {
	const feature = "Feature: F\n Scenario: A\n  When a\n Scenario: B\n  When b\n"
	take := func(file, content string, lines ...int) *fingerprints {
		o := Options{}
		o.Run.Dir = t.TempDir()
		o.Results = filepath.Join(o.Run.Dir, "testdata")
		files := map[string]string{"a.feature": feature, "testdata/data": "1"}
		files[file] = content
		for name, text := range files {
			path := filepath.Join(o.Run.Dir, name)
			if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
				t.Fatal("cannot write ", path)
			}
		}
		cases := []record.Case{{Site: site(lines[0] - 1)}, {Site: site(lines[1] - 1)}}
		return takeFingerprints(t.Context(), o, &runner.Launch{}, cases)
	}
	before := take("README.md", "", 2, 4)
	for _, c := range []struct {
		after   *fingerprints
		changes string
	}{
		{take("README.md", "prose", 2, 4), ""},
		{take("testdata/mutants.json", "{}", 2, 4), ""},
		{take("testdata/data", "2", 2, 4), "inputs whole"},
		{take("unlisted.feature", feature, 2, 4), "inputs whole"},
		{take("a.feature", "# moved\n"+feature, 3, 5), "whole"},
		{take("a.feature", feature+"  | x |\n", 2, 4), "B whole"},
		{take("a.feature", "@tag\n"+feature, 3, 5), "A B whole"},
		{take("a.feature", strings.Replace(feature, "\n", "\n Background:\n  Given c\n", 1), 4, 6), "A B whole"},
		{take("a.feature", "unreadable", 2, 4), "A B whole"},
	} {
		var changes []string
		for name, same := range map[string]bool{
			"inputs": c.after.inputs == before.inputs, "whole": c.after.whole == before.whole,
			"A": c.after.scenarios[0] == before.scenarios[0], "B": c.after.scenarios[1] == before.scenarios[1],
		} {
			if !same {
				changes = append(changes, name)
			}
		}
		slices.Sort(changes)
		want(t, strings.Join(changes, " "), c.changes)
	}
}
