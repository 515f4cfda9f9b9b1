package mutation

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// The survey runs scenarios without a mutant. It finds what each reaches, how long it
// takes, and whether it can be trusted to pass.

// survey does so for those that lack it. It begins with none after a time, if that is set.
func (e *Engine) survey(ctx context.Context, list []*scenario, until time.Time) error {
	list = those(list, func(s *scenario) bool { return !s.surveyed })
	if len(list) == 0 {
		return nil
	}
	for _, sl := range e.slots { // what runs once in a process has run in these, unseen
		sl.closeWorkers(func(w *warmWorker) bool { return w.mutated })
	}
	defer e.spreadAtLoad()
	progress := record.Progress{Stage: "finding mutants"}
	return inLanes(ctx, e, e.lanes, progress, list, func(ctx context.Context, sl *slot, s *scenario) error {
		if len(sl.inLane(s)) == 0 || s != list[0] && !until.IsZero() && time.Now().After(until) {
			return nil
		}
		return sl.surveyOne(ctx, s)
	})
}

func passed(r record.Result) bool { return r.Status == trace.Passed }

func failed(r record.Result) bool { return r.Status != trace.Passed }

// surveyOne runs a scenario twice in a worker, and in a new one if it fails there.
func (sl *slot) surveyOne(ctx context.Context, s *scenario) error {
	failedRepeat := false
	for try := 0; ; try++ {
		results, isNew, err := sl.repeatWarm(ctx, s)
		switch {
		case err != nil:
			return err
		case results == nil:
			return sl.surveyCold(ctx, s, failsAlone)
		case !slices.ContainsFunc(results, failed):
			if sl.locked(func() { sl.noteWarm(s, results, isNew) }); try == 0 {
				return nil
			}
			return sl.doubt(ctx, s)
		case isUnfinished(results[0]):
			sl.locked(func() { s.surveyed, s.unfit = true, unfinished })
			return nil
		}
		sl.closeWorkers(func(w *warmWorker) bool { return w.group == s.group })
		if failedRepeat = failedRepeat || passed(results[0]); isNew || try > 0 {
			return sl.surveyCold(ctx, s, map[bool]string{true: flaky, false: failsAlone}[failedRepeat])
		}
	}
}

func isUnfinished(r record.Result) bool {
	return slices.Contains([]trace.Status{trace.Skipped, trace.Pending, trace.Undefined, trace.Ambiguous}, r.Status)
}

// repeatWarm runs a scenario twice for what it reaches, unless it fails. Noting
// that takes time, so a very quick one gets a third run for its own time.
func (sl *slot) repeatWarm(ctx context.Context, s *scenario) (results []record.Result, isNew bool, err error) {
	for run := 0; run < 2 || run == 2 && results[1].Took < 10*time.Millisecond; run++ {
		more, wasNew, err := sl.warm(ctx, []request{{scenario: s, reach: run < 2}})
		if more == nil {
			return nil, false, err
		}
		if results, isNew = append(results, more[0]), isNew || wasNew; failed(more[0]) {
			break
		}
	}
	return results, isNew, nil
}

// surveyCold runs a scenario in a process of its own. why is the reason for which it is unfit if it fails there.
func (sl *slot) surveyCold(ctx context.Context, s *scenario, why string) error {
	for _, wide := range []bool{false, true} {
		sl.locked(func() { s.wide = wide })
		r, err := sl.alone(ctx, request{scenario: s, reach: true})
		if err != nil {
			return err
		}
		if isUnfinished(r) {
			why = unfinished
			break
		}
		if passed(r) {
			sl.locked(func() {
				s.cold, s.passedAlone = true, true
				s.entered.add(nil, nil) // what its process entered as it loaded is not known
				sl.noteRun(s, r, r.Took)
			})
			return nil
		}
	}
	sl.locked(func() { s.surveyed, s.wide, s.unfit = true, false, why })
	return nil
}

