package minimize

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/trace"
)

// readBranches gives each branch to the scenarios that took it in both runs. If there are none, it goes
// to those that took it in the suite's order, unless another took it in the rerun, as with a cold cache.
func (s *suite) readBranches() {
	first, again := s.branchesOf(1), s.branchesOf(2)
	unsteady, inRerun := map[string][]int{}, map[string]bool{}
	s.takers = map[string][]int{}
	for i := range s.scenarios {
		for branch := range first[i] {
			if again[i] == nil || again[i][branch] {
				s.takers[branch] = append(s.takers[branch], i)
			} else {
				unsteady[branch] = append(unsteady[branch], i)
			}
		}
		maps.Copy(inRerun, again[i])
	}
	for branch, takers := range unsteady {
		if !inRerun[branch] && s.takers[branch] == nil {
			s.takers[branch] = takers
		}
	}
}

// branchesOf returns what each scenario took in one round, or nil if it did not pass then.
func (s *suite) branchesOf(look int) []map[string]bool {
	taken := make([]map[string]bool, len(s.scenarios))
	for _, e := range s.set.Scenarios {
		if i, known := s.index[siteOf(e)]; known && e.Look == look && e.Status == trace.Passed {
			branches := e.Branches()
			maps.Copy(branches, taken[i])
			taken[i] = branches
		}
	}
	return taken
}

// evidence counts the mutants of one scenario. Only those that no scenario kills can be open.
type evidence struct {
	reached, unsettled       int
	openUntried, openUnclear int
}

func (s *suite) readMatrix() {
	columns := slices.Repeat([]int{-1}, len(s.scenarios))
	for column, c := range s.matrix.Scenarios {
		if i, ok := s.index[c.Site]; ok {
			columns[i], s.scenarios[i].took = column, cmp.Or(c.Took, s.scenarios[i].took)
		}
	}
	counts := make([]evidence, len(s.scenarios))
	for _, m := range s.matrix.Mutants {
		s.readMutant(m, columns, counts)
	}
	for i, column := range columns {
		sc, reason := &s.scenarios[i], "it is not run in the build with mutants"
		if column >= 0 {
			reason = counts[i].doubt(s.matrix.Scenarios[column].Unfit, s.matrix.Why)
		}
		if sc.judged = reason == "" && counts[i].unsettled == 0; reason != "" {
			s.hold(sc.site(), reason)
		}
	}
}

func (s *suite) readMutant(row mutation.Mutant, columns []int, counts []evidence) {
	m, by := mutant{Mutant: row, needsOrder: row.AfterOthers}, map[mutation.Outcome][]int{}
	for i, column := range columns {
		if column >= 0 && row.Outcomes[column] != mutation.Unreached {
			by[row.Outcomes[column]] = append(by[row.Outcomes[column]], i)
			if !row.AtLoad || row.Outcomes[column] == mutation.Killed {
				counts[i].reached++
			}
		}
	}
	if len(by) == 0 {
		return
	}
	m.killers, m.untried, m.unclear = by[mutation.Killed], by[mutation.Untried] != nil, by[mutation.Unclear] != nil
	open := 1 - min(1, len(m.killers))
	for _, i := range by[mutation.Untried] {
		counts[i].unsettled++
		counts[i].openUntried += open
	}
	for _, i := range by[mutation.Unclear] {
		counts[i].unsettled++
		counts[i].openUnclear += open
	}
	s.mutants = append(s.mutants, m)
}

// readUnfit adds the mutants that scenarios reach which pass only in the suite's order.
func (s *suite) readUnfit(reached []mutation.Mutant, failed []mutation.Site) {
	var columns []int
	for column, c := range s.matrix.Scenarios {
		if _, known := s.index[c.Site]; known && c.Unfit != "" && !slices.Contains(failed, c.Site) {
			columns = append(columns, column)
		}
	}
	rows := map[string]int{}
	for i, m := range s.mutants {
		rows[m.ID] = i
	}
	for _, m := range reached {
		if !slices.ContainsFunc(columns, func(column int) bool { return m.Outcomes[column] != mutation.Unreached }) {
			continue
		}
		if i, known := rows[m.ID]; known {
			s.mutants[i].needsOrder = true
		} else {
			s.mutants = append(s.mutants, mutant{Mutant: m, needsOrder: true})
		}
	}
}

// doubt says why a scenario may kill what no other does, or returns "".
func (e evidence) doubt(unfit string, why mutation.Why) string {
	switch {
	case unfit != "":
		return "mutants cannot judge it: it " + unfit
	case e.openUntried > 0:
		return fmt.Sprintf("it was not tried with %s that no other scenario kills: %s",
			words.Plural(e.openUntried, "mutant"), why)
	case e.openUnclear > 0:
		return fmt.Sprintf("it fails only at times with %s that no other scenario kills",
			words.Plural(e.openUnclear, "mutant"))
	case e.reached == 0:
		return "mutants cannot judge it: it reaches none"
	}
	return ""
}
