package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

// maxGapFiles is how many files a sentence names.
const maxGapFiles = 5

// Gaps says how many scenarios never ran or could not be followed, and where, and
// how many mutants were not tried. The sentences hold the names of files as they are.
func Gaps(r *pat.Result) (sentences []string) {
	if len(r.Unrun) > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of the %s in the feature files did not run: %s.",
			len(r.Unrun), words.Plural(r.Scenarios+len(unlisted(r)), "scenario"), ByFile(r.Unrun)))
	}
	var places []pat.Place
	for _, n := range r.Unfollowed {
		places = append(places, n.Place)
	}
	if len(places) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s could not be followed, so a duplicate may be missed: %s.",
			words.Plural(len(places), "scenario"), ByFile(places)))
	}
	return append(sentences, untried(r.Mutants)...)
}

// unlisted returns the scenarios that no suite meant to run, and that are therefore not among the skipped ones.
func unlisted(r *pat.Result) (notes []pat.Note) {
	for _, p := range r.Unrun {
		if _, listed := slices.BinarySearchFunc(r.Places, p, pat.ByPlace); !listed {
			notes = append(notes, pat.Note{Place: p, Reason: "no suite ran it"})
		}
	}
	return notes
}

// ByFile counts sorted places by file, and names the files that have most.
func ByFile(places []pat.Place) string {
	counts := map[string]int{}
	var files []string
	for _, p := range places {
		if counts[p.File]++; counts[p.File] == 1 {
			files = append(files, p.File)
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return counts[b] - counts[a] })
	var parts []string
	rest := len(places)
	for _, file := range files[:min(len(files), maxGapFiles)] {
		parts, rest = append(parts, fmt.Sprintf("%d in %s", counts[file], file)), rest-counts[file]
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("%d in %s", rest, words.Plural(len(files)-maxGapFiles, "other file")))
	}
	return strings.Join(parts, ", ")
}
