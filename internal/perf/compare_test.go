package perf

import (
	"testing"

	"github.com/bddup/bddup/internal/pattest"
	"github.com/bddup/bddup/pat"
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
