// Package baseline stores the findings that a team has accepted. An entry names
// no file or line, so it outlives moves and renames.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/input"
	"github.com/bddup/bddup/pat"
)

// Name is the file's name in a project.
const Name = ".bddup-baseline.json"

var format = input.Format{
	Name: "baseline", Version: 1, MaxBytes: 256 << 20,
	Remedy: "restore it, or delete it and run bddup baseline",
}

// File is a baseline.
type File struct {
	Version  int     `json:"version"`
	Mode     string  `json:"mode"`
	Findings []Entry `json:"findings"`

	fingerprints, titles map[string]bool
}

// Entry is an accepted finding. It is matched by its fingerprint; the titles
// tell people what it is, and tell a later copy from the accepted ones.
type Entry struct {
	Fingerprint string `json:"fingerprint"`
	Redundant   string `json:"redundant"`
	Keep        string `json:"keep"`
}

// Check implements input.Document.
func (f *File) Check() error {
	if f.Mode == "" || f.Findings == nil {
		return errors.New("it has no mode or no list of findings")
	}
	if i := slices.IndexFunc(f.Findings, func(e Entry) bool { return e.Fingerprint == "" }); i >= 0 {
		return fmt.Errorf("finding %d has no fingerprint", i+1)
	}
	return nil
}

// Read loads a baseline.
func Read(path string) (*File, error) {
	f := &File{fingerprints: map[string]bool{}, titles: map[string]bool{}}
	if err := format.Read(path, f); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the baseline: %w; make one with bddup baseline", err)
	} else if err != nil {
		return nil, err
	}
	for _, e := range f.Findings {
		f.fingerprints[e.Fingerprint], f.titles[e.Redundant], f.titles[e.Keep] = true, true, true
	}
	return f, nil
}

// Replaceable returns an error if path holds anything but a baseline that this
// bddup reads. What a team has accepted cannot be worked out again.
func Replaceable(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	_, err := Read(path)
	return err
}

// Write stores findings, one to a line so that changes merge well. The path must be Replaceable.
func Write(path, mode string, findings []pat.Finding) error {
	if err := Replaceable(path); err != nil {
		return err
	}
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		entries[i] = Entry{f.Fingerprint, f.Redundant.Name, f.Keep.Name}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Fingerprint, b.Fingerprint) })
	content := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"mode\": %q,\n  \"findings\": [", format.Version, mode)
	for i, e := range entries {
		line, err := json.Marshal(e)
		if err != nil {
			return err
		}
		content = fmt.Appendf(content, "%s\n    %s", ","[:min(i, 1)], line)
	}
	return atomicfile.WriteBytes(path, append(content, "\n  ]\n}\n"...))
}

// Match returns the fingerprints of the findings that the baseline accepts, and the
// entries that match none. An entry holds while its scenario is redundant, even if
// another of its duplicates has become the keeper.
func (f *File) Match(r *pat.Result) (accepted map[string]bool, stale []Entry) {
	accepted = map[string]bool{}
	rest := map[string][]pat.Finding{}
	for _, finding := range r.Findings {
		if f.fingerprints[finding.Fingerprint] {
			accepted[finding.Fingerprint] = true
		} else {
			rest[finding.Redundant.Name] = append(rest[finding.Redundant.Name], finding)
		}
	}
	keeps := map[string]int{}
	for _, e := range f.Findings {
		keeps[e.Keep]++
	}
	for _, e := range f.Findings {
		if accepted[e.Fingerprint] {
			continue
		}
		i := slices.IndexFunc(rest[e.Redundant], func(finding pat.Finding) bool {
			return !accepted[finding.Fingerprint] &&
				slices.Contains(r.OtherFingerprints(finding, e.Keep, keeps[e.Keep]), e.Fingerprint)
		})
		if i < 0 {
			stale = append(stale, e)
		} else {
			accepted[rest[e.Redundant][i].Fingerprint] = true
		}
	}
	return accepted, stale
}

// Knows reports whether an entry is about a scenario of that title.
func (f *File) Knows(p pat.Place) bool { return f.titles[p.Name] }
