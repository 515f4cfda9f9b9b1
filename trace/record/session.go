package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/sys/lock"
	child "github.com/bddup/bddup/internal/sys/process"
	"github.com/bddup/bddup/internal/sys/putback"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/store/sources"
)

func newSession(ctx context.Context, o Options) (*session, error) {
	r, suite, err := o.Runners.Detect(o.Config)
	if err != nil {
		return nil, err
	}
	if !r.Sees.Has(runner.Steps | o.Needs) {
		return nil, fmt.Errorf("the probe for %s does not see what this mode compares; choose another --mode", r.Name)
	}
	dir, err := scratch.NewPlain()
	if err != nil {
		return nil, err
	}
	s := &session{
		Options: o, runner: r, suite: suite, scratch: dir.Path, cleanups: []func(){dir.Remove},
		focusPassed: map[identity]bool{},
	}
	s.clear()
	if err = dir.Room(); err != nil {
		err = scratch.NoRoom(err)
	} else if r.BuildFolder != nil {
		err = s.takeTurn(ctx)
	}
	if r.Reports != nil && err == nil {
		err = s.keepReports()
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.files, s.redactor = newLocator(s.Dir, r), newRedactor(s.Dir)
	s.reducer = newReducer(s.redactor, func() vocabulary {
		project := sources.Project{Dir: s.Dir, Runners: s.Runners}
		return readVocabulary(context.WithoutCancel(ctx), project, s.launch.Roots) // an interrupted run has traces too
	})
	return s, nil
}

func (s *session) close() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// keepReports has the user's reports put back when the session ends.
func (s *session) keepReports() error {
	journal, err := putback.Of(s.scratch)
	if err != nil {
		return err
	}
	child.RecoverIfKilled(journal)
	reports := s.runner.Reports(s.Config)
	reports.Named = append(reports.Named, putback.MentionedBy(s.Dir, s.Command)...)
	restore, err := journal.Start(reports)
	if err != nil {
		return err
	}
	s.cleanups = append(s.cleanups, func() {
		if err := restore(); err != nil {
			s.Say("cannot put the suite's reports back as they were: " + err.Error() + "; run the suite to renew them")
		}
	})
	return nil
}

// takeTurn gives the build a folder that it can write to, and in which no other run builds.
func (s *session) takeTurn(ctx context.Context) error {
	root, portable := s.runner.BuildFolder(s.Config)
	if root == "" {
		return nil
	}
	if portable && !tree.Writable(root) {
		s.Say(root + " is read-only, so the suite is built in a copy")
		return s.moveTo(s.Runners.BuildRoot(root))
	}
	waiting := func() { s.Say("waiting for another run of bddup that writes to this project") }
	release, err := lock.Wait(ctx, root, waiting)
	if err != nil {
		return fmt.Errorf("%w before any scenario ran", cause(ctx))
	}
	s.cleanups = append(s.cleanups, release)
	return nil
}

// moveTo makes the session run in a copy of root. Traces name files from the project's folder, so they do not show it.
func (s *session) moveTo(root string) error {
	top, err := filepath.EvalSymlinks(s.scratch)
	copied := filepath.Join(top, "project", filepath.Base(root))
	if err == nil {
		err = tree.Copy(root, copied, s.Runners.IsCopy)
	}
	if errors.Is(err, syscall.ENOSPC) {
		return scratch.NoRoom(err)
	} else if err != nil {
		return fmt.Errorf("cannot copy the read-only project: %w", err)
	}
	if repository := tree.Repository(root); repository != "" {
		_ = os.Symlink(filepath.Join(repository, ".git"), filepath.Join(copied, ".git")) // few builds ask git
	}
	rebase := func(path, from, to string) string { return filepath.Join(to, tree.Relative(from, path)) }
	s.Original, s.Dir = cmp.Or(s.Original, s.Dir), rebase(s.Dir, root, copied)
	if built := s.Built; built != nil {
		s.Built = func(roots []string) {
			var originals []string
			for _, r := range roots {
				originals = append(originals, rebase(r, copied, root))
			}
			built(originals)
		}
	}
	return nil
}

// Say tells the user of something at once.
func (o *Options) Say(text string) {
	if o.Output != nil {
		_, _ = fmt.Fprintln(o.Output, "bddup:", term.Clean(text))
	}
}

// MoveToCopy copies the root of the build into work, and has the options run the suite there.
func (o *Options) MoveToCopy(work string) (copied string, err error) {
	root := o.Runners.BuildRoot(o.Dir)
	if work, err = filepath.EvalSymlinks(work); err == nil {
		copied, err = tree.Mirror(root, work, o.Runners.IsCopy)
	}
	o.Original = cmp.Or(o.Original, o.Dir)
	o.Dir, o.Command = tree.Rebase(o.Dir, root, copied), slices.Clone(o.Command)
	for i, word := range o.Command {
		o.Command[i] = tree.Rebase(word, root, copied)
	}
	return copied, err
}
