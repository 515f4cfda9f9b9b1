package python

import (
	"cmp"
	"embed"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace/runner"
)

//go:embed probe/*.py probe/bddup_probe/*.py probe/bddup_probe/rewrite/*.py
var probeSource embed.FS

// installProbe returns the folder in bddup's cache that has this version of the probe.
func installProbe() (string, error) {
	source, err := fs.Sub(probeSource, "probe")
	if err != nil {
		return "", err
	}
	var parts []string
	err = fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := fs.ReadFile(source, name) // a folder has none
		parts = append(parts, name, string(content))
		return err
	})
	if err != nil {
		return "", err
	}
	return cache.Entry("python", cache.Key(parts...), func(draft, _ string) error { return os.CopyFS(draft, source) })
}

// probeSettings returns the variables that make Python load the probe, and tell it about the project.
func probeSettings(o runner.Config) ([]string, error) {
	probe, err := installProbe()
	code, noCache := cache.Folder("python-code")
	return []string{
		prepend("PYTHONPATH", probe), "BDDUP_PYTHONPATH=" + probe, "BDDUP_CODE_CACHE=" + code, "BDDUP_ROOT=" + o.Dir,
		"BDDUP_API=" + filePattern(o.API), "BDDUP_GLUE=" + filePattern(o.Glue),
		"BDDUP_MUTANTS=" + map[bool]string{true: "1"}[o.Mutants],
	}, cmp.Or(err, noCache)
}

// filePattern turns patterns of paths and modules into a regular expression. A name stands
// for all within it; "*" matches within a name, and "**" or "..." across names.
func filePattern(patterns []string) string {
	var alternatives []string
	for _, p := range patterns {
		p = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(p), "./"), "/..."), "/")
		if p == "." || p == "" {
			p = "**"
		}
		p = regexp.QuoteMeta(strings.ReplaceAll(p, "...", "**"))
		p = strings.NewReplacer(`\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, `[^/]*`).Replace(p)
		alternatives = append(alternatives, p+`([./].*)?`)
	}
	return strings.Join(alternatives, "|")
}

// standIn starts the program of its own name that is next on PATH.
const standIn = `#!/bin/sh
PATH=${PATH%%"${0%/*}":*}${PATH#*"${0%/*}":}
case :${PYTHONPATH-}: in
:"$BDDUP_PYTHONPATH":*) ;;
*) export PYTHONPATH="$BDDUP_PYTHONPATH${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
exec "${0##*/}" "$@"
`

// standIns keeps the probe in a script that says, for instance, "PYTHONPATH=src behave".
// It returns the variable that puts them on PATH, or nothing if they cannot be had.
func standIns(scratch string) []string {
	folder := filepath.Join(scratch, "python")
	if runtime.GOOS == "windows" || os.MkdirAll(folder, 0o700) != nil {
		return nil
	}
	for _, name := range []string{"python", "python3", "behave", "pytest", "coverage", "poetry", "uv"} {
		if _, err := exec.LookPath(name); err != nil {
			continue
		}
		if os.WriteFile(filepath.Join(folder, name), []byte(standIn), 0o700) != nil { //nolint:gosec // it is a program
			return nil
		}
	}
	return []string{prepend("PATH", folder)}
}
