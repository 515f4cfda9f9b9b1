package record

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// Worker is a test process that runs the cases of one group again and again.
type Worker struct {
	run  *trialRun
	jobs *os.File
	// sent counts the jobs.
	sent   int
	loaded Result
}

// ErrNoWorker says that a process ended, ran its plan or ran out of time before it was ready for jobs.
var ErrNoWorker = errors.New("the test process did not become a worker")

// Start starts a worker for a group, and waits until it is ready.
func (s *Suite) Start(ctx context.Context, setup Setup, group int) (*Worker, error) {
	for {
		s.mu.Lock()
		before := *s.Launch()
		s.mu.Unlock()
		w, err := s.startWorker(ctx, setup, group)
		if !s.shouldRetry(err, setup, &before) {
			return w, err
		}
	}
}

// shouldRetry gives up a shortcut if no worker has ever been ready, unless another start has just done so.
func (s *Suite) shouldRetry(err error, setup Setup, before *runner.Launch) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.served = s.served || err == nil; !errors.Is(err, ErrNoWorker) || setup.Mutant != "" {
		return false
	}
	now := s.Launch()
	return now.Replayable != before.Replayable || len(now.NarrowEnv) != len(before.NarrowEnv) ||
		!s.served && s.session.fallBack(now.Replayable && now.NeedsCommands != nil)
}

func (s *Suite) startWorker(ctx context.Context, setup Setup, group int) (*Worker, error) {
	var cases []int
	for i, c := range s.cases {
		if c.Group == group {
			cases = append(cases, i)
		}
	}
	r, err := s.start(setup, cases, setup.Mutant == "", true)
	if err != nil {
		return nil, err
	}
	w := &Worker{run: r}
	b := r.newBatch(nil, 0)
	if w.jobs, err = os.OpenFile(filepath.Join(r.dir, runner.JobsVariable), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		err = r.follow(ctx, b)
	}
	if err == nil && !b.done {
		err = ErrNoWorker
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	w.loaded = Result{Reached: r.takeReached(), Entered: r.ready.Entered}
	return w, nil
}

// Loaded has what was reached and entered before the worker was ready.
func (w *Worker) Loaded() Result { return w.loaded }

// Alive reports whether it can take more trials.
func (w *Worker) Alive() bool { return w.run.family != nil }

// Close lets the suite end.
func (w *Worker) Close() {
	_ = w.send(wire.Job{Job: w.sent + 1, Scenarios: []wire.Place{}, Limits: []int64{}, Stop: true}) // or it is killed
	w.run.close()
	_ = w.jobs.Close() // nothing is buffered
}

func (w *Worker) send(jobs ...wire.Job) error {
	var lines []byte
	for _, job := range jobs {
		line, _ := json.Marshal(job) // plain data
		lines = append(append(lines, line...), '\n')
	}
	if _, err := w.jobs.Write(lines); err != nil {
		return scratch.NoRoom(err)
	}
	return nil
}

// Run runs trials in order. If the worker dies, those that it did not get to are NotRun.
// A crash is a result; the end of ctx is an error.
func (w *Worker) Run(ctx context.Context, trials []Trial) ([]Result, error) {
	var results []Result
	for len(results) < len(trials) && w.Alive() {
		// Jobs are sent ahead, but the mutants that one reaches must be read before the next starts.
		rest := trials[len(results):]
		if i := slices.IndexFunc(rest, func(t Trial) bool { return t.Reach }); i >= 0 {
			rest = rest[:max(i, 1)]
		}
		more, err := w.runAtOnce(ctx, rest)
		if results = append(results, more...); err != nil {
			return nil, err
		}
	}
	return append(results, slices.Repeat([]Result{{Status: trace.NotRun}}, len(trials)-len(results))...), nil
}

func (w *Worker) runAtOnce(ctx context.Context, trials []Trial) (results []Result, err error) {
	if trials[0].Reach {
		w.run.forgetReached()
	}
	jobs := w.divide(trials)
	if err := w.send(jobs...); err != nil {
		return nil, err
	}
	for _, job := range jobs {
		b := w.run.newBatch(trials[len(results):][:len(job.Scenarios)], job.Job)
		err = w.run.follow(ctx, b)
		if results = append(results, b.results...); err != nil || !w.Alive() {
			break
		}
	}
	if trials[0].Reach {
		results[0].Reached = w.run.takeReached()
	}
	return results, err
}

// divide makes a job of each run of trials with one mutant and different cases.
func (w *Worker) divide(trials []Trial) (jobs []wire.Job) {
	var has map[int]bool
	for i, t := range trials {
		if i == 0 || t.Mutant != trials[i-1].Mutant || has[t.Case] {
			w.sent++
			jobs, has = append(jobs, wire.Job{Job: w.sent, Mutant: t.Mutant, Reach: t.Reach}), map[int]bool{}
		}
		job := &jobs[len(jobs)-1]
		job.Scenarios, job.Limits = append(job.Scenarios, w.run.suite.place(t.Case)), append(job.Limits, t.Hits)
		has[t.Case], w.run.mutated = true, w.run.mutated || t.Mutant != ""
	}
	return jobs
}
