package sources

import (
	"context"
	"os"
	"path/filepath"

	"github.com/bddup/bddup/internal/sys/git"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
)

// sealPrivate keys the digests of the files into which a job may have written a secret: data
// that is not as it was committed, and such code if it holds the value of a variable. The
// others stay plain, so that a job without the key can tell whether they have changed.
func (p Project) sealPrivate(ctx context.Context, s *trace.Sources, key *seal.Key) {
	public, masker := committed(ctx, p.Dir, s.Roots), seal.Masker()
	holdsValue := func(file string) bool {
		content, err := os.ReadFile(filepath.Join(p.Dir, file))
		return err != nil || masker.Replace(string(content)) != string(content)
	}
	for file, sum := range s.Files {
		if !public[file] && !IsFeature(file) && (!p.Runners.IsCode(file) || holdsValue(file)) {
			s.Files[file], s.Keyed[file] = key.Seal(sum), true
		}
	}
}

// committed returns the files that git tracks and that have not changed since the last commit.
func committed(ctx context.Context, dir string, roots []string) map[string]bool {
	files := map[string]bool{}
	for _, root := range roots {
		folder := filepath.Join(dir, root)
		edited, err := git.List(ctx, folder, "diff", "-z", "--name-only", "--relative", "HEAD", "--")
		if err != nil {
			continue
		}
		for _, name := range gitFiles(ctx, folder, "--cached") {
			files[tree.Relative(dir, filepath.Join(folder, name))] = true
		}
		for _, name := range edited {
			delete(files, tree.Relative(dir, filepath.Join(folder, name)))
		}
	}
	return files
}
