package clone

// The search is a similarity join with a prefix filter. Order all keys from
// rare to common. Two lists that share t keys must share one of the first
// len-t+1 of each, so only those are indexed, and they are the rare ones.
// The cost is that of the candidates, which is far below all pairs unless most
// fragments are made of the same few keys.

import (
	"cmp"
	"context"
	"slices"
)

// Generated code has thousands of like functions, and so millions of pairs. The
// search for a fragment's clones stops at crowd of them, and closest are listed.
const (
	crowd   = 50
	closest = 3
)

// link is a clone pair. The search from one fragment found the other.
type link struct {
	match
	from, to *fragment
	// spare is set if it joins a class but is not listed.
	spare bool
}

type index struct {
	share    float64
	sizes    []int32   // by fragment
	prefixes [][]int32 // by fragment: its rarest keys
	postings [][]int32 // by key: the fragments with it in their prefix, in order
}

func newIndex(fragments []*fragment, s keyFilter) *index {
	x := &index{share: s.share, sizes: make([]int32, len(fragments)), prefixes: make([][]int32, len(fragments))}
	ids := map[uint64]int32{}
	var counts []int32
	var sorted []uint32
	for i, f := range fragments {
		sorted = append(sorted[:0], s.keys(&f.profile)...)
		slices.Sort(sorted)
		x.sizes[i], x.prefixes[i] = int32(len(sorted)), make([]int32, len(sorted))
		first := 0
		for k, key := range sorted {
			if key != sorted[first] {
				first = k
			}
			// A key's second occurrence is a key of its own, which makes a set of the list.
			numbered := uint64(key)<<32 | uint64(k-first)
			id, known := ids[numbered]
			if !known {
				id, counts = int32(len(counts)), append(counts, 0)
				ids[numbered] = id
			}
			counts[id]++
			x.prefixes[i][k] = id
		}
	}
	x.postings = make([][]int32, len(counts))
	for i, keys := range x.prefixes {
		slices.SortFunc(keys, func(a, b int32) int { return int(cmp.Or(counts[a]-counts[b], a-b)) })
		x.prefixes[i] = keys[:len(keys)-needed(len(keys), s.share)+1]
		for _, id := range x.prefixes[i] {
			x.postings[id] = append(x.postings[id], int32(i))
		}
	}
	return x
}

// candidates yields the fragments before i that may share enough with it,
// those with the rarest key in common first. It may yield one again.
func (x *index) candidates(i int32, yield func(int32) bool) bool {
	size := int(x.sizes[i])
	shortest := int32(needed(size, x.share))
	for position, id := range x.prefixes[i] {
		// If this is the first key in common, only the keys from here on can be shared.
		longest := int32(float64(size-position)/x.share + 1e-6)
		list := x.postings[id]
		at, _ := slices.BinarySearch(list, i)
		for _, other := range slices.Backward(list[:at]) {
			if n := x.sizes[other]; shortest <= n && n <= longest && !yield(other) {
				return false
			}
		}
	}
	return true
}

// search finds the clone pairs of which neither holds the other.
func search(ctx context.Context, fragments []*fragment, j judge) ([]link, error) {
	for i, f := range fragments {
		f.id = int32(i)
	}
	filters := j.filters()
	indexes := make([]*index, len(filters))
	err := inParallel(ctx, len(filters), func() func(int) error {
		return func(i int) error {
			indexes[i] = newIndex(fragments, filters[i])
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	found := make([][]link, len(fragments))
	err = inParallel(ctx, len(fragments), func() func(int) error {
		seenBy := make([]*fragment, len(fragments))
		return func(i int) error {
			f := fragments[i]
			try := func(candidate int32) bool {
				if seenBy[candidate] == f {
					return true
				}
				seenBy[candidate] = f
				other := fragments[candidate]
				if m := j.compare(&f.profile, &other.profile); m.kind > 0 && !other.holds(f) {
					found[i] = append(found[i], link{match: m, from: f, to: other})
				}
				return len(found[i]) < crowd
			}
			for _, x := range indexes {
				if !x.candidates(f.id, try) {
					f.crowded = true
					j.thin(found[i])
					break
				}
			}
			return nil
		}
	})
	return slices.Concat(found...), err
}

// thin marks all but the closest of one fragment's links as spare.
func (j judge) thin(links []link) {
	closeness := make(map[*fragment]float64, len(links))
	for _, l := range links {
		closeness[l.to] = l.similarity + j.inOrder(l.from.words, l.to.words, j.least)
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(closeness[b.to], closeness[a.to]) })
	for i := range links[closest:] {
		links[closest+i].spare = true
	}
}
