package record

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/sys/lock"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
)

// Builder is a Runner whose build writes into the project, so that two runs there must take turns.
type Builder interface {
	// BuildFolder returns the folder below which the test command may write, or "" if there
	// is none. Portable says that the command would work as well in a copy of the sources.
	BuildFolder(o Options) (dir string, portable bool)
}

// OutputKeeper is a Runner whose suite writes reports into the project.
type OutputKeeper interface {
	// KeepOutputs notes them in scratch, and returns the function that puts them back as they were.
	KeepOutputs(o Options, scratch string) (restore func() error, err error)
}

func newSession(ctx context.Context, runner Runner, o Options) (*session, error) {
	dir, err := scratch.NewPlain()
	if err != nil {
		return nil, err
	}
	s := &session{
		Options: o, runner: runner, scratch: dir.Path, cleanups: []func(){dir.Remove},
		set: &trace.Set{Runner: runner.Name()}, origins: map[identity]origin{}, known: map[identity]int{},
	}
	if err = dir.Room(); err != nil {
		err = scratch.NoRoom(err)
	} else if builder, ok := runner.(Builder); ok {
		err = s.settle(ctx, builder)
	}
	if keeper, ok := runner.(OutputKeeper); ok && err == nil {
		err = s.protect(keeper)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.files, s.redactor = newLocator(s.Dir), newRedactor(s.Dir)
	s.reducer = newReducer(s.redactor)
	return s, nil
}

func (s *session) close() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// protect has the user's reports put back when the session ends.
func (s *session) protect(keeper OutputKeeper) error {
	restore, err := keeper.KeepOutputs(s.Options, s.scratch)
	if err != nil {
		return scratch.NoRoom(err)
	}
	s.cleanups = append(s.cleanups, func() {
		if err := restore(); err != nil {
			s.say("cannot put the suite's reports back as they were: " + err.Error() + "; run the suite to renew them")
		}
	})
	return nil
}

// settle gives the build a folder that it can write to, and in which no other run builds.
func (s *session) settle(ctx context.Context, builder Builder) error {
	root, portable := builder.BuildFolder(s.Options)
	if root == "" {
		return nil
	}
	if portable && !tree.Writable(root) {
		s.say(root + " is read-only, so the suite is built in a copy")
		return s.moveTo(tree.BuildRoot(root))
	}
	release, err := lock.Wait(ctx, root, func() { s.say("waiting for another run of bddup that writes to this project") })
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
		err = tree.Copy(root, copied)
	}
	if errors.Is(err, syscall.ENOSPC) {
		return scratch.NoRoom(err)
	} else if err != nil {
		return fmt.Errorf("cannot copy the read-only project: %w", err)
	}
	if repository := tree.Repository(root); repository != "" {
		_ = os.Symlink(filepath.Join(repository, ".git"), filepath.Join(copied, ".git")) // few builds ask git
	}
	rebase := func(path, from, to string) string {
		rel, _ := filepath.Rel(from, path) // both are absolute
		return filepath.Join(to, rel)
	}
	s.Dir = rebase(s.Dir, root, copied)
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

func (s *session) say(text string) {
	if s.Output != nil {
		_, _ = fmt.Fprintln(s.Output, "bddup:", term.Clean(text))
	}
}
