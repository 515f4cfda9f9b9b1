package git

import (
	"context"
	"slices"

	"github.com/bddup/bddup/internal/sys/scratch"
)

var listIgnored = []string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}

// Ignored lists the files and folders below dir that git ignores and does not track.
// It lists none without git, or if dir is itself ignored.
func Ignored(dir string) []string {
	ctx := context.Background()
	names, err := List(ctx, dir, listIgnored...)
	if err != nil && !isWorkTree(ctx, dir) {
		names = ignoredWithoutRepository(ctx, dir)
	}
	if slices.Contains(names, "./") {
		return nil
	}
	return names
}

func isWorkTree(ctx context.Context, dir string) bool {
	_, err := Run(ctx, dir, "", "rev-parse", "--show-toplevel")
	return err == nil
}

// ignoredWithoutRepository lends an empty repository to a tree that has come without its own, as into a container.
func ignoredWithoutRepository(ctx context.Context, dir string) []string {
	empty, err := scratch.New()
	if err != nil {
		return nil
	}
	defer empty.Remove()
	if _, err := Run(ctx, empty.Path, "", "init", "--bare", "--template="); err != nil {
		return nil
	}
	names, _ := List(ctx, dir, append([]string{"--git-dir", empty.Path, "--work-tree", "."}, listIgnored...)...)
	return names
}
