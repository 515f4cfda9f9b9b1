// Package pattest holds what the tests of pat and the benchmarks share: generated
// traces, and the paper's algorithm as it is printed.
package pattest

import (
	"slices"

	"github.com/bddup/bddup/trace"
)

// Pair gives two scenarios by their index in a set. If they are not Equal, the
// calls of A lie within those of B.
type Pair struct {
	A, B  int
	Equal bool
}

// Algorithm1 is the loop over all pairs of Binamungu, Embury and Konstantinou
// (2018), for a set with one execution of each scenario. To be a fair baseline it
// turns signatures into numbers first, takes each pair once instead of keeping a
// set of those it has seen, and stops comparing at the first difference.
func Algorithm1(set *trace.Set, gaps bool) (pairs []Pair) {
	within := inARow
	if gaps {
		within = inOrder
	}
	sequences := numbered(set)
	for i, a := range sequences {
		for j, b := range sequences[:i] {
			switch {
			case len(a) == 0 || len(b) == 0:
			case slices.Equal(a, b):
				pairs = append(pairs, Pair{i, j, true})
			case len(a) < len(b) && within(a, b):
				pairs = append(pairs, Pair{i, j, false})
			case len(b) < len(a) && within(b, a):
				pairs = append(pairs, Pair{j, i, false})
			}
		}
	}
	return pairs
}

func numbered(set *trace.Set) [][]int {
	bySignature, byFunction := map[string]int{}, map[*trace.Function]int{}
	sequences := make([][]int, len(set.Scenarios))
	for i, s := range set.Scenarios {
		for _, step := range s.Steps {
			if step.Role != trace.Own {
				continue
			}
			for _, c := range step.Calls {
				n, known := byFunction[c.Function]
				if !known {
					if n, known = bySignature[c.Function.Signature()]; !known {
						n = len(bySignature)
					}
					bySignature[c.Function.Signature()], byFunction[c.Function] = n, n
				}
				sequences[i] = append(sequences[i], n)
			}
		}
	}
	return sequences
}

func inARow(short, long []int) bool {
	for i := 0; i+len(short) <= len(long); i++ {
		if slices.Equal(short, long[i:i+len(short)]) {
			return true
		}
	}
	return false
}

func inOrder(short, long []int) bool {
	for _, call := range long {
		if len(short) > 0 && short[0] == call {
			short = short[1:]
		}
	}
	return len(short) == 0
}
