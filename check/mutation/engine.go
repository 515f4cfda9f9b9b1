// Package mutation puts small faults, mutants, into production code, and finds which scenarios notice them.
//
// It goes only by scenarios passing or failing, never by traces. A kill counts only if it repeats,
// and the scenario passes without the mutant in between. Mutants are a sample of all faults,
// so they can refute a finding, and never prove one.
package mutation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// Options say how to run mutants.
type Options struct {
	// Run says how the suite runs, and gets the progress.
	Run record.Options
	// Budget is the time for running scenarios. It starts after the build.
	Budget time.Duration
	// Seed decides the order of the mutants.
	Seed uint64
	// Unconfined lets mutants run with the user's files and network.
	Unconfined bool
	// Workers is the number of mutants that run at once. 0 means one for each core if they are confined, and else 1.
	Workers int
	// Shard, if set, leaves out the mutants of the other shards.
	Shard trace.Shard
	// Results is the folder in which results are kept. If it is empty, that is in the cache.
	Results string
}

// Engine is a suite that has been built with mutants. Its methods share the budget, and must be called in turn.
type Engine struct {
	Options
	suite           suite
	slots           []*slot
	began, deadline time.Time
	cleanups        []func()
	prints          *fingerprints
	// lanes is the number of parts into which groups and slots are split, so
	// that a slot can keep a worker for each group of its lane.
	lanes int
	// said is when progress was last written as a line of its own, and saved when the results were.
	said, saved time.Time

	// mu guards the rest, and all that it points to, while slots are at work.
	mu        sync.Mutex
	scenarios []*scenario
	// mutants are by key. One that is only known from stored results has no id.
	mutants  map[string]*mutant
	byID     map[string]*mutant
	warnings []string
}

// suite is a record.Suite, as far as running trials goes.
type suite interface {
	Cases() []record.Case
	HasWorkers() bool
	Warnings() []string
	Run(ctx context.Context, setup record.Setup, trials []record.Trial) ([]record.Result, error)
	start(ctx context.Context, setup record.Setup, group int) (worker, error)
}

// worker is a record.Worker.
type worker interface {
	Run(ctx context.Context, trials []record.Trial) ([]record.Result, error)
	Loaded() record.Result
	Alive() bool
	Close()
}

type builtSuite struct{ *record.Suite }

func (s builtSuite) start(ctx context.Context, setup record.Setup, group int) (worker, error) {
	return s.Start(ctx, setup, group)
}

// Supported returns an error unless the runner of the project can build mutants.
func Supported(o record.Options) error {
	var names []string
	for _, r := range o.Runners {
		if r.Sees.Has(runner.Mutants) {
			names = append(names, r.Name)
		}
	}
	switch found, _, err := o.Runners.Detect(o.Config); {
	case err != nil:
		return fmt.Errorf("no %s suite found in %s; mutants need one in every mode, so give the folder of the project",
			strings.Join(names, " or "), o.Dir)
	case !found.Sees.Has(runner.Mutants):
		return fmt.Errorf("%s has a %s suite, for which bddup has no mutants; check a finding there with bddup explain",
			o.Dir, found.Name)
	}
	return nil
}

// Open builds a suite with mutants, and reads the results that still hold.
func Open(ctx context.Context, o Options) (*Engine, error) {
	o.Run.Mutants = true
	defer o.Run.Report(record.Progress{})
	built, err := record.Open(ctx, o.Run)
	if err != nil {
		return nil, err
	}
	o.Run.Dir = built.Dir()
	if o.Workers == 0 && !o.Unconfined { // unconfined ones would share ports, files and databases
		o.Workers = runtime.GOMAXPROCS(0)
	}
	e := newEngine(o, builtSuite{built}, takeFingerprints(ctx, o, built.Launch(), built.Cases()))
	e.cleanups = append(e.cleanups, built.Close)
	if !o.Unconfined {
		err = e.confine(built.Launch())
	}
	if err = cmp.Or(err, e.load()); err != nil {
		e.Close()
		return nil, err
	}
	e.began, e.deadline = time.Now(), time.Now().Add(o.Budget)
	return e, nil
}

