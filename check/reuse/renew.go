package reuse

import (
	"fmt"
	"slices"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// maxRenewals bounds how often new traces may call for yet others.
const maxRenewals = 4

// Renew names the scenarios whose reused traces would decide a gate or be compared with new ones. Only
// runs in one process show whether one of a pair depends on the other, so those new ones are named too.
func (r *Recording) Renew(set *trace.Set) (again []trace.Scenario, whole bool) {
	if r.Whole = r.contradiction(set); r.Whole != "" {
		return nil, true
	}
	if r.Whole = r.unfollowed(r.change, set.Basis.Between); r.Whole != "" {
		return nil, true
	}
	state := r.change.links(set.Scenarios, set.Basis.Outlines)
	joined, wanted := r.duplicates(set)
	for at := range state {
		joined.join(at, state.root(at))
	}
	chosen := r.outOfStep(set, joined, wanted)
	for _, s := range set.Scenarios {
		if at := siteOf(&s); chosen[at] && s.Look == 1 {
			if _, shares := state[at]; shares && s.Reused && !wanted[at] {
				r.note(at, linked)
			}
			again, r.series[at] = append(again, s), r.renewals+1
		}
	}
	if len(again) > 0 {
		if r.renewals++; r.renewals > maxRenewals {
			r.Whole = "each rerun called for more"
		}
	}
	return again, r.Whole != ""
}

func siteAt(p pat.Place) site { return site{p.File, p.Line} }

// duplicates joins the likely duplicates, and marks those that must not rest on reused traces.
// It drops the reused reruns that a whole run would not have made.
func (r *Recording) duplicates(set *trace.Set) (joined groups, wanted map[site]bool) {
	joined, wanted = groups{}, map[site]bool{}
	if r.Pairs != nil {
		for _, pair := range r.Pairs(set) {
			joined.join(siteAt(pair[0]), siteAt(pair[1]))
		}
	}
	reran := map[site]bool{}
	set.Scenarios = slices.DeleteFunc(set.Scenarios, func(s trace.Scenario) bool {
		_, isPaired := joined[siteOf(&s)]
		reran[siteOf(&s)] = reran[siteOf(&s)] || s.Look > 1
		return s.Reused && s.Look > 1 && !isPaired
	})
	for at := range joined {
		wanted[at] = r.Gating == nil || !reran[at]
	}
	if r.Gating != nil {
		for _, f := range r.Gating(set) {
			joined.join(siteAt(f.Redundant), siteAt(f.Keep))
			wanted[siteAt(f.Redundant)], wanted[siteAt(f.Keep)] = true, true
		}
	}
	return joined, wanted
}

// outOfStep returns the members of each group that has not run together, unless all of it is reused and none is wanted.
func (r *Recording) outOfStep(set *trace.Set, joined groups, wanted map[site]bool) map[site]bool {
	const earlier = -1
	series := map[site]int{}
	for i := range set.Scenarios {
		if s := &set.Scenarios[i]; s.Reused {
			series[siteOf(s)] = earlier
		} else if series[siteOf(s)] != earlier {
			series[siteOf(s)] = r.series[siteOf(s)]
		}
	}
	chosen := map[site]bool{}
	for _, group := range joined.all() {
		needsRun := func(at site) bool { return series[at] != series[group[0]] || series[at] == earlier && wanted[at] }
		if slices.ContainsFunc(group, needsRun) {
			for _, at := range group {
				chosen[at] = true
			}
		}
	}
	return chosen
}

// contradiction names a new run that is not as the earlier recording would have it, or returns "".
func (r *Recording) contradiction(set *trace.Set) string {
	type title struct{ file, name, suite, dir string }
	type outcome struct {
		title
		wentWrong bool
	}
	known, outcomes := map[title]bool{}, map[outcome]bool{}
	for _, s := range r.Set.Scenarios {
		if t := (title{s.File, s.Name, s.Suite, s.Dir}); s.Look == 1 {
			known[t], outcomes[outcome{t, wentWrong(s.Status)}] = true, true
		}
	}
	for i := range set.Scenarios {
		s := &set.Scenarios[i]
		t, failed := title{s.File, s.Name, s.Suite, s.Dir}, wentWrong(s.Status)
		switch {
		case s.Reused || s.Look > 1:
		case failed && !outcomes[outcome{t, true}]:
			return fmt.Sprintf("%s:%d did not pass, and may need the others", s.File, s.Line)
		case !failed && known[t] && !outcomes[outcome{t, false}]:
			return fmt.Sprintf("%s:%d no longer fails, and may have failed through the others", s.File, s.Line)
		case departs(s, r.held[identify(s)]):
			return fmt.Sprintf("%s:%d got other results, though no known change affects it", s.File, s.Line)
		}
	}
	return ""
}

// departs reports whether a run differs in a result that several earlier runs agreed on.
func departs(s *trace.Scenario, earlier []*trace.Scenario) bool {
	if len(earlier) < 2 {
		return false
	}
	steady := results(earlier[0])
	for _, run := range earlier[1:] {
		others := results(run)
		for key, digest := range steady {
			if others[key] != digest {
				delete(steady, key)
			}
		}
	}
	for key, digest := range results(s) {
		if was, ok := steady[key]; ok && was != digest {
			return true
		}
	}
	return false
}

// result is an output of the nth event of a step.
type result struct {
	step, n       int
	event, output string
}

// results leaves out the steps in which timing may decide them.
func results(s *trace.Scenario) map[result]string {
	all := map[result]string{}
	for i, step := range s.Steps {
		if step.Concurrent {
			break
		}
		for n, e := range step.Events {
			for _, o := range e.Outputs {
				all[result{i, n, e.Name, o.Name}] = o.Digest
			}
		}
	}
	return all
}
