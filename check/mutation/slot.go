package mutation

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// slot runs one trial at a time, in workers that it keeps or in fresh processes.
type slot struct {
	*Engine
	// workers has at most one for each group, the last used at the end.
	workers []*warmWorker
	lane    int
	// started counts its processes.
	started int
	// confined and restore are set unless mutants run unconfined. restore undoes what they did to the project.
	confined func(runner.Command, string) runner.Command
	restore  func() error
}

// inLane returns the scenarios that are for the slots of this one's lane.
func (sl *slot) inLane(list ...*scenario) []*scenario {
	return those(list, func(s *scenario) bool { return s.group.index%sl.lanes == sl.lane })
}

type warmWorker struct {
	worker
	group *group
	// ran has the scenarios that it has been asked for, and trials counts their runs.
	ran     map[*scenario]bool
	trials  int
	mutated bool
}

const (
	// maxWorkers bounds the idle processes of a slot.
	maxWorkers = 8
	// maxTrials is when a worker is replaced, since test frameworks keep a little of each run.
	maxTrials = 50_000
)

// The slack multiplies the time after which a run counts as endless. A busy machine must not make a kill.
const (
	firstSlack   = 1
	repeatSlack  = 2
	controlSlack = 4
)

// request is a run of a scenario that a slot is asked for.
type request struct {
	*scenario
	mutant          string
	slack           int
	reach, mustPass bool
}

func control(s *scenario) request { return request{scenario: s, slack: controlSlack, mustPass: true} }

func requests(list []*scenario, mutant string, slack int) (all []request) {
	for _, s := range list {
		all = append(all, request{scenario: s, mutant: mutant, slack: slack})
	}
	return all
}

// trials gives each request its limits, unless its slack is 0. ran has the scenarios that are warmed up.
func (sl *slot) trials(asked []request, ran map[*scenario]bool) (trials []record.Trial) {
	sl.mu.Lock()
	defer sl.mu.Unlock()
	for _, r := range asked {
		t := record.Trial{Case: r.index, Mutant: r.mutant, Reach: r.reach, MustPass: r.mustPass}
		usual, hits := r.usual, r.hits
		if !ran[r.scenario] {
			usual, hits, ran[r.scenario] = usual+r.group.warmUp, hits+r.group.warmUpHits, true
		}
		if t.Limit = time.Duration(r.slack) * (time.Second + 5*usual); r.slack > 0 && r.hits > 0 {
			t.Hits = 100_000 + 20*hits
		}
		trials = append(trials, t)
	}
	return trials
}

func (sl *slot) setup(mutant string, startUp time.Duration, slack int) (record.Setup, error) {
	setup := record.Setup{Mutant: mutant, Confine: sl.confined}
	if sl.started++; startUp > 0 {
		setup.Limit = time.Duration(slack) * (time.Second + 5*startUp)
	}
	if sl.restore != nil {
		return setup, sl.restore()
	}
	return setup, nil
}

// startWorker returns nil if none becomes ready.
func (sl *slot) startWorker(ctx context.Context, setup record.Setup, g *group) (worker, error) {
	began := time.Now()
	w, err := sl.suite.start(ctx, setup, g.index)
	sl.mu.Lock()
	defer sl.mu.Unlock()
	switch {
	case err == nil:
		if g.hadWorker = true; setup.Mutant == "" {
			g.startUp = max(g.startUp, time.Since(began))
		}
		return w, nil
	case !errors.Is(err, record.ErrNoWorker):
		return nil, err
	case setup.Mutant == "" && !g.hadWorker:
		g.noWorker = true
		sl.warn("a test process took no jobs, so each mutant needs a process of its own; --verbose shows its output")
	}
	return nil, nil
}

// worker returns the slot's worker for a group, or nil if there can be none.
func (sl *slot) worker(ctx context.Context, g *group) (*warmWorker, error) {
	sl.closeWorkers(func(w *warmWorker) bool { return !w.Alive() || w.trials > maxTrials })
	if i := slices.IndexFunc(sl.workers, func(w *warmWorker) bool { return w.group == g }); i >= 0 {
		w := sl.workers[i]
		sl.workers = append(slices.Delete(sl.workers, i, i+1), w)
		return w, nil
	}
	if len(sl.workers) == maxWorkers {
		oldest := sl.workers[0]
		sl.closeWorkers(func(w *warmWorker) bool { return w == oldest })
	}
	var known group
	if sl.locked(func() { known = *g }); known.noWorker {
		return nil, nil
	}
	sl.makeRoom()
	setup, err := sl.setup("", known.startUp, 2*controlSlack)
	if err != nil {
		return nil, err
	}
	w, err := sl.startWorker(ctx, setup, g)
	if w == nil {
		return nil, err
	}
	sl.workers = append(sl.workers, &warmWorker{worker: w, group: g, ran: map[*scenario]bool{}})
	return sl.workers[len(sl.workers)-1], nil
}

