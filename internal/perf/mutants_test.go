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
// If gremlins is not on PATH, the baseline is one plain run of the suite for each mutant.
func BenchmarkGoMutants(b *testing.B) {
	s := subject{command: strings.Fields(*ownCommand)}
	if *ownSuite == "" {
		s.dir = copyExample(b, "lending")
	} else if s.dir = b.TempDir(); os.CopyFS(s.dir, os.DirFS(*ownSuite)) != nil {
		b.Fatalf("cannot copy %s", *ownSuite)
	}
	b.Setenv("BDDUP_CACHE", filepath.Join(scratch(b), "cache"))
	s.matrix(b, time.Nanosecond) // compiles
	name, peer := "plain", warm(b, s.plain())
	if _, err := exec.LookPath("gremlins"); err == nil {
		name, peer = "gremlins", func() cost { return s.gremlins(b) }
	}
	costs := byTurns(b, func() cost {
		began := time.Now()
		m := s.matrix(b, time.Hour)
		if m.Why != "" || m.Count(mutation.Killed) == 0 {
			b.Fatalf("%d mutants were killed, and %d left untried", m.Count(mutation.Killed), m.Count(mutation.Untried))
		}
		b.Logf("bddup: %d mutants, %d killed, %v", len(m.Mutants), m.Count(mutation.Killed), time.Since(began))
		return cost{wall: time.Since(began) / time.Duration(len(m.Mutants))}
	}, peer)
	costs[0].against(b, cost{wall: costs[1].wall}, name)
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
