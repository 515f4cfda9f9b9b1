// Package bench is the mutation/injection benchmark for code clone detectors: it stores mutant
// systems, runs tools on them, and scores what they report about the injected clone.
//
// It says nothing of the clones that a tool reports elsewhere in the subject.
package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/store"
)

// Progress is told how much of a stage is done, by one goroutine at a time.
type Progress func(done, total int)

// Generation is the first phase.
type Generation struct {
	corpus.Settings
	Repository, Subject string
	// Replace lets a file with other systems be used.
	Replace bool
}

// Run stores the mutant systems in a file. The generator is seeded, so after a kill it
// comes by the stored systems again, checks them, and adds the rest.
func (g Generation) Run(ctx context.Context, path string, progress Progress) (summary corpus.Summary, err error) {
	if err := g.Validate(); err != nil {
		return summary, err
	}
	subject, err := corpus.ReadFolder(g.Subject, g.Language)
	if err != nil {
		return summary, err
	}
	for name := range subject.Files {
		if !store.Portable(name) {
			return summary, fmt.Errorf("%q in %s has a name that other systems cannot use; rename it", name, g.Subject)
		}
	}
	plan := store.Plan{Settings: g.Settings, Subject: store.Sources(subject.Files).Digest()}
	var repository corpus.Folder
	if !g.InPlace {
		if repository, err = corpus.ReadFolder(g.Repository, g.Language); err != nil {
			return summary, err
		}
		plan.Repository = store.Sources(repository.Files).Digest()
	}
	w := &writer{path: path, plan: plan, files: subject.Files, replace: g.Replace, saved: time.Now()}
	defer w.close()
	if _, missing := os.Stat(path); missing == nil && !g.Replace {
		if finished, err := w.open(ctx); err != nil {
			return summary, err
		} else if finished {
			c, err := w.file.Corpus(ctx)
			if err != nil {
				return summary, err
			}
			return c.Summary, nil
		}
	}
	count := 0
	summary, err = corpus.Generate(ctx, g.Settings, repository, subject, func(s corpus.System) error {
		count++
		progress(count, g.Fragments*len(g.Mutators)*int(g.Mutants)*g.Injections)
		w.unsaved = append(w.unsaved, store.NewSystem(plan, count, s))
		if count > 1 && time.Since(w.saved) < time.Second/4 {
			return nil
		}
		return w.save(ctx, nil)
	})
	if err != nil {
		return summary, err
	} else if count == 0 {
		return summary, errors.New("no mutator could change a fragment within the constraints; " +
			"select more fragments, or loosen the constraints")
	}
	return summary, w.save(ctx, &summary)
}

// writer stores systems in batches. It leaves the file alone until there is a system,
// so that settings which yield none can be corrected without --replace.
type writer struct {
	path    string
	plan    store.Plan
	files   store.Sources
	replace bool
	file    *store.File
	unsaved []store.System
	saved   time.Time
}

func (w *writer) open(ctx context.Context) (finished bool, err error) {
	if w.file, err = store.Create(ctx, w.path); err != nil {
		return false, err
	}
	return w.file.Begin(ctx, w.plan, w.files, w.replace)
}

func (w *writer) save(ctx context.Context, summary *corpus.Summary) error {
	if w.file == nil {
		if _, err := w.open(ctx); err != nil {
			return err
		}
	}
	batch := w.unsaved
	w.unsaved, w.saved = nil, time.Now()
	return w.file.Add(ctx, w.plan, batch, summary)
}

func (w *writer) close() {
	if w.file != nil {
		w.file.Close()
	}
}
