package record

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/bddup/bddup/internal/lock"
	"github.com/bddup/bddup/internal/scratch"
	"github.com/bddup/bddup/internal/term"
	"github.com/bddup/bddup/internal/tree"
	"github.com/bddup/bddup/trace"
)

// Builder is a Runner whose build writes into the project, so that two runs there must take turns.
type Builder interface {
	// BuildFolder returns the folder below which the test command may write, or "" if there
	// is none. Portable says that the command would work as well in a copy of the sources.
	BuildFolder(o Options) (dir string, portable bool)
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
	if err != nil {
		s.close()
		return nil, err
	}
	s.files = newLocator(s.Dir)
	return s, nil
}

func (s *session) close() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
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
