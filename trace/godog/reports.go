package godog

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bddup/bddup/internal/sys/putback"
	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/runner"
)

// A suite, or the script around it, writes reports under names that no flag shows, so they are
// known by how they begin.
var (
	reportEndings = []string{"", ".out", ".txt", ".cov", ".cover", ".coverprofile", ".profile", ".tmp", ".xml", ".json",
		".jsonl", ".ndjson", ".log", ".html"}
	reportStart = regexp.MustCompile(strings.Join([]string{
		`\Amode: (set|count|atomic)\s`,                                          // a cover profile
		`\A(<\?xml[^>]*>)?\s*(<!DOCTYPE[^>]*>\s*)?<(testsuites?|coverage)[\s>]`, // JUnit and Cobertura
		`<title>[^<]*Go Coverage Report`,                                        // go tool cover
		`\A\[\s*\{\s*"uri":`,                                                    // Cucumber's JSON
		`\A\{"event":"TestRunStarted"`,                                          // godog's events
		`\A\{"Time":"[^"]+","Action":`,                                          // go test -json
	}, "|"))
	// noReports are the folders of inputs, and the caches that CI jobs keep within the project.
	noReports = regexp.MustCompile(`(^|/)(\.git|vendor|node_modules|testdata|fixtures|\.cache|go-build|[^/]*@v[^/]*)$`)
	// installs matches the lines of go's dry run that put a program in its place.
	installs = regexp.MustCompile(`(?m)^(?:mv|cp) \S+ ([^$].*)$`)
)

func reports(o runner.Config) putback.Reports {
	r := putback.Reports{Root: o.Dir, Skip: noReports, Endings: reportEndings, Start: reportStart}
	_ = filepath.WalkDir(o.Dir, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil: // the build will report it if it matters
		case e.IsDir() && path != o.Dir && noReports.MatchString(e.Name()):
			return filepath.SkipDir
		case e.Type().IsRegular() && filepath.Ext(path) == ".go":
			if source, _ := os.ReadFile(path); bytes.Contains(source, []byte("github.com/cucumber/godog")) {
				r.Named = append(r.Named, putback.Mentioned(filepath.Dir(path), string(source))...)
			}
		}
		return nil
	})
	return r
}

// keepPrograms has the programs that a go command will write put back, since they get probes.
// Only go knows their names, so it is asked in a dry run.
func keepPrograms(ctx context.Context, command runner.Command, scratch string) {
	cmd := exec.CommandContext(ctx, command.Args[0], withFlags(command.Args, "-n")[1:]...)
	cmd.Dir, cmd.Env = command.Dir, append(os.Environ(), command.Env...)
	script, _ := cmd.CombinedOutput() // the real run will report what is wrong
	dir := forGoTest(build.Request{Dir: command.Dir}, command.Args[1:]).Dir
	for _, m := range installs.FindAllStringSubmatch(string(script), -1) {
		keep(dir, m[1], scratch)
	}
}

// keep has a file put back when the run ends. A confined run cannot note that, and needs no note.
func keep(dir, path, scratch string) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if journal, err := putback.Of(scratch); err == nil {
		_ = journal.Keep(path)
	}
}
