package cover

import "slices"

// search looks for an answer that has the taken columns and is cheaper than the best.
func (s *solver) search(rows []row, taken []int) {
	s.steps -= size(rows) + len(s.costs)/8
	if s.steps < 0 || slices.ContainsFunc(rows, func(r row) bool { return len(r) == 0 }) {
		return
	}
	more, rows := s.reduce(rows)
	taken = slices.Concat(taken, more)
	switch {
	case s.cost(taken)+s.lowerBound(rows) >= s.cost(s.best):
	case len(rows) == 0:
		s.best = taken
	default:
		columns := s.transpose(rows)
		c := slices.MaxFunc(rows[0], func(a, b int) int { return len(columns[a]) - len(columns[b]) })
		isChosen := func(d int) bool { return d == c }
		s.search(unmet(rows, isChosen), append(slices.Clone(taken), c))
		s.search(without(rows, isChosen), taken)
	}
}

// lowerBound charges each row what the cheapest of its columns has left, and takes that from them all.
// No column pays more than its cost, so no answer costs less than the sum.
func (s *solver) lowerBound(rows []row) (sum int64) {
	paid := make([]int64, len(s.costs))
	for _, r := range rows {
		charge := s.costs[r[0]]
		for _, c := range r {
			charge = min(charge, s.costs[c]-paid[c])
		}
		for _, c := range r {
			paid[c] += charge
		}
		sum += charge
	}
	return sum
}
