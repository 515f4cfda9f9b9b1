package pat

import (
	"iter"
	"slices"
)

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
	// ends has the sequence that ends at a node, and sequences all in the order they came.
	ends      map[int32]*sequence
	sequences []*sequence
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

// newTrie makes room for so many calls.
func newTrie(calls int) *trie {
	return &trie{nodes: make([]node, 1, 1+calls), forks: map[edge]int32{}, parents: map[int32]int32{}, ends: map[int32]*sequence{}}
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

// add returns the one sequence with these calls, of which there must be some.
func (t *trie) add(calls []symbol) *sequence {
	n, rest := int32(0), calls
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
	if t.nodes[n].call&endsSequence == 0 {
		t.nodes[n].call |= endsSequence
		t.sequences = append(t.sequences, &sequence{calls: len(calls), end: n})
		t.ends[n] = t.sequences[len(t.sequences)-1]
	}
	return t.ends[n]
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

// inARow yields each sequence with each other one that has its calls in a row or, if
// once is set, with the first of those.
func (t *trie) inARow(once bool) iter.Seq2[*sequence, *sequence] {
	return func(yield func(short, long *sequence) bool) {
		seen := map[int32]*sequence{}
		for _, long := range t.sequences {
			if t.nodes[long.end].suffix == unlinked {
				t.link(long.end)
			}
			for n := long.end; n != 0; n = t.parent(n) {
				for m := t.nodes[n].match; m != 0; m = t.nodes[t.nodes[m].suffix].match {
					if m == long.end {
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

// inOrder is inARow with gaps allowed. No index is known that makes this fast for
// all inputs: it tries the sequences that have the shorter one's rarest call.
func (t *trie) inOrder(once bool) iter.Seq2[*sequence, *sequence] {
	spelled, holders := make([][]symbol, len(t.sequences)), map[symbol][]int{}
	for i, s := range t.sequences {
		spelled[i] = make([]symbol, s.calls)
		for n, at := s.end, s.calls-1; n != 0; n, at = t.parent(n), at-1 {
			call := t.nodes[n].call &^ marks
			if spelled[i][at] = call; len(holders[call]) == 0 || holders[call][len(holders[call])-1] != i {
				holders[call] = append(holders[call], i)
			}
		}
	}
	return func(yield func(short, long *sequence) bool) {
		for i, short := range spelled {
			rarest := slices.MinFunc(short, func(a, b symbol) int { return len(holders[a]) - len(holders[b]) })
			for _, j := range holders[rarest] {
				if len(spelled[j]) <= len(short) || !isSubsequence(short, spelled[j]) {
					continue
				}
				if !yield(t.sequences[i], t.sequences[j]) {
					return
				} else if once {
					break
				}
			}
		}
	}
}

func isSubsequence(short, long []symbol) bool {
	for ; len(short) > 0 && len(long) >= len(short); long = long[1:] {
		if short[0] == long[0] {
			short = short[1:]
		}
	}
	return len(short) == 0
}
