package js

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bddup/bddup/internal/sys/bundled"
	"github.com/bddup/bddup/internal/sys/cache"
)

//go:embed probe/*.js probe/*.mjs probe/package.json probe/package-lock.json
//go:embed probe/cucumber probe/mutants probe/record probe/rewrite
var embedded embed.FS

// installProbe returns the probe's folder in the cache. Unless this build carries the parser
// that the lock file names, npm fetches it the first time, from the registry that the user has set.
func installProbe(ctx context.Context) (string, error) {
	sources, _ := fs.Sub(embedded, "probe") // the name is valid
	var parts []string
	err := fs.WalkDir(sources, ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			content, _ := fs.ReadFile(sources, name) // it is embedded
			parts = append(parts, name, string(content))
		}
		return err
	})
	if err != nil {
		return "", err
	}
	entry, err := cache.Entry("js-probe", cache.Key(parts...), func(draft, _ string) error {
		if err := os.CopyFS(draft, sources); err != nil {
			return err
		}
		return installParser(ctx, draft)
	})
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(entry)
}

// parser names the probe's node_modules among the libraries of a release.
const parser = "acorn"

// Bundle puts the probe's parser below dir, for a release to carry.
func Bundle(ctx context.Context, dir string) error {
	probe, err := installProbe(ctx)
	if err != nil {
		return err
	}
	return os.CopyFS(filepath.Join(dir, parser), os.DirFS(filepath.Join(probe, "node_modules")))
}

func installParser(ctx context.Context, dir string) error {
	if bundled.Has(parser) {
		return bundled.Copy(parser, filepath.Join(dir, "node_modules"))
	}
	const remedy = "bddup needs npm and its registry once, to put acorn into its own cache; or use --mode static"
	if _, err := exec.LookPath("npm"); err != nil {
		return fmt.Errorf("npm is not on PATH; %s", remedy)
	}
	cmd := exec.CommandContext(ctx, "npm", "ci", "--prefix", dir, "--ignore-scripts", "--prefer-offline",
		"--no-audit", "--no-fund", "--no-update-notifier", "--no-bin-links", "--workspaces=false")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "NODE_OPTIONS=")
	if output, err := cmd.CombinedOutput(); err != nil {
		said := bytes.TrimSpace(output[max(0, len(output)-2000):])
		return fmt.Errorf("npm cannot install the probe's parser (%w); %s\n%s", err, remedy, said)
	}
	return nil
}

// rewrittenFolder returns where the probe keeps a project's rewritten files, for this run or for later ones too.
func rewrittenFolder(probe, root, scratch string) string {
	entry, err := cache.Entry("js-rewritten", cache.Key(probe, root), func(string, string) error { return nil })
	if err != nil {
		return scratch
	}
	return entry
}
