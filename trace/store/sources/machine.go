package sources

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
)

// This file digests what differs between any two machines, and so counts only for traces that stay on one.

// ofTerminal matches the variables that differ from one shell or window to the next.
var ofTerminal = regexp.MustCompile(`^(_|(OLD)?PWD|SHLVL|COLUMNS|LINES|WINDOWID|STY|GPG_TTY|WT_SESSION|` +
	`(TERM|ITERM|TMUX|SSH|VSCODE|XDG_SESSION|DBUS_SESSION)(_\w+)?)=`)

// Environment digests the variables, the build tools on PATH, and the installed packages.
func (p Project) Environment() string {
	parts := slices.Sorted(slices.Values(slices.DeleteFunc(os.Environ(), ofTerminal.MatchString)))
	files := slices.Concat(p.installed(p.Dir), p.installed(p.Runners.BuildRoot(p.Dir)))
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		files = slices.Concat(files, p.tools(dir), p.installed(filepath.Dir(dir)))
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			parts = append(parts, stamp(info))
		}
	}
	return cache.Key(parts...)
}

func (p Project) tools(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // it need not exist
	for _, e := range entries {
		isTool := func(r *runner.Runner) bool { return r.Tools != nil && r.Tools.MatchString(e.Name()) }
		if slices.ContainsFunc(p.Runners, isTool) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}

func (p Project) installed(dir string) (paths []string) {
	for _, r := range p.Runners {
		for _, pattern := range r.Installed {
			names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are sound
			for _, name := range names {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

func stamp(info fs.FileInfo) string {
	return fmt.Sprint(info.Name(), info.Size(), info.ModTime().UnixNano())
}

// maxRead is the size above which a file that is no source is known by its date.
const maxRead = 1 << 20

// Others digests the files below the roots that are no sources, such as untracked data or settings.
// It leaves out prose, what builds and installers write, and the given files.
func (p Project) Others(s trace.Sources, except []fs.FileInfo) string {
	var parts []string
	for _, root := range s.Roots {
		for path := range tree.Files(filepath.Join(p.Dir, root), p.isMade) {
			file := tree.Relative(p.Dir, path)
			if _, isSource := s.Files[file]; isSource || prose.MatchString(file) || IsFeature(file) {
				continue
			}
			switch info, err := os.Stat(path); {
			case err != nil || slices.ContainsFunc(except, func(e fs.FileInfo) bool { return os.SameFile(e, info) }):
			case info.Size() > maxRead:
				parts = append(parts, file, stamp(info))
			default:
				parts = append(parts, file, tree.Sum(path))
			}
		}
	}
	return cache.Key(parts...)
}
