package record

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/bddup/bddup/trace/wire"
)

// branchNames turns the blocks of one process into sorted names. An event may take thousands of
// branches, so it marks their ranks and sorts nothing, and events that took the same share one list.
type branchNames struct {
	// sorted has the blocks by name, and ranks the place of each id there.
	sorted []wire.Block
	ranks  map[int]int
	known  map[uint64]*branchList
	// taken has a bit for each rank.
	taken []uint64
}

// branchList must not be changed.
type branchList struct {
	ids                  wire.IDs
	branches, incidental []string
}

func newBranchNames(blocks map[int]wire.Block) *branchNames {
	n := &branchNames{ranks: map[int]int{}, known: map[uint64]*branchList{}, taken: make([]uint64, len(blocks)/64+1)}
	byName := func(a, b int) int { return cmp.Compare(blocks[a].At, blocks[b].At) }
	for rank, id := range slices.SortedFunc(maps.Keys(blocks), byName) {
		n.sorted, n.ranks[id] = append(n.sorted, blocks[id]), rank
	}
	return n
}

// of passes over the blocks that were not declared.
func (n *branchNames) of(ids wire.IDs) *branchList {
	var sum uint64
	for _, id := range ids {
		sum = sum*0x9E3779B97F4A7C15 + uint64(id) + 1
	}
	list := n.known[sum]
	if list == nil || !slices.Equal(list.ids, ids) {
		list = n.name(ids)
		n.known[sum] = list
	}
	return list
}

func (n *branchNames) name(ids wire.IDs) *branchList {
	count := 0
	for id := range ids.All() {
		if rank, declared := n.ranks[id]; declared {
			n.taken[rank/64] |= 1 << (rank % 64)
			count++
		}
	}
	list := &branchList{ids: ids}
	for i, word := range n.taken {
		for ; word != 0; word, count = word&(word-1), count-1 {
			if block := &n.sorted[64*i+bits.TrailingZeros64(word)]; block.Incidental {
				list.incidental = append(list.incidental, block.At)
			} else {
				list.branches = append(slices.Grow(list.branches, count), block.At)
			}
		}
	}
	clear(n.taken)
	list.branches = slices.Clip(slices.Compact(list.branches))
	list.incidental = slices.Clip(slices.Compact(list.incidental))
	return list
}

// branches may be asked once the stream has ended.
func (p *process) branches(ids wire.IDs) *branchList {
	if p.names == nil {
		p.names = newBranchNames(p.blocks)
	}
	return p.names.of(ids)
}