func (e *Engine) noteRun(s *scenario, r record.Result, took time.Duration) {
	// A stored time stays, so that whatever is chosen by time is the same on the next run.
	s.surveyed, s.took, s.usual, s.hits = true, cmp.Or(s.took, took, 1), r.Took, r.Hits
	for _, id := range r.Reached {
		if m := e.named(id); m != nil {
			m.reached[s.index] = true
		}
	}
}

// noteWarm takes what only the first of a scenario's runs did for what runs once in a process.
func (e *Engine) noteWarm(s *scenario, results []record.Result, wasFirst bool) {
	first, second, g := results[0], results[1], s.group
	quickest := slices.MinFunc(results, func(a, b record.Result) int { return cmp.Compare(a.Took, b.Took) })
	e.noteRun(s, second, quickest.Took)
	s.passedAlone = wasFirst
	s.entered.add(second.Entered, nil)
	g.warmUp, g.warmUpHits = max(g.warmUp, first.Took-second.Took), max(g.warmUpHits, first.Hits-second.Hits)
	again := map[string]bool{}
	for _, id := range second.Reached {
		again[id] = true
	}
	once := record.Result{Reached: those(first.Reached, func(id string) bool { return !again[id] })}
	if first.Entered != nil {
		once.Entered = slices.DeleteFunc(slices.Clone(first.Entered), func(id int) bool {
			return slices.Contains(second.Entered, id)
		})
	}
	e.noteLoaded(g, once)
}

func (e *Engine) noteLoaded(g *group, r record.Result) {
	g.entered.add(r.Entered, nil)
	for _, id := range r.Reached {
		m := e.named(id)
		if m == nil {
			continue
		}
		if g.atLoad[m] = true; !m.atLoad {
			m.atLoad = true
			clear(m.outcomes) // they are from workers that had loaded without it
		}
	}
}

// spreadAtLoad lets what runs once in a process count for all its scenarios, since any may use the result.
func (e *Engine) spreadAtLoad() {
	for _, s := range those(e.scenarios, (*scenario).fit) {
		for m := range s.group.atLoad {
			m.reached[s.index] = true
		}
	}
}

// doubt notes a failure that did not repeat. Now and then, it tests whether the scenario is flaky.
func (sl *slot) doubt(ctx context.Context, s *scenario) error {
	var doubts, runs int
	sl.locked(func() {
		s.doubts++
		doubts, runs = s.doubts, min(max(int(time.Second/max(s.took, 1)), 2), 16)
	})
	if doubts&(doubts-1) != 0 {
		return nil
	}
	for range 2 { // a worker that has run mutants may be spoilt, and is replaced if so
		results, isNew, err := sl.warm(ctx, slices.Repeat([]request{control(s)}, runs))
		if err != nil || !slices.ContainsFunc(results, failed) {
			return err
		}
		if isNew {
			return sl.condemn(ctx, s, passed(results[0]))
		}
	}
	return nil
}

// condemn is for a scenario that has failed in a process which no mutant had run in.
func (sl *slot) condemn(ctx context.Context, s *scenario, hasPassed bool) (err error) {
	if sl.locked(func() { hasPassed = hasPassed || s.passedAlone }); !hasPassed {
		var r record.Result
		if r, err = sl.alone(ctx, control(s)); err != nil {
			return err
		}
		hasPassed = passed(r)
	}
	sl.locked(func() { s.unfit = cmp.Or(s.unfit, map[bool]string{true: flaky, false: failsAlone}[hasPassed]) })
	return nil
}

// checkAlone runs a scenario without a mutant in a process of its own. If it fails there, it is unfit.
func (sl *slot) checkAlone(ctx context.Context, s *scenario) (ok bool, err error) {
	r, err := sl.alone(ctx, control(s))
	if err != nil {
		return false, err
	}
	if failed(r) {
		return false, sl.condemn(ctx, s, false)
	}
	sl.locked(func() { s.passedAlone = true })
	return true, nil
}
