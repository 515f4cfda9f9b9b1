package cover

import (
	"math"
	"slices"
)

// These keep the reductions near-linear. What they miss is left to the search.
const (
	maxRounds = 12
	// maxRivals is how many other rows or columns one is compared with.
	maxRivals = 128
)

// reduce returns columns that some cheapest answer has, and the problem that is left.
func (s *solver) reduce(rows []row) (taken []int, rest []row) {
	for round, before := 0, math.MaxInt; round < maxRounds && size(rows) < before-before/100; round++ {
		before = size(rows)
		only := make([]bool, len(s.costs))
		for _, r := range rows {
			if len(r) == 1 && !only[r[0]] {
				only[r[0]], taken = true, append(taken, r[0])
			}
		}
		rows = s.withoutWeakColumns(s.withoutImpliedRows(unmet(rows, func(c int) bool { return only[c] })))
	}
	return taken, rows
}

// unmet returns the rows that none of some columns meets.
func unmet(rows []row, taken func(column int) bool) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return slices.ContainsFunc(r, taken) })
}

// withoutImpliedRows drops each row that holds another, since what meets the other meets it.
// The rest are sorted, the shortest first.
func (s *solver) withoutImpliedRows(rows []row) (rest []row) {
	slices.SortFunc(rows, func(a, b row) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return slices.Compare(a, b)
	})
	rows = slices.CompactFunc(rows, slices.Equal)
	columns, implied := s.transpose(rows), make([]bool, len(rows))
	for i, r := range rows {
		if implied[i] {
			continue
		}
		rest = append(rest, r)
		rivals := columns[slices.MinFunc(r, func(a, b int) int { return len(columns[a]) - len(columns[b]) })]
		for _, j := range rivals[max(0, len(rivals)-maxRivals):] {
			implied[j] = implied[j] || j > i && holds(rows[j], r)
		}
	}
	return rest
}

// withoutWeakColumns drops each column whose rows are all met by another that costs no more.
// The rows must be sorted, the shortest first.
func (s *solver) withoutWeakColumns(rows []row) []row {
	columns, weak := s.transpose(rows), make([]bool, len(s.costs))
	for c, met := range columns {
		if len(met) == 0 {
			continue
		}
		rivals := rows[met[0]]
		weak[c] = slices.ContainsFunc(rivals[:min(len(rivals), maxRivals)], func(d int) bool {
			better := d < c || s.costs[d] == s.costs[c] && len(columns[d]) > len(met)
			return better && holds(columns[d], met)
		})
	}
	return without(rows, func(c int) bool { return weak[c] })
}

// without returns the rows with some columns taken out.
func without(rows []row, out func(column int) bool) []row {
	rest := slices.Clone(rows)
	for i, r := range rows {
		if slices.ContainsFunc(r, out) {
			rest[i] = slices.DeleteFunc(slices.Clone(r), out)
		}
	}
	return rest
}

// holds reports whether one rising list has all of another.
func holds(whole, part []int) bool {
	if len(part) > len(whole) {
		return false
	}
	for _, n := range part {
		at, found := slices.BinarySearch(whole, n)
		if !found {
			return false
		}
		whole = whole[at+1:]
	}
	return true
}
