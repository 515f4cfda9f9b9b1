package score

import (
	"fmt"
	"io"
	"slices"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/sheet"
)

// Evaluation is the scores of one suite's modes and tools. It has at least one of them.
type Evaluation struct {
	Scenarios int
	Modes     []*Score
	Tools     []ToolScore
	Warnings  []string
}

// ToolScore scores a clone detector's whole-scenario matches.
type ToolScore struct {
	*Score
	// Linked counts the pairs of scenarios that share any reported clone.
	Linked int
}

// All returns the modes' scores, then the tools'.
func (e *Evaluation) All() []*Score {
	all := slices.Clone(e.Modes)
	for _, t := range e.Tools {
		all = append(all, t.Score)
	}
	return all
}

// Formats lists what Write can write.
func Formats() []string { return slices.Insert(sheet.Formats(), 1, "json") }

// Write writes an evaluation in a format.
func (e *Evaluation) Write(w io.Writer, format string) error {
	if format == "json" {
		_, err := io.WriteString(w, inert.JSON(e.document()))
		return err
	}
	return sheet.Write(w, format, sheet.Document{
		Title:  fmt.Sprintf("Injected duplicates among %d scenarios", e.Scenarios),
		Tables: slices.Concat([]sheet.Table{e.tableIII(), e.tableI(), e.bySource()}, e.remarks()),
	})
}

func percent(s Share) string { return sheet.Percent(s.Count, s.Total) }

func interval(s Share) string {
	if low, high := s.Interval(); s.Total > 0 {
		return fmt.Sprintf("%.1f–%.1f", 100*low, 100*high)
	}
	return ""
}

func (e *Evaluation) tableIII() sheet.Table {
	t := sheet.Table{
		Name: "III", Title: "Table III: known duplicates, and the candidates reported",
		Columns: []string{"mode", "injected", "detected", "%", "CS", "OO", "II", "IO", "wrong", "unjudged"},
		Note:    "CS counts the reported pairs: between originals (OO), between injected scenarios (II), and between the two (IO).",
	}
	for _, s := range e.Modes {
		t.Add(s.Name, s.Recall.Total, s.Recall.Count, percent(s.Recall), s.CS, s.OO, s.II, s.IO, len(s.Wrong), len(s.Unjudged))
	}
	return t
}

func (e *Evaluation) tableI() sheet.Table {
	t := sheet.Table{
		Name: "I", Title: "Table I: code clone detectors",
		Columns: []string{"tool", "known", "detected", "candidates", "whole", "detection %", "whole %"},
		Note:    "A candidate is a pair of scenarios that share a clone. Only whole ones count as detected; their share is the paper's precision.",
	}
	for _, s := range e.Tools {
		t.Add(s.Name, s.Recall.Total, s.Recall.Count, s.Linked, s.CS, percent(s.Recall), sheet.Percent(s.CS, s.Linked))
	}
	return t
}

func (e *Evaluation) bySource() sheet.Table {
	t := sheet.Table{
		Name: "source", Title: "Recall and precision, by operator or protocol",
		Columns: []string{
			"source", "mode", "injected", "detected", "recall %", "recall interval",
			"judged", "precision %", "precision interval", "near misses", "reported",
		},
		Note: "Intervals are Wilson's, at 95%. Precision is that of the reported pairs which the labels judge.",
	}
	var recall, precision []sheet.Bar
	add := func(source string, s *Score, y Tally) {
		t.Add(source, s.Name, y.Recall.Total, y.Recall.Count, percent(y.Recall), interval(y.Recall),
			y.Precision.Total, percent(y.Precision), interval(y.Precision), y.NearMisses.Total, y.NearMisses.Count)
		recall = appendBar(recall, "recall: "+source, s.Name, y.Recall)
		precision = appendBar(precision, "precision: "+source, s.Name, y.Precision)
	}
	endSource := func() { t.Chart, recall, precision = slices.Concat(t.Chart, recall, precision), nil, nil }
	var sources []string
	for _, s := range e.All() {
		add("all", s, s.Tally)
		for _, y := range s.Sources {
			sources = append(sources, y.Source)
		}
	}
	endSource()
	slices.Sort(sources)
	if sources = slices.Compact(sources); slices.Equal(sources, []string{unnamed}) {
		return t
	}
	for _, source := range sources {
		for _, s := range e.All() {
			if i := slices.IndexFunc(s.Sources, func(y Tally) bool { return y.Source == source }); i >= 0 {
				add(source, s, s.Sources[i])
			}
		}
		endSource()
	}
	return t
}

// appendBar leaves out a share of nothing.
func appendBar(bars []sheet.Bar, group, series string, s Share) []sheet.Bar {
	value, ok := s.Value()
	if !ok {
		return bars
	}
	low, high := s.Interval()
	return append(bars, sheet.Bar{Group: group, Series: series, Value: value, Low: low, High: high})
}

// maxUnjudged bounds the unjudged pairs that are listed for each mode.
const maxUnjudged = 20

func (e *Evaluation) remarks() []sheet.Table {
	columns := []string{"mode", "source", "a", "b", "reason"}
	misses := sheet.Table{Name: "miss", Title: "Misses", Columns: columns}
	wrong := sheet.Table{Name: "wrong", Title: "Reported, but labelled otherwise", Columns: columns}
	unjudged := sheet.Table{Name: "unjudged", Title: "Unjudged OO and IO pairs", Columns: columns, Note: "--export-unjudged FILE writes them all for review."}
	for _, s := range e.All() {
		for t, list := range map[*sheet.Table][]Remark{&misses: s.Misses, &wrong: s.Wrong, &unjudged: s.Unjudged[:min(maxUnjudged, len(s.Unjudged))]} {
			for _, r := range list {
				t.Add(s.Name, r.Source, r.A, r.B, r.Reason)
			}
		}
		if len(s.Unjudged) > maxUnjudged {
			unjudged.Add(s.Name, "", "", "", fmt.Sprintf("and %d more", len(s.Unjudged)-maxUnjudged))
		}
	}
	return []sheet.Table{misses, wrong, unjudged}
}
