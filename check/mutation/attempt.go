package mutation

import (
	"context"
	"slices"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// attempt tries one mutant in scenarios of one group. It first screens them all with the mutant on.
// One that fails may owe that to state which another left, or to chance. So it runs again,
// first without the mutant, which is the control, and straight after with it.
type attempt struct {
	*slot
	*mutant
	list []*scenario
	// patience, if set, is the number of the slot's last process after which the rest is left
	// for later. A mutant that hangs or crashes must not use up the budget.
	patience int
}

// try finds the outcomes of a mutant in the scenarios of a list that lack one.
func (sl *slot) try(ctx context.Context, m *mutant, list []*scenario, patient bool) error {
	var open []*scenario
	sl.locked(func() { open = those(list, func(s *scenario) bool { return m.outcome(s) == Untried }) })
	for len(open) > 0 {
		g := open[0].group
		a := &attempt{slot: sl, mutant: m, list: those(open, func(s *scenario) bool { return s.group == g })}
		open = slices.DeleteFunc(open, func(s *scenario) bool { return s.group == g })
		if !patient {
			a.patience = sl.started + fairShare
		}
		if err := a.inWorker(ctx); err != nil {
			return err
		}
		if err := a.inFreshProcesses(ctx); err != nil {
			return err
		}
	}
	return nil
}

// fairShare is the processes that a mutant may start in its first turn.
const fairShare = 4

func (a *attempt) impatient() bool { return a.patience > 0 && a.started >= a.patience }

// open returns the scenarios of a list that have no outcome yet and, if asked, can share a worker.
func (a *attempt) open(list []*scenario, warmOnly bool) []*scenario {
	a.mu.Lock()
	defer a.mu.Unlock()
	return those(list, func(s *scenario) bool { return a.outcome(s) == Untried && (!warmOnly || s.warm()) })
}

func (a *attempt) settle(s *scenario, o Outcome) { a.locked(func() { a.outcomes[s.index] = o }) }

// conclude settles a scenario that failed the screen.
func (a *attempt) conclude(s *scenario, o Outcome) {
	a.locked(func() { a.outcomes[s.index], a.afterOthers = o, a.afterOthers || o != Killed })
}

// note keeps what a run with the mutant has entered, and returns what it suggests.
func (a *attempt) note(s *scenario, r record.Result) Outcome {
	if r.Status != trace.NotRun {
		a.locked(func() { a.entered.add(r.Entered, s.entered) })
	}
	return outcomeOf(r)
}

// screen settles the scenarios that passed, and returns those that failed and those that did not run.
func (a *attempt) screen(list []*scenario, results []record.Result) (failures, rest []*scenario) {
	for i, s := range list {
		switch a.note(s, results[i]) {
		case Survived:
			a.settle(s, Survived)
		case Killed:
			failures = append(failures, s)
		default:
			rest = append(rest, s)
		}
	}
	return failures, rest
}

// inWorker leaves open what a worker cannot tell.
func (a *attempt) inWorker(ctx context.Context) error {
	for list := a.open(a.list, true); len(list) > 0 && !a.atLoad && !a.impatient(); {
		results, _, err := a.warm(ctx, requests(list, a.id, firstSlack))
		if err != nil || results == nil {
			return err
		}
		failures, rest := a.screen(list, results)
		if err := a.confirmInWorker(ctx, failures); err != nil || len(rest) == len(list) {
			return err
		}
		list = a.open(rest, true)
	}
	return nil
}

// evidence counts a scenario's runs since it failed the screen: with the mutant, and controls that failed.
type evidence struct{ failures, passes, spoilt int }

// verdict is Untried while it takes another run.
func (v evidence) verdict() Outcome {
	switch {
	case v.failures > 0 && v.passes > 0:
		return Unclear
	case v.failures > 1, v.failures == 1 && v.spoilt == 0: // a screen in a spoilt worker does not count
		return Killed
	case v.passes > 1:
		return Survived
	}
	return Untried
}

// maxSpoilt is how often a scenario's control may fail before it gets a process of its own.
const maxSpoilt = 2

func (a *attempt) confirmInWorker(ctx context.Context, list []*scenario) error {
	seen := map[*scenario]*evidence{}
	for _, s := range list {
		seen[s] = &evidence{}
	}
	for round := 0; len(list) > 0 && (round < 4 || !a.impatient()); round++ {
		results, isNew, err := a.warm(ctx, a.withControls(list))
		if err != nil || results == nil || results[0].Status == trace.NotRun {
			return err
		}
		if isNew && failed(results[0]) {
			err = a.condemn(ctx, list[0], false)
		}
		if list = a.weigh(list, results, seen); err != nil {
			return err
		}
	}
	for s, v := range seen {
		if v.passes+v.spoilt > 0 {
			if err := a.doubt(ctx, s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *attempt) withControls(list []*scenario) (asked []request) {
	for _, s := range list {
		asked = append(asked, control(s), request{scenario: s, mutant: a.id, slack: repeatSlack})
	}
	return asked
}

// weigh adds the results of withControls to the evidence, and returns the scenarios that need more.
// One whose control has failed comes first, and so gets a worker that nothing has spoilt.
func (a *attempt) weigh(list []*scenario, results []record.Result, seen map[*scenario]*evidence) (again []*scenario) {
	for i, s := range list {
		v, plain := seen[s], results[2*i]
		if plain.Status != trace.NotRun && failed(plain) {
			if v.spoilt++; v.spoilt <= maxSpoilt {
				again = slices.Insert(again, 0, s)
			}
			continue
		}
		switch a.note(s, results[2*i+1]) {
		case Killed:
			v.failures++
		case Survived:
			v.passes++
		default:
		}
		if o := v.verdict(); o != Untried {
			a.conclude(s, o)
		} else {
			again = append(again, s)
		}
	}
	return a.open(again, true)
}

// inFreshProcesses has the mutant on from the start of each process.
func (a *attempt) inFreshProcesses(ctx context.Context) error {
	slack := firstSlack
	for list := a.open(a.list, false); len(list) > 0 && !a.impatient(); {
		a.locked(func() { a.entered.add(nil, nil) }) // what a process enters as it loads is not known
		results, err := a.fresh(ctx, requests(list, a.id, slack))
		if err != nil {
			return err
		}
		failures, rest := a.screen(list, results)
		switch {
		case len(rest) < len(list):
			err = a.confirmFresh(ctx, failures, len(list) == 1)
		case slack == firstSlack: // a busy machine may have held up its start
			slack = controlSlack
		default: // it keeps the process from starting
			a.locked(func() { a.atLoad = true })
			for _, s := range list {
				a.settle(s, Unclear)
			}
		}
		if list = a.open(rest, false); err != nil {
			return err
		}
	}
	return nil
}

// confirmFresh takes the cheapest way to show that each scenario fails by itself.
func (a *attempt) confirmFresh(ctx context.Context, list []*scenario, wasAlone bool) error {
	controlled := map[*scenario]bool{}
	// Code that runs at load may run in the scenario too.
	if warm := a.open(list, true); len(warm) > 0 {
		results, _, err := a.warm(ctx, a.withControls(warm))
		if err != nil {
			return err
		}
		for i := 0; i < len(results); i += 2 {
			s := warm[i/2]
			a.locked(func() { controlled[s] = passed(results[i]) && s.passedAlone })
			if passed(results[i]) && outcomeOf(results[i+1]) == Killed {
				a.settle(s, Killed)
			}
		}
	}
	var startUp time.Duration
	a.locked(func() { startUp = a.list[0].group.startUp })
	list = a.open(list, false)
	oneByOne := len(list) + len(those(list, func(s *scenario) bool { return !controlled[s] })) // processes
	if oneByOne > 2 && time.Duration(oneByOne)*startUp > 3*time.Second {
		if err := a.confirmBackwards(ctx, list); err != nil {
			return err
		}
	}
	for i, s := range a.open(list, false) {
		if i > 0 && a.impatient() {
			break
		}
		if err := a.confirmAlone(ctx, s, wasAlone, controlled[s]); err != nil {
			return err
		}
	}
	return nil
}

// confirmBackwards is for processes that are slow to start. No scenario follows one that it followed in the screen.
func (a *attempt) confirmBackwards(ctx context.Context, list []*scenario) error {
	list = slices.Clone(list)
	slices.Reverse(list)
	plain, err := a.fresh(ctx, requests(list, "", controlSlack))
	if err != nil {
		return err
	}
	again, err := a.fresh(ctx, requests(list, a.id, repeatSlack))
	for i := range again {
		if passed(plain[i]) && outcomeOf(again[i]) == Killed {
			a.settle(list[i], Killed)
		}
	}
	return err
}

func (a *attempt) confirmAlone(ctx context.Context, s *scenario, wasAlone, controlled bool) error {
	if !controlled {
		if ok, err := a.checkAlone(ctx, s); !ok {
			return err
		}
	}
	r, err := a.alone(ctx, request{scenario: s, mutant: a.id, slack: repeatSlack})
	if err != nil {
		return err
	}
	o := outcomeOf(r)
	if o == Untried || o == Survived && wasAlone {
		o = Unclear
	}
	a.conclude(s, o)
	return nil
}
