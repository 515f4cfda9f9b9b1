package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
)

// Merge adds an experiment to the file, which must be empty or hold the same mutant systems.
// Where the two disagree the file's own stands, and a warning says so.
func (f *File) Merge(ctx context.Context, e *Experiment, from string) (warnings []string, err error) {
	err = f.transact(ctx, true, func(tx *transaction) {
		var started bool
		if tx.each(`SELECT count(*) > 0 FROM experiment`, []any{&started}, nil); !started {
			tx.begin(e.Plan, e.Files, false)
			tx.add(e.Plan, e.Systems, &e.Summary)
		}
		own := tx.experiment()
		if own.Digest != e.Digest {
			tx.fail(fmt.Errorf("%s has other mutant systems; merge only copies of one experiment, "+
				"or give both files to bddup bench report", from))
		}
		for _, t := range e.Tools {
			if slices.ContainsFunc(own.Tools, func(o Tool) bool { return o.Name == t.Name && o.Key != t.Key }) {
				name := fmt.Sprintf("%s@%.6s", t.Name, t.Key)
				const layout = "%s: %s has another command or version there, and is kept apart as %s"
				warnings = append(warnings, fmt.Sprintf(layout, from, t.Name, name))
				t.Name = name
			}
			tx.setTool(t)
		}
		byKeys := func(a, b RunKey) int { return cmp.Compare(a.Tool+a.System, b.Tool+b.System) }
		for _, key := range slices.SortedFunc(maps.Keys(e.Runs), byKeys) {
			if slices.ContainsFunc(e.Tools, func(t Tool) bool { return t.Key == key.Tool }) {
				tx.setRun(key, e.Runs[key])
			}
		}
		for _, pair := range slices.Sorted(maps.Keys(e.Reviews)) {
			r := e.Reviews[pair]
			if earlier, ok := own.Reviews[pair]; ok && earlier.Valid != r.Valid {
				warnings = append(warnings, from+": pair "+pair+" has the opposite review there; the first is kept")
			}
			tx.exec(`INSERT OR IGNORE INTO reviews VALUES (?, ?, ?)`, pair, r.Valid, r.Reviewer)
		}
	})
	return warnings, err
}

// LoadCopies loads files that must hold the same mutant systems.
func LoadCopies(ctx context.Context, paths []string) (parts []*Experiment, err error) {
	for _, path := range paths {
		e, err := Load(ctx, path)
		if err != nil {
			return nil, err
		}
		if parts = append(parts, e); e.Digest != parts[0].Digest {
			return nil, fmt.Errorf("%s and %s have other mutant systems; "+
				"merge only copies of one experiment, or give both to bddup bench report", paths[0], path)
		}
		e.Corpus = parts[0].Corpus // one copy of the source is enough to hold
	}
	return parts, nil
}
