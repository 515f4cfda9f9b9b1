package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/internal/render/inert"
)

// Tool is a record of what was run. Nothing runs a stored command.
type Tool struct {
	Name string `json:"name"`
	// Key covers the command and the version, and not the name.
	Key     string   `json:"-"`
	Version string   `json:"version"`
	Command []string `json:"command"`
}

// NewTool gives a tool its key.
func NewTool(name string, command []string, version string) Tool {
	return Tool{name, Digest(append([]string{version}, command...)...), version, command}
}

// Pair is two fragments that a tool reported as clones.
type Pair [2]detector.Fragment

// RunKey is the keys of a tool and a system.
type RunKey struct{ Tool, System string }

// Run is what a tool did on a mutant system.
type Run struct {
	Status    detector.Status
	Detail    string
	Time      time.Duration
	PeakBytes int64
	// Pairs are those that share a line with either fragment of the injected clone.
	Pairs []Pair
}

// Review is someone's verdict on a pair of texts.
type Review struct {
	Valid    bool
	Reviewer string
}

// Experiment is all that a file holds.
type Experiment struct {
	*Corpus
	Tools   []Tool
	Runs    map[RunKey]Run
	Reviews map[string]Review
}

// SetTool makes a name stand for a tool. It returns what the name stood for before, whose runs stay.
func (f *File) SetTool(ctx context.Context, t Tool) (earlier string, err error) {
	err = f.transact(ctx, true, func(tx *transaction) {
		tx.each(`SELECT key FROM tools WHERE name = ?`, []any{&earlier}, nil, t.Name)
		tx.setTool(t)
	})
	return earlier, err
}

func (tx *transaction) setTool(t Tool) {
	tx.exec(`INSERT INTO tools VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
		SET key = excluded.key, command = excluded.command, version = excluded.version`,
		t.Name, t.Key, encode(t.Command), t.Version)
}

// Outcome returns a stored run without its pairs. Its status is empty if there is none.
func (f *File) Outcome(ctx context.Context, key RunKey) (r Run, err error) {
	err = f.transact(ctx, false, func(tx *transaction) {
		tx.each(`SELECT status, detail, nanoseconds FROM runs WHERE tool = ? AND system = ?`,
			[]any{&r.Status, &r.Detail, &r.Time}, nil, key.Tool, key.System)
	})
	return r, err
}

// SetRun stores a run, unless a finished one is there.
func (f *File) SetRun(ctx context.Context, key RunKey, r Run) error {
	return f.transact(ctx, true, func(tx *transaction) { tx.setRun(key, r) })
}

func (tx *transaction) setRun(key RunKey, r Run) {
	tx.exec(`DELETE FROM runs WHERE tool = ? AND system = ? AND status != ?`, key.Tool, key.System, string(detector.Finished))
	tx.exec(`INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)`,
		key.Tool, key.System, string(r.Status), r.Detail, int64(r.Time), r.PeakBytes, encode(append([]Pair{}, r.Pairs...)))
}

// SetReviews stores verdicts by their pairs' keys, in place of any earlier ones.
func (f *File) SetReviews(ctx context.Context, reviews map[string]Review) error {
	return f.transact(ctx, true, func(tx *transaction) {
		for pair, r := range reviews {
			tx.exec(`INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)`, pair, r.Valid, r.Reviewer)
		}
	})
}

// Load reads and checks all of a file. With names, it keeps only those tools, in that order.
func Load(ctx context.Context, path string, names ...string) (e *Experiment, err error) {
	f, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if err = f.transact(ctx, false, func(tx *transaction) { e = tx.experiment() }); err != nil || len(names) == 0 {
		return e, err
	}
	var known []string
	for _, t := range e.Tools {
		known = append(known, t.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			list := cmp.Or(inert.Text(strings.Join(known, ", ")), "none")
			return nil, fmt.Errorf("%s has no tool named %q; it has %s", path, name, list)
		}
	}
	e.Tools = slices.DeleteFunc(e.Tools, func(t Tool) bool { return !slices.Contains(names, t.Name) })
	slices.SortFunc(e.Tools, func(a, b Tool) int { return slices.Index(names, a.Name) - slices.Index(names, b.Name) })
	return e, nil
}

// Ran counts the systems on which a tool has run.
func (e *Experiment) Ran(t Tool) (n int) {
	for _, s := range e.Systems {
		if _, ok := e.Runs[RunKey{t.Key, s.Key}]; ok {
			n++
		}
	}
	return n
}

func (tx *transaction) experiment() *Experiment {
	e := &Experiment{Corpus: tx.corpus(), Runs: map[RunKey]Run{}, Reviews: map[string]Review{}}
	var text string
	var t Tool
	tx.each(`SELECT name, key, command, version FROM tools ORDER BY rowid`, []any{&t.Name, &t.Key, &text, &t.Version}, func() {
		tx.decode(text, &t.Command, "a tool's command")
		e.Tools, t = append(e.Tools, t), Tool{}
	})
	var key RunKey
	var r Run
	tx.each(`SELECT tool, system, status, detail, nanoseconds, peak_bytes, pairs
		FROM runs WHERE system IN (SELECT key FROM systems)`,
		[]any{&key.Tool, &key.System, &r.Status, &r.Detail, &r.Time, &r.PeakBytes, &text}, func() {
			tx.decode(text, &r.Pairs, "a run")
			known := r.Status == detector.Finished || r.Status == detector.Crashed || r.Status == detector.TimedOut
			if !known || r.Time < 0 || r.PeakBytes < 0 ||
				slices.ContainsFunc(r.Pairs, func(p Pair) bool { return !e.has(p[0]) || !e.has(p[1]) }) {
				tx.fail(damaged("a run does not fit its system"))
			}
			e.Runs[key], r = r, Run{}
		})
	var review Review
	tx.each(`SELECT pair, valid, reviewer FROM reviews`, []any{&text, &review.Valid, &review.Reviewer},
		func() { e.Reviews[text] = review })
	return e
}
