// Package reuse decides which traces of an earlier recording still hold after a change.
//
// A trace is dropped if its scenario used anything that has changed, may have, or shares a
// variable with one that did. It cannot see all state. So the scenarios of a finding that
// gates always run again, and if any run contradicts what was stored, the whole suite does.
package reuse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store/sources"
)

// Recording is an earlier one, as a record.Earlier.
type Recording struct {
	Set     *trace.Set
	Key     *seal.Key
	Project sources.Project
	// Changed are the sources that have changed since, and Others says that some other file has.
	Changed []string
	Others  bool
	// Wary reruns the scenarios that depend on other programs even if no change is known.
	Wary bool
	// Pairs, if set, returns the likely duplicates. Gating returns the findings that would gate; if it
	// is nil, any pair may.
	Pairs  func(*trace.Set) [][2]pat.Place
	Gating func(*trace.Set) []pat.Finding
	// Whole says why no trace holds. It may be set from the start.
	Whole string

	change *change
	// held has the runs that Holding returned, and why says for any other scenario why it runs.
	held map[identity][]*trace.Scenario
	why  map[site]reason
	// series numbers the renewal in which a scenario last ran.
	series   map[site]int
	renewals int
}

// site is where a scenario is written, and identity adds the suite that runs it.
type (
	site struct {
		file string
		line int
	}
	identity struct {
		site
		suite, dir string
	}
)

func siteOf(s *trace.Scenario) site { return site{s.File, s.Line} }

func identify(s *trace.Scenario) identity { return identity{siteOf(s), s.Suite, s.Dir} }

// reason is why a scenario runs again.
type reason int

const (
	edited reason = iota
	affected
	remote
	unsure
	linked
	compared
	reasons
)

var phrases = [reasons]string{
	edited:   "in changed features",
	affected: "that may use changed code or files",
	remote:   "that depend on another program",
	unsure:   "that did not pass",
	linked:   "that share a variable with another",
	compared: "to confirm duplicates",
}

// Holding returns the executions that the change cannot affect, with their branches at today's lines.
func (r *Recording) Holding(now *trace.Basis) (held []trace.Scenario) {
	if r.Whole != "" {
		return nil
	}
	if len(now.Outlines) == 0 && r.change == nil && r.runner().Sees.Has(runner.Outlines) {
		now = &trace.Basis{Outlines: r.Set.Basis.Outlines, Between: now.Between} // at best, they will be the same
	}
	if r.change, r.Whole = r.findChange(now); r.Whole != "" {
		return nil
	}
	r.held, r.why, r.series = map[identity][]*trace.Scenario{}, map[site]reason{}, map[site]int{}
	scenarios := r.carryOver()
	for i := range scenarios {
		if why, stale := r.change.reason(&scenarios[i], r.Wary); stale {
			r.note(siteOf(&scenarios[i]), why)
		}
	}
	for _, group := range r.change.links(scenarios, r.Set.Basis.Outlines).all() {
		if slices.ContainsFunc(group, func(at site) bool { _, stale := r.why[at]; return stale }) {
			for _, at := range group {
				r.note(at, linked)
			}
		}
	}
	mover := newMover(r.Set.Basis.Outlines, now.Outlines)
	for _, s := range scenarios {
		if _, stale := r.why[siteOf(&s)]; !stale {
			mover.move(&s)
			held, r.held[identify(&s)] = append(held, s), append(r.held[identify(&s)], &s)
		}
	}
	if len(held) == 0 {
		r.Whole = "each may depend on what has changed, or on another program"
	}
	return held
}

// note keeps the first reason.
func (r *Recording) note(at site, why reason) {
	if _, known := r.why[at]; !known {
		r.why[at] = why
	}
}

// Finish gives a set what only the earlier recording knows of its reused traces.
func (r *Recording) Finish(set *trace.Set) {
	if r.Whole != "" {
		return
	}
	set.Basis.Between = set.Basis.Between.Union(r.Set.Basis.Between)
	for _, w := range r.Set.Warnings {
		if len(r.Changed) == 0 && !slices.Contains(set.Warnings, w) { // otherwise it may be mended, or name an old line
			set.Warnings = append(set.Warnings, w)
		}
	}
}

// Summary says in one line how many of a set's scenarios ran, and why.
func (r *Recording) Summary(set *trace.Set) string {
	ran, held, counts, total := map[site]bool{}, map[site]bool{}, [reasons]int{}, 0
	for i := range set.Scenarios {
		s := &set.Scenarios[i]
		ran[siteOf(s)] = ran[siteOf(s)] || !s.Reused
		held[siteOf(s)] = held[siteOf(s)] || len(r.held[identify(s)]) > 0
	}
	for at, fresh := range ran {
		why, known := r.why[at]
		if !known && (held[at] || !slices.Contains(r.Changed, at.file)) {
			why = compared
		}
		if fresh {
			counts[why], total = counts[why]+1, total+1
		}
	}
	all := words.Plural(len(ran), "scenario")
	if r.Whole != "" {
		return fmt.Sprintf("Reran %d of %s: %s.", total, all, r.Whole)
	}
	var parts []string
	for why, n := range counts {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", phrases[why]))
		}
	}
	return fmt.Sprintf("Reran %d of %s: %s. --full runs all.", total, all,
		cmp.Or(strings.Join(parts, ", "), "no change can affect one"))
}
