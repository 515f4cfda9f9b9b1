package cover

import (
	"cmp"
	"container/heap"
	"slices"
)

// Order ranks the columns for one who can afford only the first few: each next one meets the most
// new rows for its cost. It ends once all rows are met. No row may list a column twice.
func Order(costs []int64, rows [][]int) []int { return (&solver{costs: costs}).greedy(rows) }

// greedy counts on a column's gain only falling, so that it looks again only at the top of the heap.
func (s *solver) greedy(rows []row) (chosen []int) {
	columns, gains, met := s.transpose(rows), make([]int, len(s.costs)), make([]bool, len(rows))
	var queue offers
	for c, list := range columns {
		gains[c], queue = len(list), append(queue, offer{c, len(list), s.costs[c]})
	}
	for heap.Init(&queue); len(queue) > 0 && queue[0].gain > 0; heap.Fix(&queue, 0) {
		if c := queue[0].column; queue[0].gain == gains[c] {
			chosen = append(chosen, c)
			for _, i := range columns[c] {
				if !met[i] {
					met[i] = true
					for _, other := range rows[i] {
						gains[other]--
					}
				}
			}
		}
		queue[0].gain = gains[queue[0].column]
	}
	return chosen
}

// dropNeedless takes out each column whose rows the others meet, the dearest first.
func (s *solver) dropNeedless(chosen []int, rows []row) []int {
	columns, times := s.transpose(rows), make([]int, len(rows))
	for _, c := range chosen {
		for _, i := range columns[c] {
			times[i]++
		}
	}
	var needed []int
	for _, c := range slices.Backward(slices.Sorted(slices.Values(chosen))) {
		if slices.ContainsFunc(columns[c], func(i int) bool { return times[i] == 1 }) {
			needed = append(needed, c)
			continue
		}
		for _, i := range columns[c] {
			times[i]--
		}
	}
	return needed
}

// offer is a column, with the number of new rows that it met when last looked at.
type offer struct {
	column, gain int
	cost         int64
}

// offers is a heap with the best one on top.
type offers []offer

func (o offers) Len() int      { return len(o) }
func (o offers) Swap(i, j int) { o[i], o[j] = o[j], o[i] }
func (o offers) Less(i, j int) bool {
	a, b := o[i], o[j]
	return cmp.Or(cmp.Compare(int64(b.gain)*a.cost, int64(a.gain)*b.cost), a.column-b.column) < 0
}
func (o *offers) Push(x any) { *o = append(*o, x.(offer)) }
func (o *offers) Pop() any {
	last := (*o)[len(*o)-1]
	*o = (*o)[:len(*o)-1]
	return last
}
