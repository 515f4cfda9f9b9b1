// Package prune removes redundant scenarios from feature files. It never removes a keeper,
// and changes either all files or none. If it is killed between two, each is whole.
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

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// Plan is what pruning would do.
type Plan struct {
	Removed []pat.Place
	// Left are the redundant scenarios that stay, with the reasons.
	Left []pat.Note
	// Unbound is the code that goes, since it only binds what goes.
	Unbound   []runner.Binding
	edits     []edit
	originals *Originals
	// keepers has the keeper of each finding's redundant scenario.
	keepers map[pat.Place]pat.Place
	runners runner.Set
	// relied has the content of each file that is edited or holds a keeper.
	relied map[string][]byte
}

// edit is a file before and after. If nothing is left of it, after is nil.
type edit struct {
	file          string
	before, after []byte
}

// New plans the removal of the gating findings.
func New(originals *Originals, findings []pat.Finding, runners runner.Set) (*Plan, error) {
	p := &Plan{originals: originals, runners: runners, relied: map[string][]byte{}}
	p.keepers = map[pat.Place]pat.Place{}
	for _, f := range findings {
		switch {
		case !f.Gates:
		case f.Suspect != "":
			p.Left = append(p.Left, pat.Note{Place: f.Redundant, Reason: "it may need mending: " + f.Suspect})
		case !originals.CanEdit(f.Redundant.File):
			p.Left = append(p.Left, pat.Note{Place: f.Redundant, Reason: "it is in no feature file of the project's"})
		default:
			p.Removed, p.keepers[f.Redundant] = append(p.Removed, f.Redundant), f.Keep
			if err := p.relyOn(f.Keep.File); err != nil {
				return nil, err
			}
		}
	}
	return p, p.planEdits()
}

// Without plans the removal of scenarios, whose files it must be able to edit.
func Without(originals *Originals, scenarios []pat.Place, runners runner.Set) (*Plan, error) {
	p := &Plan{Removed: scenarios, originals: originals, runners: runners, relied: map[string][]byte{}}
	return p, p.planEdits()
}

func (p *Plan) relyOn(file string) (err error) {
	if _, read := p.relied[file]; !read && p.originals.has(file) {
		p.relied[file], err = p.originals.read(file)
	}
	return err
}

// planEdits works out the files without what is to be removed.
func (p *Plan) planEdits() error {
	p.edits = nil
	if err := p.unbind(p.originals.project); err != nil {
		return err
	}
	lines := map[string][]int{}
	for _, place := range p.Removed {
		lines[place.File] = append(lines[place.File], place.Line)
	}
	for _, file := range slices.Sorted(maps.Keys(lines)) {
		if err := p.relyOn(file); err != nil {
			return err
		}
		after, err := p.originals.project.Remove(file, p.relied[file], lines[file])
		if err != nil {
			return err
		}
		p.edits = append(p.edits, edit{realPath(p.originals.dir, file, after == nil), p.relied[file], after})
	}
	return nil
}

// Emptied lists the files of which the plan leaves nothing.
func (p *Plan) Emptied() (files []string) {
	for _, e := range p.edits {
		if e.after == nil {
			files = append(files, e.file)
		}
	}
	return files
}

// Write is Apply, once it has found that it can replace each file and, with verify, that the trial passes.
func (p *Plan) Write(dir string, verify bool, trial func() error) error {
	for _, e := range p.edits {
		if e.after == nil && tree.Writable(filepath.Dir(filepath.Join(dir, e.file))) {
			continue // deleting needs no room
		}
		if err := atomicfile.Check(filepath.Join(dir, e.file)); err != nil {
			return fmt.Errorf("nothing was written: %w", err)
		}
	}
	if verify {
		if err := trial(); err != nil {
			return fmt.Errorf("nothing was written: %w", err)
		}
	}
	return p.Apply(dir)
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
	for _, file := range slices.Sorted(maps.Keys(p.relied)) {
		now, err := os.ReadFile(filepath.Join(dir, file))
		if filepath.IsLocal(file) && (err != nil || !bytes.Equal(now, p.relied[file])) {
			return changed(file)
		}
	}
	// A build makes these again if pruning is undone.
	for _, file := range p.StaleCopies(dir) {
		if err := os.Remove(filepath.Join(dir, file)); err != nil {
			return fmt.Errorf("nothing was pruned, since a build's copy would go on running: %w; clean the build", err)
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
			return fmt.Errorf("writing failed, and was undone: %w", err)
		}
	}
	return nil
}
