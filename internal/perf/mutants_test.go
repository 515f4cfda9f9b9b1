package perf

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/runner"
)

// BenchmarkGoMutants sets the whole kill matrix, with its build, against gremlins, which only finds whether
// any test kills a mutant. They make different mutants, so it compares the time for each that is run.
// It also sets it against one plain run of the suite for each mutant, which is all if gremlins cannot run.
func BenchmarkGoMutants(b *testing.B) {
	s := subject{command: strings.Fields(*ownCommand)}
	if *ownSuite == "" {
		s.dir = copyExample(b, "lending")
	} else if s.dir = b.TempDir(); os.CopyFS(s.dir, os.DirFS(*ownSuite)) != nil {
		b.Fatalf("cannot copy %s", *ownSuite)
	}
	s.dropBrokenPackages(b)
	b.Setenv("BDDUP_CACHE", filepath.Join(scratch(b), "cache"))
	s.matrix(b, time.Nanosecond) // compiles
	contestants := []func() cost{func() cost {
		began := time.Now()
		m := s.matrix(b, time.Hour)
		if m.Why != "" || m.Count(mutation.Killed) == 0 {
			b.Fatalf("%d mutants were killed, and %d left untried", m.Count(mutation.Killed), m.Count(mutation.Untried))
		}
		b.Logf("bddup: %d mutants, %d killed, %v", len(m.Mutants), m.Count(mutation.Killed), time.Since(began))
		return cost{wall: time.Since(began) / time.Duration(len(m.Mutants))}
	}, warm(b, s.plain())}
	// It runs no mutant without coverage, which a TestMain that never calls Run does not give.
	dryRun := exec.Command("gremlins", "unleash", "--dry-run")
	dryRun.Dir = s.dir
	if out, err := dryRun.Output(); err == nil && strings.Contains(string(out), "RUNNABLE") {
		contestants = append(contestants, func() cost { return s.gremlins(b) })
	} else {
		b.Log("gremlins is not on PATH, or finds no mutant to run")
	}
	costs := byTurns(b, contestants...)
	for i, name := range []string{"plain", "gremlins"}[:len(costs)-1] {
		costs[0].against(b, cost{wall: costs[i+1].wall}, name)
	}
}

// dropBrokenPackages is for gremlins, which needs all of a module to compile.
func (s subject) dropBrokenPackages(b *testing.B) {
	const files = "{{if .Error}}{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{end}}"
	broken := command{args: []string{"go", "list", "-e", "-export", "-f", files, "./..."}, dir: s.dir}.output(b)
	for file := range strings.FieldsFuncSeq(string(broken), func(r rune) bool { return r == '\n' }) {
		if err := os.Remove(file); err != nil {
			b.Fatal(err)
		}
	}
}

func (s subject) matrix(b *testing.B, budget time.Duration) *mutation.Matrix {
	o := mutation.Options{Budget: budget, Results: b.TempDir()}
	o.Run.Dir, o.Run.Command, o.Run.Runners = s.dir, s.command, runner.Set{godog.Runner}
	m, err := mutation.Measure(b.Context(), o, mutation.Priority{})
	if err != nil {
		b.Fatal(err)
	}
	return m
}

// gremlins returns its time for each mutant that it ran. A mutant that timed out counts as one.
func (s subject) gremlins(b *testing.B) cost {
	file := filepath.Join(b.TempDir(), "report.json")
	// Its limit is a multiple of the time that its run for coverage took, so that run must not come from the cache.
	c := s.plain()
	c.args = []string{"gremlins", "unleash", "--output", file}
	took := c.run(b, nil)
	var report struct {
		Files []struct{ Mutations []struct{ Status string } }
	}
	content, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(content, &report)
	}
	counts := map[string]int{}
	for _, f := range report.Files {
		for _, m := range f.Mutations {
			counts[m.Status]++
		}
	}
	if err != nil || counts["KILLED"] == 0 {
		b.Fatalf("gremlins killed nothing: %v %v", counts, err)
	}
	b.Logf("gremlins: %v, %s", counts, took)
	return cost{wall: took.wall / time.Duration(counts["KILLED"]+counts["LIVED"]+counts["TIMED OUT"])}
}
