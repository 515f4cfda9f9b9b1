// Package cover solves weighted set cover: the cheapest columns that meet every row.
//
// It shrinks the problem by rules that keep an optimum, splits the rest into independent parts, and
// solves each greedily. Branch and bound then improves on that for a fixed number of steps, so a
// small problem is solved exactly, and a large one in near-linear time. It reads no clock:
// one problem has one answer. No column of an answer is needless.
package cover

import (
	"cmp"
	"slices"
)

// effort is how many entries branch and bound may visit, over all parts of a problem.
const effort = 1_000_000

// A row lists, in rising order, the columns that meet it.
type row = []int

// Solve returns the chosen columns in rising order, and whether no cheaper answer exists.
// Each row lists the columns that meet it; an empty one is left out. Costs must be positive.
func Solve(costs []int64, rows [][]int) (chosen []int, exact bool) {
	// Columns are numbered from the cheapest, so that the first of any list is the best.
	byCost := make([]int, len(costs))
	for i := range byCost {
		byCost[i] = i
	}
	slices.SortStableFunc(byCost, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
	s, number := &solver{costs: make([]int64, len(costs)), steps: effort}, make([]int, len(costs))
	for n, column := range byCost {
		s.costs[n], number[column] = costs[column], n
	}
	var renumbered []row
	for _, r := range rows {
		if len(r) > 0 {
			renumbered = append(renumbered, slices.Compact(slices.Sorted(slices.Values(lookUp(number, r)))))
		}
	}
	chosen, rest := s.reduce(renumbered)
	for _, part := range s.parts(rest) {
		chosen = append(chosen, s.solvePart(part)...)
	}
	chosen = lookUp(byCost, s.dropNeedless(chosen, renumbered))
	slices.Sort(chosen)
	return chosen, s.steps >= 0
}

type solver struct {
	costs []int64
	// steps is what is left of effort, and best the cheapest answer so far.
	steps int
	best  []int
}

// solvePart numbers the columns of a part anew, so that the time spent on it follows its own size.
func (s *solver) solvePart(rows []row) []int {
	columns := slices.Compact(slices.Sorted(slices.Values(slices.Concat(rows...))))
	for _, r := range rows {
		for i, c := range r {
			r[i], _ = slices.BinarySearch(columns, c)
		}
	}
	part := &solver{costs: lookUp(s.costs, columns), steps: s.steps}
	part.best = part.dropNeedless(part.greedy(rows), rows)
	part.search(rows, nil)
	s.steps = part.steps
	return lookUp(columns, part.best)
}

func (s *solver) cost(columns []int) (sum int64) {
	for _, c := range columns {
		sum += s.costs[c]
	}
	return sum
}

func lookUp[T any](table []T, indexes []int) []T {
	values := make([]T, len(indexes))
	for i, index := range indexes {
		values[i] = table[index]
	}
	return values
}

// transpose returns the rows that each column meets, in rising order.
func (s *solver) transpose(rows []row) [][]int {
	columns := make([][]int, len(s.costs))
	for i, r := range rows {
		for _, c := range r {
			columns[c] = append(columns[c], i)
		}
	}
	return columns
}

func size(rows []row) (entries int) {
	for _, r := range rows {
		entries += len(r)
	}
	return entries
}

// parts copies rows into groups that share no column, the smallest first.
func (s *solver) parts(rows []row) (groups [][]row) {
	columns, seen := s.transpose(rows), make([]bool, len(rows))
	for first := range rows {
		var group []row
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			if i := queue[0]; !seen[i] {
				seen[i], group = true, append(group, slices.Clone(rows[i]))
				for _, c := range rows[i] {
					queue = append(queue, columns[c]...)
					columns[c] = nil
				}
			}
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	slices.SortStableFunc(groups, func(a, b []row) int { return len(a) - len(b) })
	return groups
}
