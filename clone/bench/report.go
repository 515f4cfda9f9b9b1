package bench

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/mutate"
	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/clone/bench/validate"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/inject/score"
)

// Report is the 2009 paper's Table 3 for one experiment, or several pooled.
type Report struct {
	Version     int          `json:"version"`
	Experiments []Experiment `json:"experiments"`
	Tools       []ToolReport `json:"tools"`
	// Details makes the tables show every row's counts, and every miss and wrong pair.
	Details bool `json:"-"`
}

// Experiment describes a file.
type Experiment struct {
	File     string          `json:"file"`
	Digest   string          `json:"digest"`
	Settings corpus.Settings `json:"settings"`
	Scoring
	Generated corpus.Summary `json:"generated"`
	Tools     []store.Tool   `json:"tools"`
}

// ToolReport has the same rows for every tool.
type ToolReport struct {
	Name    string `json:"name"`
	Overall Row    `json:"overall"`
	Types   []Row  `json:"types"`
	// Operators have the systems whose mutant they edited.
	Operators []Row `json:"operators"`
	Mutators  []Row `json:"mutators"`
	// Reviewers counts the pairs that each has settled.
	Reviewers map[string]int `json:"reviewers"`
	Misses    []Remark       `json:"misses"`
	Wrong     []Remark       `json:"wrong"`
	Failures  []Remark       `json:"failures"`
}

// Remark is about a pair: the injected clone, or else one that was wrongly reported.
type Remark struct {
	Experiment string            `json:"experiment"`
	System     int               `json:"system"`
	Mutator    string            `json:"mutator"`
	A          detector.Fragment `json:"a"`
	B          detector.Fragment `json:"b"`
	Reason     string            `json:"reason"`
}

// Row is a tool's result on a group of mutant systems.
type Row struct {
	Name string `json:"name"`
	Type int    `json:"type,omitempty"`
	// Systems are those on which the tool finished. The figures rest on them alone.
	Systems  int `json:"systems"`
	Crashed  int `json:"crashed"`
	TimedOut int `json:"timedOut"`
	Detected int `json:"detected"`
	// Recall and the other shares are null if they rest on nothing.
	Recall         *float64   `json:"recall"`
	RecallInterval [2]float64 `json:"recallInterval"`
	Valid          int        `json:"valid"`
	Invalid        int        `json:"invalid"`
	Unsure         int        `json:"unsure"`
	// Precision leaves the unsure pairs out, and LeastPrecision takes them for wrong.
	Precision         *float64   `json:"precision"`
	PrecisionInterval [2]float64 `json:"precisionInterval"`
	LeastPrecision    *float64   `json:"leastPrecision"`
	// UnitPrecision is the mean over the systems that have a settled pair, as in the 2013 paper.
	UnitPrecision *float64 `json:"unitPrecision"`
	MedianSeconds float64  `json:"medianSeconds"`
	PeakBytes     int64    `json:"peakBytes"`
}

// Scored is an experiment with its units.
type Scored struct {
	File string
	*store.Experiment
	Scoring Scoring
	Units   []Unit
}

// Common drops the systems on which not every tool has finished, apart from the failures.
func (s *Scored) Common() {
	finished := map[int]int{}
	for _, u := range s.Units {
		if u.Status == detector.Finished {
			finished[u.System.Number]++
		}
	}
	s.Units = slices.DeleteFunc(s.Units, func(u Unit) bool {
		return u.Status == detector.Finished && finished[u.System.Number] < len(s.Tools)
	})
}

// NewReport pools the experiments by the names of their tools and mutators.
func NewReport(experiments []Scored) *Report {
	r := &Report{Version: 1}
	var mutators []corpus.Mutator
	for _, e := range experiments {
		for _, t := range e.Tools {
			if !slices.ContainsFunc(r.Tools, func(o ToolReport) bool { return o.Name == t.Name }) {
				r.Tools = append(r.Tools, ToolReport{Name: t.Name, Reviewers: map[string]int{},
					Misses: []Remark{}, Wrong: []Remark{}, Failures: []Remark{}})
			}
		}
		r.Experiments = append(r.Experiments, Experiment{e.File, e.Digest, e.Settings, e.Scoring, e.Summary, e.Tools})
		for _, m := range e.Settings.Mutators {
			if !slices.ContainsFunc(mutators, func(o corpus.Mutator) bool { return sameMutator(o, m) }) {
				mutators = append(mutators, m)
			}
		}
	}
	slices.SortStableFunc(mutators, func(a, b corpus.Mutator) int { return a.Type() - b.Type() })
	for i := range r.Tools {
		var units []Unit
		for _, e := range experiments {
			for _, u := range e.Units {
				if u.Tool == r.Tools[i].Name {
					units = append(units, u)
					r.Tools[i].remark(e.File, u)
				}
			}
		}
		r.Tools[i].group(units, mutators)
	}
	return r
}

