package bench

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace"
)

// Evaluation is the second phase.
type Evaluation struct {
	Tools []*detector.Tool
	// MinTokens and MinLines are the least clone that the tools are asked for. If 0, they
	// are well below the least fragment, since each tool counts in its own way.
	MinTokens, MinLines int
	Timeout             time.Duration
	Jobs                int
	// Sample is how many systems to take, or 0 for all. Shard divides those, unless its Count is 0.
	Sample int
	Shard  trace.Shard
	// Retry runs a tool again where it crashed or timed out.
	Retry bool
}

// Effort says what an evaluation did with one tool.
type Effort struct {
	Tool string
	// Changed is set if its name stood for another command or version before.
	Changed     bool
	Ran, Reused int
	// Failed counts the crashes and time-outs among both.
	Failed int
	// Failure describes one of them.
	Failure string
	// Crashed counts the crashes alone.
	Crashed int
}

// Unusable returns an error if a tool crashed on every system, as a script does that lacks its program.
func Unusable(efforts []Effort) error {
	for _, e := range efforts {
		if e.Crashed > 0 && e.Crashed == e.Ran+e.Reused {
			return fmt.Errorf("%s crashed on every system; mend it, and run this again with --retry", e.Tool)
		}
	}
	return nil
}

// shuffled returns the systems in a seeded order that takes the mutators in turn. So every
// sample, and every run that was cut short, has about as many of each.
func shuffled(c *store.Corpus) []store.System {
	systems := slices.Clone(c.Systems)
	slices.SortStableFunc(systems, func(a, b store.System) int { return cmp.Compare(a.Key, b.Key) })
	turn, seen := make([]int, len(systems)+1), map[string]int{}
	for _, s := range systems {
		turn[s.Number] = seen[s.Mutator]
		seen[s.Mutator]++
	}
	slices.SortStableFunc(systems, func(a, b store.System) int { return turn[a.Number] - turn[b.Number] })
	return systems
}

func (e Evaluation) systems(c *store.Corpus) (own []store.System) {
	for i, s := range shuffled(c) {
		if (e.Sample == 0 || i < e.Sample) && (e.Shard.Count == 0 || i%e.Shard.Count == e.Shard.Index-1) {
			own = append(own, s)
		}
	}
	return own
}

// session is an evaluation under way.
type session struct {
	Evaluation
	file *store.File
	job  detector.Job
	keys []string

	mu          sync.Mutex
	efforts     []Effort
	done, total int
	progress    Progress
}

// Run runs each tool on each system of which the file has no result.
func (e Evaluation) Run(ctx context.Context, path string, progress Progress) ([]Effort, error) {
	f, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	c, err := f.Corpus(ctx)
	if err != nil {
		return nil, err
	}
	systems := e.systems(c)
	s := &session{Evaluation: e, file: f, progress: progress, total: len(systems) * len(e.Tools), job: detector.Job{
		Language: c.Settings.Language, Granularity: c.Settings.Granularity, Timeout: e.Timeout,
		MinTokens: cmp.Or(e.MinTokens, max(c.Settings.MinTokens/2, 1)),
		MinLines:  cmp.Or(e.MinLines, max(c.Settings.MinLines/3, 1)),
	}}
	if err := s.register(ctx); err != nil {
		return nil, err
	}
	copies, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer copies.Remove()
	debug.FreeOSMemory() // a child's peak is exact only above what its parent holds

	queue := make(chan store.System, len(systems))
	for _, system := range systems {
		queue <- system
	}
	close(queue)
	workers, ctx := errgroup.WithContext(ctx)
	for i := range min(e.Jobs, len(systems)) {
		workers.Go(func() error {
			w := &workingCopy{dir: filepath.Join(copies.Path, fmt.Sprint(i), "system"), corpus: c}
			for system := range queue {
				for tool := range e.Tools {
					if err := s.evaluate(ctx, w, system, tool); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return s.efforts, workers.Wait()
}

// register notes the tools in the file, once all are known to be usable.
func (s *session) register(ctx context.Context) error {
	var records []store.Tool
	for _, t := range s.Tools {
		version, err := t.Version(ctx, s.job.Language)
		if err != nil {
			return err
		}
		records = append(records, store.NewTool(t.Name, t.Line(s.job), version))
	}
	for _, t := range records {
		earlier, err := s.file.SetTool(ctx, t)
		if err != nil {
			return err
		}
		s.keys = append(s.keys, t.Key)
		s.efforts = append(s.efforts, Effort{Tool: t.Name, Changed: earlier != "" && earlier != t.Key})
	}
	return nil
}

func (s *session) evaluate(ctx context.Context, w *workingCopy, system store.System, tool int) error {
	// Asked this late, the file also knows what another process has done meanwhile.
	key := store.RunKey{Tool: s.keys[tool], System: system.Key}
	run, err := s.file.Outcome(ctx, key)
	if err != nil {
		return err
	}
	hasMoreTime := run.Status == detector.TimedOut && (s.Timeout == 0 || s.Timeout > run.Time)
	due := run.Status == "" || hasMoreTime || s.Retry && run.Status != detector.Finished
	if due {
		if err := w.checkOut(system); err != nil {
			return fmt.Errorf("system %d: %w", system.Number, scratch.NoRoom(err))
		}
		job := s.job
		job.Dir = w.dir
		o, err := s.Tools[tool].Run(ctx, job)
		if err != nil {
			return err
		}
		run = record(w.corpus, system, o)
		if err := s.file.SetRun(context.WithoutCancel(ctx), key, run); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	effort := &s.efforts[tool]
	if due {
		effort.Ran++
	} else {
		effort.Reused++
	}
	if run.Status != detector.Finished {
		effort.Failed++
		effort.Failure = fmt.Sprintf("%s on system %d: %s", run.Status, system.Number, run.Detail)
	}
	if run.Status == detector.Crashed {
		effort.Crashed++
	}
	s.done++
	s.progress(s.done, s.total)
	return nil
}

// record keeps each pair that touches the injected clone, which is all that any scoring needs.
func record(c *store.Corpus, s store.System, o detector.Outcome) store.Run {
	run := store.Run{Status: o.Status, Detail: strings.ToValidUTF8(o.Detail, "?"), Time: o.Time, PeakBytes: o.PeakBytes}
	for _, class := range o.Classes {
		for _, a := range class {
			if !overlaps(a, s.Selected) && !overlaps(a, s.Mutant) {
				continue
			}
			for _, b := range class {
				if _, known := c.Files[b.File]; known && a != b { // a tool may also report a file of its own making
					pair := store.Pair{a, b}
					slices.SortFunc(pair[:], comparePlaces)
					run.Pairs = append(run.Pairs, pair)
				}
			}
		}
	}
	slices.SortFunc(run.Pairs, func(p, q store.Pair) int { return slices.CompareFunc(p[:], q[:], comparePlaces) })
	run.Pairs = slices.Compact(run.Pairs)
	return run
}

func overlaps(a, b detector.Fragment) bool {
	return a.File == b.File && a.Start <= b.End && b.Start <= a.End
}

func comparePlaces(a, b detector.Fragment) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}
