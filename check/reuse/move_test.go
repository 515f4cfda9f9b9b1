package reuse

import (
	"slices"
	"testing"

	"github.com/bddup/bddup/trace"
)

func outlineAt(method, lambda, other int) trace.Outline {
	return trace.Outline{Bodies: []trace.Body{
		{ID: 1, From: method, To: method + 4}, {ID: 2, From: lambda, To: lambda}, {ID: 3, From: other, To: other + 1},
	}}
}

func TestFunctionsThatShareLinesAreKeptOnlyIfTheyMoveTogether(t *testing.T) {
	before := outlineAt(10, 10, 20)
	if ids := lost(before, outlineAt(12, 12, 25)); len(ids) > 0 {
		t.Errorf("moving together loses %v", ids)
	}
	if ids := lost(before, outlineAt(10, 11, 25)); !slices.Equal(trace.Union(ids, nil), []int{1, 2}) {
		t.Errorf("moving apart loses %v", ids)
	}
}

func TestTheBranchesOfEachRunnerMove(t *testing.T) {
	m := newMover(map[string]trace.Outline{"f": outlineAt(10, 10, 20)}, map[string]trace.Outline{"f": outlineAt(10, 10, 25)})
	for _, tail := range []string{":3", ":3=", ":3:else", " (<init> 2)", " (fine 2)="} {
		if got := m.name("f:21" + tail); got != "f:26"+tail {
			t.Errorf("f:21%s becomes %s", tail, got)
		}
	}
}
