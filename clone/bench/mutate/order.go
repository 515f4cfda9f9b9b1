package mutate

import (
	"slices"

	"github.com/bddup/bddup/clone/syntax"
)

// The operators of type 4 that reorder.

// maxReach is how many statements apart two may be and still be swapped.
const maxReach = 8

// swaps exchanges the first and last statement of each run that allow accepts.
func (e *editor) swaps(allow func(run []int) bool) []edit {
	var edits []edit
	for _, list := range e.sequences() {
		for i, first := range list {
			for j := i; j < min(len(list), i+maxReach+1); j++ {
				last := list[j]
				if Jumps(e.File, last) || e.isLabelled(last) || e.hasDirective(last) {
					break
				}
				if j > i && allow(list[i:j+1]) {
					edits = append(edits, edit{e.replace(first, e.Text(last)), e.replace(last, e.Text(first))})
				}
			}
		}
	}
	return e.mix(edits)
}

func (e *editor) isDeclaration(n int) bool { return e.Nodes[n].Role == syntax.Declaration }

// swapDeclarations moves no declaration past a use of what it declares, nor past a statement
// that mentions what it reads.
func (e *editor) swapDeclarations() []edit {
	return e.swaps(func(run []int) bool {
		first, last := run[0], run[len(run)-1]
		if !e.isDeclaration(first) || !e.isDeclaration(last) {
			return false
		}
		for i, a := range run {
			for _, b := range run[i+1:] {
				if (a == first || b == last) && (share(e.writes(a), names(e.File, b)) || share(e.writes(b), names(e.File, a))) {
					return false
				}
			}
		}
		return true
	})
}

// writes are the names that a statement may give a value.
func (e *editor) writes(n int) []string {
	if e.isDeclaration(n) {
		return declared(e.File, n)
	}
	return names(e.File, n)
}

// swapStatements takes statements whether or not one depends on the other, as the 2009 paper does,
// but moves none above the declaration of a variable that it uses.
func (e *editor) swapStatements() []edit {
	return e.swaps(func(run []int) bool {
		first, last := run[0], run[len(run)-1]
		return !e.isDeclaration(first) && !e.isDeclaration(last) && !slices.ContainsFunc(run, func(n int) bool {
			return e.isDeclaration(n) && share(declared(e.File, n), names(e.File, first, last))
		})
	})
}
