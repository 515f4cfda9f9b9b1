package live

import (
	"maps"
	"slices"
	"sync"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// A Comparison is all findings in one state of a project. It and its Views are safe for concurrent use.
type Comparison struct {
	*Disk
	compared Files
	// traced has the scenarios with fresh traces. byTraces is nil if there are none.
	traced   map[Ref]bool
	byTraces *pat.Result
	pairs    []pair
	words    *wordIndex
}

// A wordIndex finds the nearest to a scenario by its words.
type wordIndex struct {
	sync.Mutex
	finder *pat.Finder
	// nearest remembers its answers.
	nearest map[Ref][]pat.Resemblance
}

// A pair is a finding, with its scenarios wherever they move.
type pair struct {
	*pat.Finding
	redundant, keep Ref
	traced          bool
}

// Compare compares all scenarios, with the open files in the place of those on disk.
func (d *Disk) Compare(open Files) *Comparison {
	c := &Comparison{Disk: d, compared: d.with(open), traced: map[Ref]bool{}}
	scenarios := c.compared.scenarios(func(string) bool { return true })
	if set := c.moveTraces(); len(set.Scenarios) > 0 {
		c.byTraces = d.rules.ByTraces(set, scenarios)
		c.pairs = c.pairsOf(c.byTraces.Findings, c.compared, true)
	}
	c.pairs = append(c.pairs, c.pairsOf(d.rules.BySteps(scenarios).Findings, c.compared, false)...)
	c.words = &wordIndex{finder: pat.NewFinder(scenarios), nearest: map[Ref][]pat.Resemblance{}}
	return c
}

// IsOf reports whether it has compared just these open files.
func (c *Comparison) IsOf(open Files) bool {
	same := func(a, b *File) bool { return a.reader == b.reader && a.Content == b.Content }
	return maps.EqualFunc(c.compared, c.with(open), same)
}

// moveTraces returns the traces of the scenarios that are as they were, at today's lines.
func (c *Comparison) moveTraces() *trace.Set {
	set := &trace.Set{}
	if c.last == nil {
		return set
	}
	for _, t := range c.last.Scenarios {
		at := pat.Place{File: t.File, Line: t.Line}
		if now := c.compared.find(c.owners[at]); now.file != nil && c.fresh[at] {
			t.File, t.Line, c.traced[now.ref()] = now.file.Name, now.entry().Line, true
			set.Scenarios = append(set.Scenarios, t)
		}
	}
	return set
}

// pairsOf leaves out what steps say of two scenarios that both have traces.
func (c *Comparison) pairsOf(findings []pat.Finding, in Files, traced bool) (pairs []pair) {
	for i := range findings {
		f := &findings[i]
		p := pair{f, in.at(f.Redundant).ref(), in.at(f.Keep).ref(), traced}
		if traced || !c.traced[p.redundant] || !c.traced[p.keep] {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// strength says which of a scenario's two findings is shown. Equal steps come first, since they are news
// to the traces. That makes no cycle: a scenario without traces keeps only if it is not redundant itself.
func (p *pair) strength() int {
	return firstTrue(p.Proven && !p.traced, p.Proven, p.Kind == pat.Identical, p.traced)
}

// firstTrue ranks by the first condition that holds. If none does, the rank is the last of all.
func firstTrue(conditions ...bool) int { return slices.Index(append(conditions, true), true) }

// scenarios returns those with a wanted key, in order of place.
func (all Files) scenarios(wants func(key string) bool) (scenarios []gherkin.Scenario) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		entries := all[name].draft.Entries
		for i := range entries {
			if wants(entries[i].Key) {
				scenarios = append(scenarios, entries[i].Scenario())
			}
		}
	}
	return scenarios
}

// repeated returns the scenarios with a wanted key that another has too.
func (all Files) repeated(wants func(key string) bool) []gherkin.Scenario {
	copies := map[string]int{}
	for _, f := range all {
		for i := range f.draft.Entries {
			if key := f.draft.Entries[i].Key; wants(key) {
				copies[key]++
			}
		}
	}
	return all.scenarios(func(key string) bool { return copies[key] > 1 })
}

// Renewed returns it with a later reading of the disk, which must be the Same. The code may have changed.
func (c *Comparison) Renewed(d *Disk) *Comparison {
	renewed := *c
	renewed.Disk = d
	return &renewed
}
