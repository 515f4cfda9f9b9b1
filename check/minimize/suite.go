package minimize

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/bddup/bddup/check/minimize/cover"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// suite is what is known of the scenarios that passed. Numbers in its lists are indexes of scenarios.
type suite struct {
	set       *trace.Set
	matrix    *mutation.Matrix
	scenarios []scenario
	index     map[mutation.Site]int
	mutants   []mutant
	// takers has the scenarios that take each branch.
	takers map[string][]int
	// exact says that no cheaper set exists, and alone that this one has passed without the rest.
	exact, alone bool
	// inOrder counts the mutants that were tried against the set in the suite's order.
	inOrder  int
	warnings []string
}

type scenario struct {
	pat.Place
	took time.Duration
	keep bool
	// held says why it stays, whatever the others kill and take.
	held string
	// judged is set if it reaches mutants, and each had a clear outcome.
	judged bool
}

func (s scenario) site() mutation.Site { return mutation.Site{File: s.File, Line: s.Line} }

func siteOf(e trace.Scenario) mutation.Site { return mutation.Site{File: e.File, Line: e.Line} }

type mutant struct {
	mutation.Mutant
	killers []int
	// untried and unclear are set if some scenario has that outcome.
	untried, unclear bool
	// needsOrder is set while only a run in the suite's order can tell whether it is killed.
	needsOrder bool
}

// newSuite leaves out the scenarios that did not pass or are excluded. Those go on running.
func newSuite(set *trace.Set, matrix *mutation.Matrix, excludes func(file string) bool) *suite {
	s := &suite{set: set, matrix: matrix, index: map[mutation.Site]int{}}
	for _, e := range set.Scenarios {
		site, excluded := siteOf(e), excludes != nil && excludes(e.File)
		if _, seen := s.index[site]; seen || excluded || e.Look > 1 || e.Status != trace.Passed {
			continue
		}
		s.index[site] = len(s.scenarios)
		place := pat.Place{File: e.File, Line: e.Line, Name: e.Name}
		s.scenarios = append(s.scenarios, scenario{Place: place, took: e.Duration})
		if slices.Contains(e.Tags, pat.KeepTag) {
			s.hold(site, "it is tagged "+pat.KeepTag)
		}
	}
	// Suites may run side by side, so the order of a recording can change.
	slices.SortFunc(s.scenarios, func(a, b scenario) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	for i, sc := range s.scenarios {
		s.index[sc.site()] = i
	}
	s.readBranches()
	s.readMatrix()
	return s
}

// hold keeps a scenario. The first reason stands.
func (s *suite) hold(site mutation.Site, reason string) {
	sc := &s.scenarios[s.index[site]]
	sc.keep, sc.held = true, cmp.Or(sc.held, reason)
}

// choose adds to the held scenarios the cheapest that kill and take what those do not.
func (s *suite) choose() {
	rows := slices.DeleteFunc(slices.Concat(s.killRows(), s.branchRows()), func(row []int) bool {
		return slices.ContainsFunc(row, func(i int) bool { return s.scenarios[i].keep })
	})
	var chosen []int
	chosen, s.exact = cover.Solve(s.costs(), rows)
	for _, i := range chosen {
		s.scenarios[i].keep = true
	}
}

// killRows lists the killers of each killed mutant.
func (s *suite) killRows() (rows [][]int) {
	for _, m := range s.mutants {
		if len(m.killers) > 0 {
			rows = append(rows, m.killers)
		}
	}
	return rows
}

func (s *suite) branchRows() (rows [][]int) {
	for _, branch := range slices.Sorted(maps.Keys(s.takers)) {
		rows = append(rows, s.takers[branch])
	}
	return rows
}

// costs are the run times in microseconds, rounded to steps of a quarter and to at least a millisecond,
// so that noise seldom decides between two scenarios.
func (s *suite) costs() []int64 {
	const step = 1.25
	costs := make([]int64, len(s.scenarios))
	for i, sc := range s.scenarios {
		milliseconds := max(1, sc.took.Seconds()*1000)
		costs[i] = int64(1000 * math.Pow(step, math.Round(math.Log(milliseconds)/math.Log(step))))
	}
	return costs
}

func (s *suite) spare() (sites []mutation.Site) {
	for _, sc := range s.scenarios {
		if !sc.keep {
			sites = append(sites, sc.site())
		}
	}
	return sites
}
