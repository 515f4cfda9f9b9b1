package perf

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bddup/bddup/internal/testkit/pattest"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/store"
)

// BenchmarkAlgorithm1 sets the paper's loop over all pairs against the index, on
// 10,000 scenarios of which 100 are duplicates.
func BenchmarkAlgorithm1(b *testing.B) {
	set := pattest.Suite(pattest.Distinct, 10_000)
	var pairs, findings int
	costs := byTurns(b,
		inProcess(func() { pairs = len(pattest.Algorithm1(set, false)) }),
		inProcess(func() { findings = len(pat.Paper(set, pat.Options{}).Findings) }))
	if pairs != 100 || findings != 100 {
		b.Fatalf("Algorithm 1 found %d pairs and the index %d, of 100", pairs, findings)
	}
	costs[0].against(b, costs[1], "indexed")
}

var shapes = []struct {
	name string
	pattest.Shape
}{{"distinct", pattest.Distinct}, {"prefix", pattest.Prefix}, {"equal", pattest.Equal}}

var modes = []struct {
	name    string
	compare func(*trace.Set, pat.Options) *pat.Result
}{{"semantic", pat.Semantic}, {"paper", pat.Paper}}

// recorded returns a suite with the second looks that a run would have taken.
func recorded(shape pattest.Shape, n int) *trace.Set {
	set := pattest.Suite(shape, n)
	pattest.LookAgain(set, pat.Doubts(set, pat.Options{}))
	return set
}

// tenfold sets a comparison of many scenarios against one of a tenth as many.
func tenfold(b *testing.B, compare func(*trace.Set, pat.Options) *pat.Result, many, few *trace.Set) {
	b.Helper()
	run := func(set *trace.Set) func() cost {
		return inProcess(func() {
			if r := compare(set, pat.Options{}); len(r.Skipped) > 0 {
				b.Fatalf("not compared: %v", r.Skipped[0])
			}
		})
	}
	costs := byTurns(b, run(many), run(few))
	costs[0].against(b, costs[1], "tenth")
}

// BenchmarkCompare times pat alone, on 100,000 scenarios that are in memory.
func BenchmarkCompare(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			many, few := recorded(shape.Shape, 100_000), recorded(shape.Shape, 10_000)
			for _, mode := range modes {
				b.Run(mode.name, func(b *testing.B) { tenfold(b, mode.compare, many, few) })
			}
		})
	}
}

// BenchmarkCrowds does so for 20,000 of which nearly all pairs are alike, but few gate.
func BenchmarkCrowds(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(pattest.Crowds)) {
		b.Run(name, func(b *testing.B) {
			tenfold(b, pat.Semantic, pattest.Crowds[name](20_000), pattest.Crowds[name](2_000))
		})
	}
}

// BenchmarkCheckStored measures all of check --traces, from compressed XML to the
// JSON report. peak-GB is the larger run's resident memory.
func BenchmarkCheckStored(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			dir := b.TempDir()
			for file, n := range map[string]int{"many.xml.gz": 100_000, "few.xml.gz": 10_000} {
				if err := store.Write(filepath.Join(dir, file), recorded(shape.Shape, n)); err != nil {
					b.Fatal(err)
				}
			}
			for _, mode := range modes {
				b.Run(mode.name, func(b *testing.B) {
					check := func(file string) func() cost {
						return command{dir: dir, args: bddup(b, "check", "--traces", file, "--mode", mode.name, "--format", "json", "--fail-on", "none")}.measured(b)
					}
					costs := byTurns(b, check("many.xml.gz"), check("few.xml.gz"))
					costs[0].against(b, costs[1], "tenth")
					b.ReportMetric(float64(costs[0].peak)/1e9, "peak-GB")
				})
			}
		})
	}
}
