// Package labels reads and writes the known pairs of an injection experiment.
//
// A file is a table with the columns relation, a, b and why, as bddup or a
// spreadsheet saves it. No row is passed over in silence: it is a label, it says
// that it is unjudged, or it is an error with its line.
package labels

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
)

// Relation says how two scenarios are related.
type Relation string

// The relations.
const (
	Duplicate Relation = "duplicate"
	Subsumed  Relation = "subsumed" // A lies within B
	Distinct  Relation = "distinct"
	// Unjudged marks a row that waits for a review.
	Unjudged Relation = "unjudged"
)

// Review is the Source of a label that judges a reported pair, and injects nothing.
const Review = "review"

// LookAlike is the Source of a scenario that was written to resemble one, and to repeat none.
const LookAlike = "look-alike"

// Label is one known pair. A and B are scenario names or FILE:LINE.
type Label struct {
	Relation Relation
	A, B     string
	Why      string
	// Source is the operator or protocol that made the pair, if that is known.
	Source string
	// InjectedA is set if A is the injected one. Otherwise B is.
	InjectedA bool
	// Where is the label's file and line, once it has been read.
	Where string
}

const (
	maxSize   = 64 << 20
	injectedA = "; a is injected"
)

// tag is how the why column names a source, so that the file keeps its four columns.
var tag = regexp.MustCompile(`^\[([a-z][a-z0-9-]*)(` + injectedA + `)?\](?: |$)`)

// Write stores labels with tabs between the columns.
func Write(path string, all []Label) error {
	var out bytes.Buffer
	out.WriteString("relation\ta\tb\twhy\n")
	for _, l := range all {
		why := l.Why
		if l.InjectedA {
			why = "[" + cmp.Or(l.Source, "other") + injectedA + "] " + why
		} else if l.Source != "" {
			why = "[" + l.Source + "] " + why
		}
		writeRow(&out, string(l.Relation), l.A, l.B, strings.TrimSpace(why))
	}
	return atomicfile.WriteBytes(path, out.Bytes())
}

// WriteReview stores pairs to be judged. Their source has a column of its own, so
// that it outlasts whatever the reviewer writes under why.
func WriteReview(path string, all []Label) error {
	var out bytes.Buffer
	out.WriteString("relation\ta\tb\twhy\tsource\n")
	for _, l := range all {
		writeRow(&out, string(l.Relation), l.A, l.B, l.Why, Review)
	}
	return atomicfile.WriteBytes(path, out.Bytes())
}

// Read loads a file of labels, without its unjudged rows.
func Read(path string) ([]Label, error) {
	rows, err := ReadTable(path, []string{"relation", "a", "b"}, []string{"why", "source", "operator", "protocol"})
	if err != nil {
		return nil, err
	}
	var all []Label
	for _, r := range rows {
		l := Label{A: r.Cells["a"], B: r.Cells["b"], Why: r.Cells["why"], Where: r.Where}
		l.Relation = Relation(strings.ToLower(r.Cells["relation"]))
		if m := tag.FindStringSubmatch(l.Why); m != nil {
			l.Source, l.InjectedA, l.Why = m[1], m[2] != "", l.Why[len(m[0]):]
		}
		l.Source = cmp.Or(r.Cells["source"], r.Cells["operator"], r.Cells["protocol"], l.Source)
		switch {
		case l.Relation == Unjudged:
			continue
		case !slices.Contains([]Relation{Duplicate, Subsumed, Distinct}, l.Relation):
			return nil, fmt.Errorf("%s: %q is no relation; write duplicate, subsumed, distinct or unjudged",
				r.Where, r.Cells["relation"])
		case l.A == "" || l.B == "":
			return nil, fmt.Errorf("%s: a label needs both a and b; give each a scenario's name or FILE:LINE", r.Where)
		}
		all = append(all, l)
	}
	return all, nil
}

func readText(path string) (string, error) {
	content, err := input.Read(path, maxSize)
	if err != nil {
		return "", err
	}
	switch text, refusal := charset.Decode(content); {
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return "", fmt.Errorf("%s:1: this is a workbook, not text; save the sheet as CSV or as tab-separated text", path)
	case refusal != nil:
		return "", fmt.Errorf("%s:%d: %s", path, refusal.Line, refusal.Message)
	default:
		return charset.UnixLineEnds(text), nil
	}
}

// ReadAll joins the labels of several files.
func ReadAll(paths []string) (all []Label, err error) {
	for _, path := range paths {
		more, err := Read(path)
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	return all, nil
}
