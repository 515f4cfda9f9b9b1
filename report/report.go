// Package report renders a result in one of several formats. Every format shows
// the same gating findings, and in every one the user's text stays text.
package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/pat"
)

// Options adjust a report.
type Options struct {
	// Colour allows terminal colours.
	Colour bool
	// Advice lists each finding that does not gate, where a format would sum them up.
	Advice bool
	// Width is the terminal's, or 0.
	Width int
	// Warnings are about the run as a whole.
	Warnings []string
	// Reran says how many scenarios ran and why, if earlier traces stood in for others.
	Reran string
	// Prefix is the path from the repository's root to the project.
	Prefix string
	// Version is that of bddup, for the formats that name their tool.
	Version string
	// Project and Date, if set, say what was compared and when.
	Project string
	Date    time.Time
	// Source, if set, returns the content of a feature file, or nil.
	Source func(file string) []byte
	// Align, if set, sets two scenarios side by side.
	Align func(a, b pat.Place) []pat.Row
}

// A format writes to a buffer, which keeps the first error for Flush.
type format func(*bufio.Writer, *pat.Result, Options)

var formats = map[string]format{
	"text": writeText, "json": writeJSON, "sarif": writeSARIF, "junit": writeJUnit, "gitlab": writeGitLab,
	"github": writeGitHub, "markdown": writeMarkdown, "html": writeHTML,
}

// Formats returns the names that Write takes.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// Write renders a result.
func Write(w io.Writer, name string, r *pat.Result, o Options) error {
	write, ok := formats[name]
	if !ok {
		return fmt.Errorf("unknown format %q; choose one of %s", name, strings.Join(Formats(), ", "))
	}
	out := bufio.NewWriter(w)
	write(out, r, o)
	return out.Flush()
}

func printf(w *bufio.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// group is a keeper with the findings that point at it.
type group struct {
	keep     pat.Place
	findings []pat.Finding
}

// groups returns the gating or the other findings by keeper, in order of place.
func groups(r *pat.Result, gates bool) []group {
	var all []group
	index := map[pat.Place]int{}
	for _, f := range r.Findings {
		if f.Gates != gates {
			continue
		}
		if _, ok := index[f.Keep]; !ok {
			index[f.Keep], all = len(all), append(all, group{keep: f.Keep})
		}
		g := &all[index[f.Keep]]
		g.findings = append(g.findings, f)
	}
	slices.SortFunc(all, func(a, b group) int {
		if a.keep.File != b.keep.File {
			return strings.Compare(a.keep.File, b.keep.File)
		}
		return a.keep.Line - b.keep.Line
	})
	return all
}

// ranked returns the findings that do not gate: the advice from the best, and then those that are waived.
func ranked(r *pat.Result) (rest []pat.Finding) {
	for _, f := range r.Findings {
		if !f.Gates {
			rest = append(rest, f)
		}
	}
	slices.SortFunc(rest, func(a, b pat.Finding) int {
		if a.Proven != b.Proven {
			return cmp.Compare(b.Score, a.Score)
		}
		return pat.ByScore(a, b)
	})
	return rest
}

// savings counts the scenarios that can be deleted, and adds up their run time.
func savings(r *pat.Result) (scenarios int, saved time.Duration) {
	seen := map[pat.Place]bool{}
	for _, f := range r.Findings {
		if deletable(r, f) && !seen[f.Redundant] {
			seen[f.Redundant], saved = true, saved+f.Saves
		}
	}
	return len(seen), saved
}

func duration(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return "under 1 ms"
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}
