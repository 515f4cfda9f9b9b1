package score

import (
	"fmt"
	"slices"

	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// Detected takes the gating findings of one of bddup's modes, and its advice if that
// is asked for. The set is nil in static mode.
func Detected(name string, r *pat.Result, set *trace.Set, advice bool) Detection {
	d := Detection{Name: name, Grouped: r.Mode != "paper"}
	for _, f := range r.Findings {
		if f.Gates || advice {
			c := Candidate{Redundant: f.Redundant, Keep: f.Keep, Kind: f.Kind, Rows: f.Rows}
			for _, n := range f.Alike {
				c.Others = append(c.Others, n.Place)
			}
			d.Candidates = append(d.Candidates, c)
		}
	}
	var align aligner
	if r.Mode == "semantic" {
		align = newAligner(set)
		d.Contains = func(p labels.Pair) bool {
			al, err := align(p)
			if err != nil || al.Finding == nil {
				return false
			}
			f := al.Finding // it may be advice, since only the keeper that was chosen had a second look
			return f.Kind == pat.Identical || f.Kind == pat.Reordered || f.Kind == pat.Subsumed && f.Redundant == p.First
		}
	}
	absent := map[pat.Place]string{}
	for _, p := range r.Places {
		absent[p] = ""
	}
	for _, n := range r.Skipped {
		absent[n.Place] = n.Reason
	}
	d.Explain = func(p labels.Pair) string {
		for _, place := range []pat.Place{p.First, p.Second} {
			if reason, listed := absent[place]; !listed {
				return "the suite does not run " + place.String()
			} else if reason != "" {
				return fmt.Sprintf("%s was skipped: %s", place, reason)
			}
		}
		switch r.Mode {
		case "static":
			return "their steps differ"
		case "paper":
			return "the public calls of neither lie within the other's"
		}
		return difference(align, p)
	}
	return d
}

type aligner func(labels.Pair) (*pat.Alignment, error)

// newAligner gives pat.Align only the executions of the pair, so that it need not search all for each.
func newAligner(set *trace.Set) aligner {
	executions := map[pat.Place][]int{}
	for i, s := range set.Scenarios {
		at := pat.Place{File: s.File, Line: s.Line}
		executions[at] = append(executions[at], i)
	}
	return func(p labels.Pair) (*pat.Alignment, error) {
		var pair trace.Set
		for _, at := range slices.Compact([]pat.Place{{File: p.First.File, Line: p.First.Line}, {File: p.Second.File, Line: p.Second.Line}}) {
			for _, i := range executions[at] {
				pair.Scenarios = append(pair.Scenarios, set.Scenarios[i])
			}
		}
		return pat.Align(&pair, p.First, p.Second, pat.Options{})
	}
}

// difference says what semantic mode makes of two scenarios alone.
func difference(align aligner, p labels.Pair) string {
	al, err := align(p)
	switch {
	case err != nil:
		return err.Error()
	case al.Finding != nil && al.Finding.Gates:
		return fmt.Sprintf("of the two alone, %s is the redundant one", al.Finding.Redundant)
	case al.Finding != nil:
		return fmt.Sprintf("advice only (%s): %s", al.Finding.Kind, al.Finding.Reason)
	case al.Difference < 0:
		return "they do the same from another state"
	}
	row := al.Rows[al.Difference]
	name := func(c pat.Cell) string {
		if c.Event != nil {
			return c.Event.Describe(c.In, false)
		}
		return fmt.Sprintf("step %q", c.Step.Text)
	}
	switch row.Status {
	case pat.OnlyA:
		return "only a has the " + name(row.A)
	case pat.OnlyB:
		return "only b has the " + name(row.B)
	case pat.Moved:
		return "they do the same in another order"
	}
	return fmt.Sprintf("they first differ at the %s: %s", name(row.A), row.Note)
}

// Review returns the unjudged pairs of all modes and tools, once each.
func (e *Evaluation) Review(index labels.Index) (rows []labels.Label) {
	at := map[[2]pat.Place]int{}
	for _, s := range e.All() {
		for _, r := range s.Unjudged {
			if i, seen := at[ordered(r.A, r.B)]; seen {
				rows[i].Why += ", " + s.Name
				continue
			}
			at[ordered(r.A, r.B)] = len(rows)
			rows = append(rows, labels.Label{
				Relation: labels.Unjudged, A: index.Name(r.A), B: index.Name(r.B), Why: fmt.Sprintf("%s and %s, reported by %s", r.A, r.B, s.Name),
			})
		}
	}
	return rows
}
