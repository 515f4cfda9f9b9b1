package runner

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/bddup/bddup/internal/sys/atomicfile"
)

// ownReport marks the JUnit report of a bddup that runs at the same time.
var ownReport = []byte(`<testsuite name="bddup"`)

// Reports tells the files that a run writes for people and for CI. No flag moves them all,
// and the build may read them again, so they are written and then put back.
type Reports struct {
	// Root is searched, apart from the folders that Skips names.
	Root      string
	Skips, Is func(path string) bool
}

func (r Reports) files() (paths []string) {
	_ = filepath.WalkDir(r.Root, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil: // the suite cannot write there either
		case e.IsDir() && path != r.Root && r.Skips(path):
			return filepath.SkipDir
		case e.Type().IsRegular():
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// savedReport is a report as it was before the run.
type savedReport struct {
	info fs.FileInfo
	copy string
}

// Keep copies the reports into scratch. The function
// that it returns puts them back, and removes the reports that are new.
func (r Reports) Keep(scratch string) (func() error, error) {
	before, saved := map[string]bool{}, map[string]savedReport{}
	for _, path := range r.files() {
		before[path] = true
		if !r.Is(path) {
			continue
		}
		if info, err := os.Stat(path); err == nil {
			report := savedReport{info, filepath.Join(scratch, "report-"+strconv.Itoa(len(saved)))}
			if err := atomicfile.Copy(path, report.copy); err == nil {
				saved[path] = report
			} else if !errors.Is(err, fs.ErrPermission) { // another user's, as a container leaves
				return nil, err
			}
		}
	}
	return func() (err error) {
		for _, path := range r.files() {
			if !before[path] && r.Is(path) {
				err = errors.Join(err, os.Remove(path))
			}
		}
		for path, report := range saved {
			err = errors.Join(err, report.putBack(path))
		}
		return err
	}, nil
}

// BeginsAs reports whether the start of a file matches, unless bddup wrote it.
func BeginsAs(path string, report *regexp.Regexp) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // it was only read
	start, _ := io.ReadAll(io.LimitReader(f, 512))
	return report.Match(start) && !bytes.Contains(start, ownReport)
}

func (r savedReport) putBack(path string) error {
	if now, err := os.Stat(path); err == nil && now.Size() == r.info.Size() && now.ModTime().Equal(r.info.ModTime()) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := atomicfile.Copy(r.copy, path); err != nil {
		return err
	}
	return errors.Join(os.Chmod(path, r.info.Mode()), os.Chtimes(path, r.info.ModTime(), r.info.ModTime()))
}
