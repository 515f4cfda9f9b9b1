package pat

import "iter"

// trie holds sequences of calls, and finds those that lie within others by the
// links of Aho and Corasick (1975). That costs the length of all sequences and the
// number of pairs, however much they repeat or share.
//
// The nodes that one sequence adds stand in a row, so that most edges take no room.
// Node 0 is the root.
type trie struct {
	nodes []node
	// forks has the edges that begin a row, and parents their other direction.
	forks   map[edge]int32
	parents map[int32]int32
	// ends has the sequence that ends at a node, and order those nodes as they came.
	ends  map[int32]*sequence
	order []int32
}

type node struct {
	// call is the one that leads here, with the marks below.
	call symbol
	// suffix is the node of the longest proper suffix, or unlinked. match is the
	// first node from this one on along those links where a sequence ends, or 0.
	suffix, match int32
}

const (
	beginsRow symbol = 1 << (31 - iota)
	hasForks
	endsSequence
	marks = beginsRow | hasForks | endsSequence

	unlinked = -1
)

type edge uint64

func edgeFrom(n int32, call symbol) edge { return edge(n)<<32 | edge(call) }

// newTrie takes sequences that differ, and are not empty.
func newTrie(sequences []*sequence) *trie {
	calls := 0
	for _, s := range sequences {
		calls += len(s.calls)
	}
	t := &trie{nodes: make([]node, 1, 1+calls), forks: map[edge]int32{}, parents: map[int32]int32{}, ends: map[int32]*sequence{}}
	for _, s := range sequences {
		t.add(s)
	}
	return t
}

// child returns 0 if there is none.
func (t *trie) child(n int32, call symbol) int32 {
	if int(n+1) < len(t.nodes) && t.nodes[n+1].call&^(hasForks|endsSequence) == call {
		return n + 1
	}
	if t.nodes[n].call&hasForks == 0 {
		return 0
	}
	return t.forks[edgeFrom(n, call)]
}

func (t *trie) parent(n int32) int32 {
	if t.nodes[n].call&beginsRow != 0 {
		return t.parents[n]
	}
	return n - 1
}

func (t *trie) add(s *sequence) {
	n, rest := int32(0), s.calls
	for ; len(rest) > 0; rest = rest[1:] {
		next := t.child(n, rest[0])
		if next == 0 {
			break
		}
		n = next
	}
	if first := int32(len(t.nodes)); len(rest) > 0 {
		for _, call := range rest {
			t.nodes = append(t.nodes, node{call: call, suffix: unlinked})
		}
		t.nodes[n].call |= hasForks
		t.nodes[first].call |= beginsRow
		t.forks[edgeFrom(n, rest[0])], t.parents[first] = first, n
		n = int32(len(t.nodes) - 1)
	}
	t.nodes[n].call |= endsSequence
	t.ends[n], t.order = s, append(t.order, n)
}

// link sets the links of a node and of those above it. Going row by row, and not
// depth by depth as usual, keeps to memory that was just used. It recurs only for
// nodes nearer the root, and so never into a row that it is working on.
func (t *trie) link(last int32) {
	first := last
	for t.nodes[first].call&beginsRow == 0 && t.nodes[first-1].suffix == unlinked {
		first--
	}
	parent := t.parent(first)
	if t.nodes[parent].suffix == unlinked {
		t.link(parent)
	}
	for n := first; n <= last; parent, n = n, n+1 {
		var suffix int32
		for shorter := parent; shorter != 0 && suffix == 0; {
			shorter = t.nodes[shorter].suffix
			suffix = t.child(shorter, t.nodes[n].call&^marks)
		}
		if t.nodes[suffix].suffix == unlinked {
			t.link(suffix)
		}
		if t.nodes[n].suffix, t.nodes[n].match = suffix, t.nodes[suffix].match; t.nodes[n].call&endsSequence != 0 {
			t.nodes[n].match = n
		}
	}
}

// inARow is the containment without gaps.
func (t *trie) inARow(once bool) iter.Seq2[*sequence, *sequence] {
	return func(yield func(short, long *sequence) bool) {
		seen := map[int32]*sequence{}
		for _, end := range t.order {
			long := t.ends[end]
			if t.nodes[end].suffix == unlinked {
				t.link(end)
			}
			for n := end; n != 0; n = t.parent(n) {
				for m := t.nodes[n].match; m != 0; m = t.nodes[t.nodes[m].suffix].match {
					if m == end {
						continue
					}
					if seen[m] == long || once && seen[m] != nil {
						break // so were its suffixes
					}
					if seen[m] = long; !yield(t.ends[m], long) {
						return
					}
				}
			}
		}
	}
}
