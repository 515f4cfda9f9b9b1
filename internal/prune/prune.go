// Package prune removes redundant scenarios from feature files. It never
// removes a keeper, and changes either all files or none.
package prune

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/atomicfile"
	"github.com/bddup/bddup/pat"
)

// Plan is what pruning would do.
type Plan struct {
	Removed []pat.Place
	// Left are the redundant scenarios that stay, with the reasons.
	Left  []pat.Note
	edits []edit
}

// edit is a file before and after. If nothing is left of it, after is nil.
type edit struct {
	file          string
	before, after []byte
}

// New plans the removal of the gating findings from the project in dir.
func New(dir string, findings []pat.Finding) (*Plan, error) {
	p := &Plan{}
	lines := map[string][]int{}
	for _, f := range findings {
		switch _, err := os.Stat(filepath.Join(dir, f.Redundant.File)); {
		case !f.Gates:
		case len(f.MissingTags) > 0:
			p.Left = append(p.Left, pat.Note{Place: f.Redundant, Reason: fmt.Sprintf(
				"its keeper %s lacks %s, so a run by tags would shrink", f.Keep, strings.Join(f.MissingTags, " "))})
		case err != nil || !filepath.IsLocal(f.Redundant.File):
			p.Left = append(p.Left, pat.Note{Place: f.Redundant, Reason: "it is in no feature file of the project's"})
		default:
			p.Removed, lines[f.Redundant.File] = append(p.Removed, f.Redundant), append(lines[f.Redundant.File], f.Redundant.Line)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(lines)) {
		before, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			return nil, err
		}
		after, err := gherkin.Remove(file, before, lines[file])
		if err != nil {
			return nil, err
		}
		p.edits = append(p.edits, edit{file, before, after})
	}
	return p, nil
}

// Diff writes the plan as a patch whose paths start with prefix.
func (p *Plan) Diff(w io.Writer, prefix string) error {
	name := func(side, file string) string {
		file = path.Join(side, prefix, file)
		if strings.ContainsAny(file, "\"\\\t\n") {
			return strconv.Quote(file)
		}
		return file + map[bool]string{true: "\t"}[strings.Contains(file, " ")]
	}
	for _, e := range p.edits {
		to := name("b", e.file)
		if e.after == nil {
			to = "/dev/null"
		}
		_, patch, _ := bytes.Cut(diff.Diff(name("a", e.file), e.before, to, e.after), []byte("\n"))
		if _, err := w.Write(patch); err != nil {
			return err
		}
	}
	return nil
}

// Apply carries the plan out in dir. If that fails midway, it puts back what it had changed.
func (p *Plan) Apply(dir string) error {
	for _, e := range p.edits {
		if now, err := os.ReadFile(filepath.Join(dir, e.file)); err != nil || !bytes.Equal(now, e.before) {
			return fmt.Errorf("%s has changed since it was compared, so nothing was written; run bddup again", e.file)
		}
	}
	// The new files are shorter, so there is room to restore the old ones. Deletions come last.
	edits := slices.Clone(p.edits)
	slices.SortStableFunc(edits, func(a, b edit) int { return min(1, len(b.after)) - min(1, len(a.after)) })
	for i, e := range edits {
		var err error
		if e.after == nil {
			err = os.Remove(filepath.Join(dir, e.file))
		} else {
			err = atomicfile.WriteBytes(filepath.Join(dir, e.file), e.after)
		}
		if err != nil {
			for _, done := range edits[:i] {
				err = errors.Join(err, atomicfile.WriteBytes(filepath.Join(dir, done.file), done.before))
			}
			return fmt.Errorf("pruning failed, and was undone: %w", err)
		}
	}
	return nil
}
