package record

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bddup/bddup/trace/wire"
)

// branchNames turns the blocks of one process into sorted names. An event may take thousands of
// branches, so it sorts numbers and not names, and events that took the same share one list.
type branchNames struct {
	// sorted has the blocks by name, and ranks the place of each id there.
	sorted []wire.Block
	ranks  map[int32]int32
	known  map[uint64]*branchList
	taken  []int32
}

// branchList must not be changed.
type branchList struct {
	ids                  []int32
	branches, incidental []string
}

func newBranchNames(blocks map[int32]wire.Block) *branchNames {
	n := &branchNames{ranks: map[int32]int32{}, known: map[uint64]*branchList{}}
	byName := func(a, b int32) int { return cmp.Compare(blocks[a].At, blocks[b].At) }
	for rank, id := range slices.SortedFunc(maps.Keys(blocks), byName) {
		n.sorted, n.ranks[id] = append(n.sorted, blocks[id]), int32(rank)
	}
	return n
}

// of passes over the blocks that were not declared.
func (n *branchNames) of(ids []int32) *branchList {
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

func (n *branchNames) name(ids []int32) *branchList {
	n.taken = n.taken[:0]
	for _, id := range ids {
		if rank, declared := n.ranks[id]; declared {
			n.taken = append(n.taken, rank)
		}
	}
	slices.Sort(n.taken)
	list := &branchList{ids: ids}
	for i, rank := range n.taken {
		if block := n.sorted[rank]; block.Incidental {
			list.incidental = append(list.incidental, block.At)
		} else {
			list.branches = append(slices.Grow(list.branches, len(n.taken)-i), block.At)
		}
	}
	list.branches = slices.Clip(slices.Compact(list.branches))
	list.incidental = slices.Clip(slices.Compact(list.incidental))
	return list
}

// branches may be asked once the stream has ended.
func (p *process) branches(ids []int32) *branchList {
	if p.names == nil {
		p.names = newBranchNames(p.blocks)
	}
	return p.names.of(ids)
}
