package minimize

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bddup/bddup/check/minimize/cover"
)

// FairTest estimates what a least set catches of faults that it was not chosen for. A set is chosen with
// half of the killed mutants and all branches. Each share is that of the other half which a set kills.
type FairTest struct {
	// Mutants counts those that are halved: the killed ones that were tried with all scenarios.
	Mutants int `json:"mutants"`
	// Rounds is the number of halves. Scenarios and the shares are their means.
	Rounds    int     `json:"rounds"`
	Scenarios float64 `json:"scenarios"`
	Least     float64 `json:"least"`
	// Coverage and Random are for sets of as many scenarios, chosen by branches alone and by lot.
	Coverage float64 `json:"coverage"`
	Random   float64 `json:"random"`
}

const (
	fairRounds = 10
	// fewestForFair is the least number of killed mutants for which a share says something.
	fewestForFair = 20
)

// fairTest returns nil if too few mutants are killed. They are tried in random order, so those
// of a run that the budget has cut short are a sample of all.
func (s *suite) fairTest(seed uint64) *FairTest {
	var kills [][]int
	for _, m := range s.mutants {
		if len(m.killers) > 0 && !m.untried {
			kills = append(kills, m.killers)
		}
	}
	if len(kills) < fewestForFair {
		return nil
	}
	branches, costs := s.branchRows(), s.costs()
	t := &FairTest{Mutants: len(kills), Rounds: fairRounds}
	for round := range uint64(fairRounds) {
		lot := rand.New(rand.NewPCG(seed, round))
		lot.Shuffle(len(kills), func(i, j int) { kills[i], kills[j] = kills[j], kills[i] })
		known, unknown := kills[:len(kills)/2], kills[len(kills)/2:]
		least, _ := cover.Solve(costs, slices.Concat(known, branches))
		t.Scenarios += float64(len(least))
		t.Least += share(unknown, least)
		t.Coverage += share(unknown, byCoverage(branches, lot.Perm(len(costs)), len(least)))
		t.Random += share(unknown, lot.Perm(len(costs))[:len(least)])
	}
	for _, sum := range []*float64{&t.Scenarios, &t.Least, &t.Coverage, &t.Random} {
		*sum = math.Round(*sum/fairRounds*1e4) / 1e4
	}
	return t
}

// share is the part of the rows that has one of the scenarios.
func share(rows [][]int, scenarios []int) float64 {
	in, met := map[int]bool{}, 0
	for _, i := range scenarios {
		in[i] = true
	}
	for _, row := range rows {
		if slices.ContainsFunc(row, func(i int) bool { return in[i] }) {
			met++
		}
	}
	return float64(met) / float64(len(rows))
}

// byCoverage picks n scenarios, each for the most branches that those before it do not take. Once
// all are taken it starts anew with the rest. Lots, which has a number for each scenario, breaks ties.
func byCoverage(branches [][]int, lots []int, n int) (picked []int) {
	owner, taken := make([]int, len(lots)), make([]bool, len(lots))
	for i, lot := range lots {
		owner[lot] = i
	}
	for more := true; more && len(picked) < n; {
		rows := make([][]int, len(branches))
		for r, takers := range branches {
			for _, i := range takers {
				if !taken[i] {
					rows[r] = append(rows[r], lots[i])
				}
			}
		}
		order := cover.Order(slices.Repeat([]int64{1}, len(lots)), rows)
		for _, lot := range order {
			picked, taken[owner[lot]] = append(picked, owner[lot]), true
		}
		more = len(order) > 0
	}
	return append(picked, slices.DeleteFunc(owner, func(i int) bool { return taken[i] })...)[:n]
}