func newEngine(o Options, s suite, prints *fingerprints) *Engine {
	now := time.Now()
	e := &Engine{
		Options: o, suite: s, prints: prints, began: now, said: now, saved: now, deadline: now.Add(o.Budget),
		mutants: map[string]*mutant{}, byID: map[string]*mutant{},
	}
	groups := map[int]*group{}
	for i, c := range s.Cases() {
		if groups[c.Group] == nil {
			groups[c.Group] = &group{
				index: c.Group, noWorker: !s.HasWorkers(), entered: functions{}, atLoad: map[*mutant]bool{},
			}
		}
		e.scenarios = append(e.scenarios, &scenario{Case: c, index: i, group: groups[c.Group], entered: functions{}})
	}
	e.lanes = max(1, min(o.Workers, (len(groups)+maxWorkers-1)/maxWorkers))
	for n := range max(1, o.Workers) {
		e.slots = append(e.slots, &slot{Engine: e, lane: n % e.lanes})
	}
	return e
}

// Close ends the workers, and removes what was built.
func (e *Engine) Close() {
	var closing sync.WaitGroup
	for _, s := range e.slots {
		closing.Go(func() { s.closeWorkers(func(*warmWorker) bool { return true }) })
	}
	closing.Wait()
	for _, cleanup := range slices.Backward(e.cleanups) {
		cleanup()
	}
}

// Warnings are those of the build and of all runs so far.
func (e *Engine) Warnings() []string {
	warnings := slices.Concat(e.suite.Warnings(), e.warnings)
	if !e.Unconfined && slices.ContainsFunc(e.scenarios, func(s *scenario) bool { return s.unfit == failsAlone }) {
		warnings = append(warnings, "scenarios ran confined; one that needs a running server, "+
			"or writes outside the project and TMPDIR, passes only with --unconfined")
	}
	return warnings
}

// warn is for a caller that holds mu, or runs alone.
func (e *Engine) warn(text string) {
	if !slices.Contains(e.warnings, text) {
		e.warnings = append(e.warnings, text)
	}
}

func (e *Engine) locked(f func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	f()
}

var errBudget = errors.New(string(OutOfBudget))

// withinBudget runs work until the budget ends, which is no error.
func (e *Engine) withinBudget(ctx context.Context, work func(context.Context) error) error {
	defer e.Run.Report(record.Progress{})
	ctx, cancel := context.WithDeadlineCause(ctx, e.deadline, errBudget)
	defer cancel()
	if err := work(ctx); !errors.Is(err, errBudget) {
		return err
	}
	return nil
}

// each hands items, in order, to whichever slot is free. It reports them as progress, if that has a stage.
func each[T any](ctx context.Context, e *Engine, p record.Progress, items []T,
	do func(context.Context, *slot, T) error,
) error {
	return inLanes(ctx, e, 1, p, items, do)
}

// inLanes is like each, but hands every item to one slot of each lane.
func inLanes[T any](ctx context.Context, e *Engine, lanes int, p record.Progress, items []T,
	do func(context.Context, *slot, T) error,
) error {
	cursors, done := make([]atomic.Int64, lanes), 0
	p.Total = len(items)
	workers, ctx := errgroup.WithContext(ctx)
	for n, s := range e.slots {
		taken := &cursors[n%lanes]
		workers.Go(func() error {
			for i := int(taken.Add(1)); i <= len(items); i = int(taken.Add(1)) {
				e.locked(func() { e.report(p) })
				if ctx.Err() != nil {
					return ended(ctx)
				}
				if err := do(ctx, s, items[i-1]); err != nil {
					return err
				}
				e.locked(func() { done++; p.Done = done / lanes })
			}
			return nil
		})
	}
	return workers.Wait()
}

// ended says why a context has ended.
func ended(ctx context.Context) error {
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New("the run was interrupted")
}

// sayEvery is how often a log that is no terminal gets a line of progress.
const sayEvery = 30 * time.Second

func (e *Engine) report(p record.Progress) {
	if p.Stage == "" {
		return
	}
	p.Stage += fmt.Sprintf(", %v left", max(0, time.Until(e.deadline)).Round(time.Second))
	if e.Run.Report(p); e.Run.Progress == nil && time.Since(e.said) > sayEvery {
		e.said = time.Now()
		e.Run.Say(fmt.Sprintf("%s: %d of %d %s", p.Stage, p.Done, p.Total, cmp.Or(p.Unit, "scenarios")))
	}
}
