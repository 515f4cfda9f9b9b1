package clone

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// arrange turns links into the pairs and classes of a result.
func arrange(fragments []*fragment, links []link) ([]Pair, []Class) {
	links = outermost(len(fragments), links)
	roots := components(len(fragments), links)
	byRoot := map[int32]*Class{}
	for _, l := range links {
		class := byRoot[roots[l.from.id]]
		if class == nil {
			class = &Class{Similarity: 1}
			byRoot[roots[l.from.id]] = class
		}
		class.Type, class.Similarity = max(class.Type, l.kind), min(class.Similarity, rounded(l.similarity))
		class.Crowded = class.Crowded || l.from.crowded
	}
	for _, f := range fragments {
		if class := byRoot[roots[f.id]]; class != nil {
			class.Fragments = append(class.Fragments, f.Fragment)
		}
	}
	repeated := make(map[int32]int, len(byRoot))
	for root, class := range byRoot {
		repeated[root] = class.Repeated()
	}
	mostRepeated := func(a, b int32) int { return cmp.Or(repeated[b]-repeated[a], int(a-b)) }
	classes := make([]Class, len(byRoot))
	for i, root := range slices.SortedFunc(maps.Keys(byRoot), mostRepeated) {
		classes[i] = *byRoot[root]
	}

	links = slices.DeleteFunc(links, func(l link) bool { return l.spare })
	slices.SortFunc(links, func(a, b link) int { return int(cmp.Or(a.to.id-b.to.id, a.from.id-b.from.id)) })
	pairs := make([]Pair, len(links))
	for i, l := range links {
		pairs[i] = Pair{Type: l.kind, Similarity: rounded(l.similarity), A: l.to.Fragment, B: l.from.Fragment}
	}
	return pairs, classes
}

// rounded rounds down, so that only what is equal shows as 1.
func rounded(similarity float64) float64 { return math.Floor(similarity*1000+1e-6) / 1000 }

// outermost drops each link that lies within another.
func outermost(n int, links []link) []link {
	holdsSome := make([]bool, n)
	for _, l := range links {
		for _, f := range []*fragment{l.from.outer, l.to.outer} {
			for ; f != nil && !holdsSome[f.id]; f = f.outer {
				holdsSome[f.id] = true
			}
		}
	}
	linked := map[[2]int32]bool{}
	for _, l := range links {
		if holdsSome[l.from.id] || holdsSome[l.to.id] {
			linked[[2]int32{l.from.id, l.to.id}] = true
		}
	}
	roots := components(n, links)
	return slices.DeleteFunc(links, func(l link) bool {
		for a := l.from; a != nil && !a.holds(l.to); a = a.outer {
			for b := l.to; b != nil && !b.holds(l.from); b = b.outer {
				// In a crowd not every pair was looked for.
				inCrowd := a != l.from && b != l.to && a.crowded && roots[a.id] == roots[b.id]
				if inCrowd || (a != l.from || b != l.to) && linked[[2]int32{a.id, b.id}] {
					return true
				}
			}
		}
		return false
	})
}

// components gives each fragment the first of those that links join it to.
func components(n int, links []link) []int32 {
	roots := make([]int32, n)
	for i := range roots {
		roots[i] = int32(i)
	}
	find := func(i int32) int32 {
		for roots[i] != i {
			roots[i] = roots[roots[i]]
			i = roots[i]
		}
		return i
	}
	for _, l := range links {
		a, b := find(l.from.id), find(l.to.id)
		roots[max(a, b)] = min(a, b)
	}
	for i := range roots {
		roots[i] = find(int32(i))
	}
	return roots
}