// makeRoom ends the workers that may hold the ports which a new process needs. Confined ones have their own.
func (sl *slot) makeRoom() { sl.closeWorkers(func(*warmWorker) bool { return sl.Unconfined }) }

func (sl *slot) closeWorkers(chosen func(*warmWorker) bool) {
	sl.workers = slices.DeleteFunc(sl.workers, func(w *warmWorker) bool {
		if !chosen(w) {
			return false
		}
		w.Close()
		return true
	})
}

// warm runs requests of one group in its worker. isNew says that this had run nothing before.
// If there is no worker, there are no results.
func (sl *slot) warm(ctx context.Context, asked []request) (results []record.Result, isNew bool, err error) {
	w, err := sl.worker(ctx, asked[0].group)
	if w == nil {
		return nil, false, err
	}
	isNew, w.trials = w.trials == 0, w.trials+len(asked)
	w.mutated = w.mutated || slices.ContainsFunc(asked, func(r request) bool { return r.mutant != "" })
	trials := sl.trials(asked, w.ran)
	results, err = w.Run(ctx, trials)
	sl.noteTimes(asked, results)
	for i := 1; i < len(results); i++ {
		// The machine has slowed down so much that the control, too, came near the limit.
		if results[i].Status == trace.Interrupted && trials[i-1].Case == trials[i].Case && trials[i-1].Mutant == "" &&
			trials[i].Mutant != "" && 4*results[i-1].Took > trials[i].Limit {
			results[i].Status = trace.NotRun
		}
	}
	if isNew && asked[0].reach {
		sl.locked(func() { sl.noteLoaded(w.group, w.Loaded()) })
	}
	return results, isNew, err
}

// noteTimes lets the limits of scenarios grow with their runs without a mutant.
func (sl *slot) noteTimes(asked []request, results []record.Result) {
	sl.mu.Lock()
	defer sl.mu.Unlock()
	for i, r := range results {
		if s := asked[i].scenario; asked[i].mutant == "" && passed(r) {
			s.usual = max(s.usual, r.Took-s.group.warmUp)
		}
	}
}

// fresh runs requests of different scenarios and one mutant in a new process, in which that is on from the start.
// What the process reaches as it loads counts for each.
func (sl *slot) fresh(ctx context.Context, asked []request) (results []record.Result, _ error) {
	defer func() { sl.noteTimes(asked, results) }()
	g, wide, plain, startUp := asked[0].group, false, false, time.Duration(0)
	sl.locked(func() {
		for _, r := range asked {
			wide, plain = wide || r.wide, plain || r.group != g || g.noWorker
			startUp = max(startUp, r.group.startUp)
		}
	})
	sl.makeRoom()
	setup, err := sl.setup(asked[0].mutant, startUp, asked[0].slack)
	if setup.Wide = wide; err != nil {
		return nil, err
	}
	trials := sl.trials(asked, map[*scenario]bool{})
	if !plain && !wide {
		w, err := sl.startWorker(ctx, setup, g)
		if w != nil {
			return runOnce(ctx, w, trials)
		} else if err != nil || setup.Mutant != "" {
			return slices.Repeat([]record.Result{{Status: trace.NotRun}}, len(asked)), err
		}
	}
	began := time.Now()
	results, err = sl.suite.Run(ctx, setup, trials)
	if err == nil && setup.Mutant == "" {
		sl.noteStartUp(asked, results, time.Since(began))
	}
	return results, err
}

func runOnce(ctx context.Context, w worker, trials []record.Trial) ([]record.Result, error) {
	defer w.Close()
	results, err := w.Run(ctx, trials)
	for i := range results {
		if trials[i].Reach {
			results[i].Reached = append(results[i].Reached, w.Loaded().Reached...)
		}
	}
	return results, err
}

func (sl *slot) noteStartUp(asked []request, results []record.Result, elapsed time.Duration) {
	sl.mu.Lock()
	defer sl.mu.Unlock()
	for _, r := range results {
		elapsed -= r.Took
	}
	for _, r := range asked {
		r.group.startUp = max(r.group.startUp, elapsed)
	}
}

// alone runs one request in a new process.
func (sl *slot) alone(ctx context.Context, r request) (record.Result, error) {
	results, err := sl.fresh(ctx, []request{r})
	if err != nil {
		return record.Result{}, err
	}
	return results[0], nil
}