func sameMutator(a, b corpus.Mutator) bool {
	return a.Name == b.Name && a.Random == b.Random && slices.Equal(a.Operators, b.Operators)
}

func (t *ToolReport) group(units []Unit, mutators []corpus.Mutator) {
	row := func(name string, kind int, has func(Unit) bool) Row {
		return tally(name, kind, slices.DeleteFunc(slices.Clone(units), func(u Unit) bool { return !has(u) }))
	}
	t.Overall = tally("overall", 0, units)
	for kind := 1; kind <= 4; kind++ {
		if slices.ContainsFunc(mutators, func(m corpus.Mutator) bool { return m.Type() == kind }) {
			ofType := func(u Unit) bool { return u.Mutator.Type() == kind }
			t.Types = append(t.Types, row(fmt.Sprint("type ", kind), kind, ofType))
		}
	}
	for _, o := range mutate.Operators() {
		if slices.ContainsFunc(mutators, func(m corpus.Mutator) bool { return slices.Contains(m.Operators, o.Name) }) {
			edited := func(u Unit) bool { return slices.Contains(u.Operators, o.Name) }
			t.Operators = append(t.Operators, row(o.Name, o.Type, edited))
		}
	}
	for _, m := range mutators {
		t.Mutators = append(t.Mutators, row(m.Name, m.Type(), func(u Unit) bool { return sameMutator(u.Mutator, m) }))
	}
}

func (t *ToolReport) remark(file string, u Unit) {
	about := func(p store.Pair, reason string) Remark {
		return Remark{file, u.System.Number, u.Mutator.Name, p[0], p[1], reason}
	}
	injected := store.Pair{u.System.Selected, u.System.Mutant}
	switch {
	case u.Status != detector.Finished:
		t.Failures = append(t.Failures, about(injected, fmt.Sprint(u.Status, ": ", u.Detail)))
	case !u.Detected && len(u.Pairs) == 0:
		t.Misses = append(t.Misses, about(injected, "no reported pair touches it"))
	case !u.Detected:
		t.Misses = append(t.Misses, about(injected, "reported pairs touch it, but none matches it"))
	}
	for _, j := range u.Judged {
		if j.Reviewer != "" {
			t.Reviewers[j.Reviewer]++
		}
		if j.Outcome == validate.Invalid {
			t.Wrong = append(t.Wrong, about(j.Pair, j.Reason))
		}
	}
}

func tally(name string, kind int, units []Unit) Row {
	row := Row{Name: name, Type: kind}
	var times []time.Duration
	var sum, settled float64
	for _, u := range units {
		switch u.Status {
		case detector.Crashed:
			row.Crashed++
			continue
		case detector.TimedOut:
			row.TimedOut++
			continue
		}
		if row.Systems++; u.Detected {
			row.Detected++
		}
		times, row.PeakBytes = append(times, u.Time), max(row.PeakBytes, u.PeakBytes)
		n := map[validate.Outcome]int{}
		for _, j := range u.Judged {
			n[j.Outcome]++
		}
		valid, invalid := n[validate.Valid], n[validate.Invalid]
		row.Valid, row.Invalid, row.Unsure = row.Valid+valid, row.Invalid+invalid, row.Unsure+n[validate.Unsure]
		if valid+invalid > 0 {
			sum, settled = sum+float64(valid)/float64(valid+invalid), settled+1
		}
	}
	row.Recall, row.RecallInterval = share(row.Detected, row.Systems)
	row.Precision, row.PrecisionInterval = share(row.Valid, row.Valid+row.Invalid)
	row.LeastPrecision, _ = share(row.Valid, row.Valid+row.Invalid+row.Unsure)
	if settled > 0 {
		row.UnitPrecision = new(round(sum / settled))
	}
	if slices.Sort(times); len(times) > 0 {
		row.MedianSeconds = round((times[(len(times)-1)/2] + times[len(times)/2]).Seconds() / 2)
	}
	return row
}

func share(count, total int) (*float64, [2]float64) {
	s := score.Share{Count: count, Total: total}
	low, high := s.Interval()
	if v, ok := s.Value(); ok {
		return new(round(v)), [2]float64{round(low), round(high)}
	}
	return nil, [2]float64{round(low), round(high)}
}

func round(x float64) float64 { return math.Round(x*1e6) / 1e6 }
