// Package baseline stores the findings that a team has accepted. An entry names
// no file or line, so it outlives moves and renames.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/bddup/bddup/internal/atomicfile"
	"github.com/bddup/bddup/pat"
)

// Name is the file's name in a project.
const Name = ".bddup-baseline.json"

const version = 1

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

// Read loads a baseline.
func Read(path string) (*File, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w; make one with bddup baseline", err)
	}
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	f := &File{fingerprints: map[string]bool{}, titles: map[string]bool{}}
	err = json.Unmarshal(content, f)
	line := 1
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line += bytes.Count(content[:max(0, syntax.Offset-1)], []byte("\n"))
	}
	switch {
	case f.Version > version:
		return nil, fmt.Errorf("%s:1: the baseline has format version %d, and this bddup reads up to %d; upgrade bddup", path, f.Version, version)
	case err == nil && (f.Version < 1 || f.Mode == ""):
		err = errors.New("it has no version or mode")
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: the baseline is damaged (%w); restore it, or write it again with bddup baseline", path, line, err)
	}
	for _, e := range f.Findings {
		f.fingerprints[e.Fingerprint], f.titles[e.Redundant], f.titles[e.Keep] = true, true, true
	}
	return f, nil
}

// Write stores findings, one to a line so that changes merge well.
func Write(path, mode string, findings []pat.Finding) error {
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		entries[i] = Entry{f.Fingerprint, f.Redundant.Name, f.Keep.Name}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Fingerprint, b.Fingerprint) })
	content := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"mode\": %q,\n  \"findings\": [", version, mode)
	for i, e := range entries {
		line, err := json.Marshal(e)
		if err != nil {
			return err
		}
		content = fmt.Appendf(content, "%s\n    %s", ","[:min(i, 1)], line)
	}
	return atomicfile.WriteBytes(path, append(content, "\n  ]\n}\n"...))
}

// Accepts reports whether a finding is in the baseline.
func (f *File) Accepts(finding pat.Finding) bool { return f.fingerprints[finding.Fingerprint] }

// Knows reports whether an entry is about a scenario of that title.
func (f *File) Knows(p pat.Place) bool { return f.titles[p.Name] }

// Stale returns the entries that match no finding.
func (f *File) Stale(findings []pat.Finding) []Entry {
	found := map[string]bool{}
	for _, finding := range findings {
		found[finding.Fingerprint] = true
	}
	return slices.DeleteFunc(slices.Clone(f.Findings), func(e Entry) bool { return found[e.Fingerprint] })
}
