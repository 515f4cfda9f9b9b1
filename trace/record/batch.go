package record

import (
	"slices"
	"time"

	child "github.com/bddup/bddup/internal/sys/process"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/wire"
)

// trialBatch is some trials, as far as the stream has told of them. It is the wait
// for a worker if it has none.
type trialBatch struct {
	run     *trialRun
	trials  []Trial
	results []Result
	// job is the number of a worker's job, and 0 in any other process.
	job int
	// waiting has the trials that have not begun, and current is the one under way, or -1.
	waiting map[wire.Place]int
	current int
	// since is when the last trial began or ended.
	since time.Time
	// failed is set once a trial has not passed that had to.
	done, failed bool
	// memory is what the processes held early in the current trial, and weighed when they were last asked.
	memory  int64
	weighed time.Time
}

func (r *trialRun) newBatch(trials []Trial, job int) *trialBatch {
	b := &trialBatch{run: r, trials: trials, job: job, waiting: map[wire.Place]int{}}
	for i, t := range trials {
		b.waiting[r.suite.place(t.Case)], b.results = i, append(b.results, Result{Status: trace.NotRun})
	}
	b.turnTo(-1)
	return b
}

func (b *trialBatch) turnTo(trial int) {
	b.current, b.since, b.weighed, b.memory = trial, time.Now(), time.Now(), 0
}

func (b *trialBatch) apply(l *wire.Line) {
	switch l.Ev {
	case "ready":
		b.run.ready, b.run.waiting, b.done = l, nil, len(b.trials) == 0
	case "done":
		b.done = l.Job == b.job
		b.failed = b.current >= 0 && b.trials[b.current].MustPass
	case "begin":
		if i, ok := b.waiting[l.Scenario.Place]; ok { // a second try does not count
			delete(b.waiting, l.Scenario.Place)
			b.results[i].Status = trace.Interrupted
			b.turnTo(i)
		}
		b.failed = len(b.trials) == 0 // it is no worker
	case "end":
		if b.current >= 0 {
			b.results[b.current] = Result{Status: l.Status, Took: *l.Nanoseconds, Hits: l.Hits, Entered: l.Entered}
			b.failed = b.trials[b.current].MustPass && l.Status != trace.Passed
			b.done = b.job == 0 && len(b.waiting) == 0
			b.turnTo(-1)
		}
	}
}

// atWork returns the trial that is to blame if the process dies now, or -1. A worker
// does nothing between two trials but prepare the second.
func (b *trialBatch) atWork() int {
	if b.current >= 0 || b.job == 0 {
		return b.current
	}
	return slices.IndexFunc(b.results, func(r Result) bool { return r.Status == trace.NotRun })
}

func (b *trialBatch) abandon() {
	if i := b.atWork(); i >= 0 && !b.failed {
		b.results[i].Status = trace.Interrupted
	}
}

func (b *trialBatch) isLate() bool {
	limit := b.run.setup.Limit
	if i := b.atWork(); i >= 0 {
		limit = b.trials[i].Limit
	}
	return limit > 0 && time.Since(b.since) > limit
}

// maxGrowth is the memory that one trial with a mutant may add.
const maxGrowth = 2 << 30

func (b *trialBatch) hasOutgrown(family *child.Family) bool {
	if family == nil || !b.run.mutated || time.Since(b.weighed) < 200*time.Millisecond {
		return false
	}
	now := family.Memory()
	if b.weighed = time.Now(); b.memory == 0 {
		b.memory = now
	}
	return now-b.memory > maxGrowth
}
