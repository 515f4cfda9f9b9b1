package rank

import (
	"cmp"
	"slices"
)

// Account says what lies behind a score. Each list has the weightiest first.
type Account struct {
	Match
	// Actions are the calls and requests that both are about, and OwnActions those that only the first makes.
	Actions, OwnActions []string
	// OwnBranches are taken by the first alone, and OtherBranches by the second, outside their set-up.
	OwnBranches, OtherBranches []string
	// Branches is set if either takes any, and Checks if the first makes any.
	Branches, Checks bool
	// SameChecks is set if the second checks nearly all that the first does.
	SameChecks bool
}

type weighed struct {
	id     int32
	weight float32
}

// Account explains how two scenarios compare.
func (x *Index) Account(i, j int) Account {
	var actions, ownActions, ownBranches, otherBranches []weighed
	var all overlaps
	merge(x.marks[i], x.marks[j], func(id int32, p, q float32) {
		all.add(&x.stats[id], p, q)
		m, kind := weighed{id, max(p, q) * max(p, q) * x.stats[id].weight}, x.stats[id].aspect
		switch {
		case max(p, q) < prominent || x.names[id] == "":
		case kind == action && min(p, q) >= prominent:
			actions = append(actions, m)
		case kind == action && q == 0:
			ownActions = append(ownActions, m)
		case kind == branch && q == 0:
			ownBranches = append(ownBranches, m)
		case kind == branch && p == 0:
			otherBranches = append(otherBranches, m)
		}
	})
	checks := all[check]
	return Account{
		x.match(i, j, &all), x.named(actions), x.named(ownActions), x.named(ownBranches), x.named(otherBranches),
		max(x.sights[i], x.sights[j]) == branchesSeen,
		checks.shared+checks.more[0] > 0, checks.more[0] <= checks.shared/10,
	}
}

func (x *Index) named(traits []weighed) (names []string) {
	slices.SortStableFunc(traits, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	for _, m := range traits {
		names = append(names, x.names[m.id])
		for _, echo := range x.echoes[m.id] {
			names = append(names, x.names[echo])
		}
	}
	return names
}
