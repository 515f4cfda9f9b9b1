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

// Environment digests the variables, and the build tools on PATH.
func (p Project) Environment() string {
	parts := slices.Sorted(slices.Values(slices.DeleteFunc(os.Environ(), ofTerminal.MatchString)))
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // it need not exist
		for _, e := range entries {
			isTool := func(r *runner.Runner) bool { return r.Tools != nil && r.Tools.MatchString(e.Name()) }
			if !slices.ContainsFunc(p.Runners, isTool) {
				continue
			}
			if info, err := os.Stat(filepath.Join(dir, e.Name())); err == nil {
				parts = append(parts, stamp(info))
			}
		}
	}
	return cache.Key(parts...)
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
