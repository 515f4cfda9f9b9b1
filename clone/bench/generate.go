// Package bench is the mutation/injection benchmark for code clone detectors: it stores mutant
// systems, runs tools on them, and scores what they report about the injected clone.
//
// It says nothing of the clones that a tool reports elsewhere in the subject.
package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/internal/sys/tree"
)

// Progress is told how much of a stage is done, by one goroutine at a time.
type Progress func(done, total int)

// maxSources bounds the source of a subject or a repository, which is held in memory.
const maxSources = 1 << 30

// sourceFiles lists the files of each language below a folder, by their relative paths.
func sourceFiles(dir string) (map[string][]string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; give a folder of source files", dir)
	}
	paths, err := syntax.List([]string{dir})
	if err != nil {
		return nil, err
	}
	files := map[string][]string{}
	for _, path := range paths {
		language, _ := syntax.OfFile(path)
		files[string(language)] = append(files[string(language)], tree.Relative(dir, path))
	}
	return files, nil
}

// Language returns the language that most files below a folder have.
func Language(dir string) (string, error) {
	files, err := sourceFiles(dir)
	if err != nil {
		return "", err
	} else if len(files) == 0 {
		return "", fmt.Errorf("%s has no C, C#, Go or Java file; give a folder of source files", dir)
	}
	byCount := func(a, b string) int { return len(files[a]) - len(files[b]) }
	return slices.MaxFunc(slices.Sorted(maps.Keys(files)), byCount), nil
}

func readSources(dir, language string) (store.Sources, error) {
	files, err := sourceFiles(dir)
	if err != nil {
		return nil, err
	} else if len(files[language]) == 0 {
		return nil, fmt.Errorf("%s has no %s file; give another folder or --language", dir, language)
	}
	var size int64
	for _, path := range files[language] {
		if info, err := os.Stat(filepath.Join(dir, path)); err == nil {
			size += info.Size()
		}
		if size > maxSources {
			return nil, fmt.Errorf("%s has over %d MiB of source; give a part of it", dir, maxSources>>20)
		} else if !store.Portable(path) {
			return nil, fmt.Errorf("%q in %s has a name that other systems cannot use; rename it", path, dir)
		}
	}
	sources := store.Sources{}
	for _, path := range files[language] {
		if sources[path], err = os.ReadFile(filepath.Join(dir, path)); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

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
	files, err := readSources(g.Subject, g.Language)
	if err != nil {
		return summary, err
	}
	plan := store.Plan{Settings: g.Settings, Subject: files.Digest()}
	if !g.InPlace {
		repository, err := readSources(g.Repository, g.Language)
		if err != nil {
			return summary, err
		}
		plan.Repository = repository.Digest()
	}
	w := &writer{path: path, plan: plan, files: files, replace: g.Replace, saved: time.Now()}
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
	summary, err = corpus.Generate(ctx, g.Settings, g.Repository, g.Subject, func(s corpus.System) error {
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
