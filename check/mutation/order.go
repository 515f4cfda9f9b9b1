package mutation

import (
	"context"
	"maps"
	"slices"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// The matrix holds what each scenario kills by itself. The calls here let state pass from one
// scenario to the next, as it does when the suite runs. Each run has a fresh process.

// Replay is how a mutant fared in a run of the suite.
type Replay struct {
	Outcome Outcome
	// Killer is the first scenario that failed, if the mutant was killed.
	Killer Site
}

func (e *Engine) except(without []Site) []*scenario {
	return those(e.scenarios, func(s *scenario) bool { return !slices.Contains(without, s.Site) })
}

// unmutated runs scenarios in order with no limit, and widens their limits to what they took.
func (sl *slot) unmutated(ctx context.Context, list []*scenario, reach bool) ([]record.Result, error) {
	if len(list) == 0 {
		return nil, nil
	}
	asked := requests(list, "", 0)
	for i := range asked {
		asked[i].reach = reach
	}
	results, err := sl.fresh(ctx, asked)
	for i, r := range results {
		list[i].usual, list[i].hits = max(list[i].usual, r.Took), max(list[i].hits, r.Hits)
	}
	return results, err
}

// ReachedInOrder runs the suite with no mutant and without some scenarios. It returns the mutants that
// were reached, and the scenarios that did not pass. A mutant is Untried in each column of a Matrix
// that may have reached it. The call goes on after the budget has ended.
func (e *Engine) ReachedInOrder(ctx context.Context, without []Site) (reached []Mutant, failures []Site, err error) {
	list, columns := e.except(without), map[Site]int{}
	for i, cases := range e.columns() {
		columns[cases[0].Site] = i
	}
	results, err := e.slots[0].unmutated(ctx, list, true)
	rows := map[string]Mutant{}
	for i, r := range results {
		if failed(r) && !slices.Contains(failures, list[i].Site) {
			failures = append(failures, list[i].Site)
		}
		for _, id := range r.Reached {
			m := e.named(id)
			if m == nil {
				continue
			}
			if _, seen := rows[id]; !seen {
				rows[id] = m.row(len(columns))
			}
			rows[id].Outcomes[columns[list[i].Site]] = Untried
		}
	}
	return slices.SortedFunc(maps.Values(rows), byPlace), failures, err
}

// InOrder runs the suite without some scenarios, once for each mutant, until the budget ends. A kill must repeat,
// and its scenario must pass without the mutant before and after. If the call is stopped, it returns what it has.
func (e *Engine) InOrder(ctx context.Context, mutants []Mutant, without []Site) ([]Replay, error) {
	list, replays := e.except(without), slices.Repeat([]Replay{{Outcome: Untried}}, len(mutants))
	var indexes []int
	for i := range mutants {
		indexes = append(indexes, i)
	}
	err := e.withinBudget(ctx, func(ctx context.Context) error {
		before, err := e.slots[0].unmutated(ctx, list, false)
		if err != nil {
			return err
		}
		progress := record.Progress{Stage: "trying mutants in the suite's order", Unit: "mutants"}
		return each(ctx, e, progress, indexes, func(ctx context.Context, sl *slot, i int) (err error) {
			replays[i], err = sl.replay(ctx, mutants[i].ID, list, before)
			return err
		})
	})
	if err != nil || !slices.ContainsFunc(replays, func(r Replay) bool { return r.Outcome == Killed }) {
		return replays, err
	}
	after, err := e.slots[0].fresh(ctx, requests(list, "", controlSlack))
	for i, r := range after {
		for j := range replays {
			if failed(r) && replays[j].Killer == list[i].Site {
				replays[j] = Replay{Outcome: Unclear}
			}
		}
	}
	return replays, err
}

// replay runs scenarios with a mutant until one fails that has passed without it, and does so again if one does.
func (sl *slot) replay(ctx context.Context, id string, list []*scenario, plain []record.Result) (Replay, error) {
	if len(list) == 0 {
		return Replay{Outcome: Survived}, nil
	}
	var replays []Replay
	for _, slack := range []int{firstSlack, repeatSlack} {
		asked := requests(list, id, slack)
		for i := range asked {
			asked[i].mustPass = passed(plain[i])
		}
		results, err := sl.fresh(ctx, asked)
		if err != nil {
			return Replay{Outcome: Untried}, err
		}
		if replays = append(replays, replayOf(asked, results)); replays[0].Outcome == Survived {
			return replays[0], nil
		}
	}
	if replays[0] != replays[1] {
		return Replay{Outcome: Unclear}, nil
	}
	return replays[0], nil
}

func replayOf(asked []request, results []record.Result) Replay {
	replay := Replay{Outcome: Survived}
	for i, r := range results {
		switch o := outcomeOf(r); {
		case !asked[i].mustPass:
		case o == Killed:
			return Replay{Killed, asked[i].Site}
		case o == Untried:
			replay.Outcome = Unclear
		}
	}
	return replay
}

// Sequence runs scenarios once in the given order, with the mutant of an ID or with none, and returns the
// status of each. Scenarios of different suites keep the suites' order. It goes on after the budget has ended.
func (e *Engine) Sequence(ctx context.Context, id string, sites []Site) ([]trace.Status, error) {
	var list []*scenario
	for i, site := range sites {
		if !slices.Contains(sites[:i], site) {
			list = append(list, e.at(site)...)
		}
	}
	var results []record.Result
	var err error
	if id == "" || slices.ContainsFunc(list, func(s *scenario) bool { return s.usual == 0 }) {
		results, err = e.slots[0].unmutated(ctx, list, false)
	}
	if id != "" && err == nil && len(list) > 0 {
		results, err = e.slots[0].fresh(ctx, requests(list, id, repeatSlack))
	}
	bySite := map[Site]trace.Status{}
	for i, r := range results {
		if known := bySite[list[i].Site]; known == "" || known == trace.Passed {
			bySite[list[i].Site] = r.Status
		}
	}
	statuses := slices.Repeat([]trace.Status{trace.NotRun}, len(sites))
	for i, site := range sites {
		if status, ran := bySite[site]; ran {
			statuses[i] = status
		}
	}
	return statuses, err
}
