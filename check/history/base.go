package history

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bddup/bddup/internal/sys/git"
	"github.com/bddup/bddup/internal/sys/tree"
)

var (
	// noCommit is what forges give as the commit before the first push.
	noCommit     = regexp.MustCompile(`^(0{40}|0{64})$`)
	parentOfHead = regexp.MustCompile(`^(HEAD|@)[~^]1?$`)
)

// mergeBase returns "" if nothing came before, as on a first commit.
func mergeBase(ctx context.Context, dir, revision string) (string, error) {
	shallow, err := git.Run(ctx, dir, "", "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", fmt.Errorf("--since needs git and a git repository: %w", err)
	}
	base, err := git.Run(ctx, dir, "", "merge-base", "--end-of-options", revision, "HEAD")
	switch {
	case err == nil:
		return strings.TrimSpace(base), nil
	case noCommit.MatchString(revision) || !hasCommit(ctx, dir, "HEAD"):
		return "", ctx.Err()
	case strings.TrimSpace(shallow) == "true":
		return "", fmt.Errorf("--since %s: this clone is shallow and lacks the merge base; "+
			"run git fetch --unshallow, or check out with fetch-depth: 0", revision)
	case parentOfHead.MatchString(revision):
		return "", ctx.Err()
	}
	return "", fmt.Errorf("--since %s: it has no merge base with HEAD (%w); check the name, and fetch the branch",
		revision, err)
}

func hasCommit(ctx context.Context, dir, name string) bool {
	_, err := git.Run(ctx, dir, "", "cat-file", "-e", name+"^{commit}")
	return err == nil
}

// The modes of git's entries.
const (
	absentMode    = "000000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

// An entry is a file or a submodule of an old commit.
type entry struct {
	mode, object string
	repository   string
	path         string // where it would be in the work tree
}

// A past lists what repositories held at the base.
type past struct {
	top, base string // the project's own repository, and its commit
	entries   map[string][]entry
}

func (p *past) of(ctx context.Context, repository string) ([]entry, error) {
	if known, ok := p.entries[repository]; ok {
		return known, nil
	}
	commit, err := p.commitOf(ctx, repository)
	if p.entries[repository] = nil; commit == "" || err != nil {
		return nil, err
	}
	listing, err := git.Run(ctx, repository, "", "ls-tree", "-r", "-z", "--full-tree", commit)
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if f := strings.Fields(about); len(f) == 3 && f[0] != linkMode {
			e := entry{f[0], f[2], repository, filepath.Join(repository, name)}
			p.entries[repository] = append(p.entries[repository], e)
		}
	}
	return p.entries[repository], err
}

// commitOf returns the commit that a repository was at, or "" if it has been added since.
func (p *past) commitOf(ctx context.Context, repository string) (string, error) {
	if repository == p.top {
		return p.base, nil
	}
	outer := tree.Repository(filepath.Dir(repository))
	if outer == "" || !isSubmodule(ctx, outer, repository) {
		if hasCommit(ctx, repository, "HEAD") { // the change cannot have moved it
			return "HEAD", nil
		}
		return "", nil
	}
	entries, err := p.of(ctx, outer)
	for _, e := range entries {
		if e.mode != submoduleMode || e.path != repository && tree.HasAny(e.path, ".git") {
			continue
		}
		if hasCommit(ctx, repository, e.object) { // under this name, or one that is gone
			return e.object, nil
		}
		if e.path == repository {
			return "", fmt.Errorf("the submodule %s lacks its earlier commit %.12s; "+
				"run git fetch --unshallow in it, or git fetch origin %[2]s", repository, e.object)
		}
	}
	return "", err
}

func isSubmodule(ctx context.Context, outer, repository string) bool {
	out, _ := git.Run(ctx, outer, "", "--literal-pathspecs", "ls-files", "--stage", "--", repository)
	return strings.HasPrefix(out, submoduleMode)
}
