package godog

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/internal/atomicfile"
	"github.com/bddup/bddup/internal/record"
	"github.com/bddup/bddup/internal/scratch"
)

// A suite, or the script around it, writes reports under names that no flag shows, and may
// read them again. So they are written, and put back afterwards. They are known by how they begin.
var (
	reportEndings = []string{"", ".out", ".txt", ".cov", ".cover", ".coverprofile", ".profile", ".tmp", ".xml", ".json",
		".jsonl", ".ndjson", ".log"}
	reportStart = regexp.MustCompile(strings.Join([]string{
		`\Amode: (set|count|atomic)\s`,                                          // a cover profile
		`\A(<\?xml[^>]*>)?\s*(<!DOCTYPE[^>]*>\s*)?<(testsuites?|coverage)[\s>]`, // JUnit and Cobertura
		`\A\[\s*\{\s*"uri":`,                                                    // Cucumber's JSON
		`\A\{"event":"TestRunStarted"`,                                          // godog's events
		`\A\{"Time":"[^"]+","Action":`,                                          // go test -json
	}, "|"))
	// ownReport marks the JUnit report of a bddup that runs at the same time.
	ownReport = []byte(`<testsuite name="bddup"`)
	// foreignFolders hold inputs, and no reports of a run.
	foreignFolders = []string{".git", "vendor", "node_modules", "testdata", "fixtures"}
)

// savedReport is a report as it was before the run.
type savedReport struct {
	info fs.FileInfo
	copy string
}

// KeepOutputs implements record.OutputKeeper.
func (*runner) KeepOutputs(o record.Options, work string) (restore func() error, err error) {
	before, saved := map[string]bool{}, map[string]savedReport{}
	for _, path := range reportCandidates(o.Dir) {
		before[path] = true
		if info, err := os.Stat(path); err == nil && isReport(path) {
			saved[path] = savedReport{info, filepath.Join(work, "report-"+strconv.Itoa(len(saved)))}
			if err := copyFile(path, saved[path].copy); err != nil {
				return nil, err
			}
		}
	}
	return func() (err error) {
		for _, path := range reportCandidates(o.Dir) {
			if !before[path] && isReport(path) {
				err = errors.Join(err, os.Remove(path))
			}
		}
		for path, report := range saved {
			err = errors.Join(err, report.putBack(path))
		}
		return err
	}, nil
}

func (r savedReport) putBack(path string) error {
	if now, err := os.Stat(path); err == nil && now.Size() == r.info.Size() && now.ModTime().Equal(r.info.ModTime()) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := copyFile(r.copy, path); err != nil {
		return err
	}
	return errors.Join(os.Chmod(path, r.info.Mode()), os.Chtimes(path, r.info.ModTime(), r.info.ModTime()))
}

func reportCandidates(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil: // the suite cannot write there either
		case e.IsDir() && path != dir && (slices.Contains(foreignFolders, e.Name()) || isCache(path)):
			return filepath.SkipDir
		case e.Type().IsRegular() && slices.Contains(reportEndings, filepath.Ext(path)):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// isCache knows the temporary folders and caches that CI jobs keep within the project.
func isCache(dir string) bool {
	name := filepath.Base(dir)
	return name == ".cache" || name == "go-build" || strings.Contains(name, "@v") || scratch.Is(name)
}

func isReport(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // it was only read
	start, _ := io.ReadAll(io.LimitReader(f, 512))
	return reportStart.Match(start) && !bytes.Contains(start, ownReport)
}

func copyFile(from, to string) error {
	f, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // it was only read
	return atomicfile.Write(to, func(w io.Writer) error {
		_, err := io.Copy(w, f)
		return err
	})
}
