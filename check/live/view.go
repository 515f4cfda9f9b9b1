package live

import (
	"cmp"
	"slices"

	"github.com/bddup/bddup/pat"
)

// A View is a Comparison, carried over to a later state of the open files.
type View struct {
	*Comparison
	Files Files
	// findings has those of each file, by the entries of their redundant scenarios.
	findings map[*File]map[int]finding
	// keeps has, for the keepers in open files, their strongest findings.
	keeps map[scenario]finding
}

// A finding is a pair whose scenarios are both still there.
type finding struct {
	*pair
	from, to scenario
}

// View returns the findings with other open files.
func (c *Comparison) View(open Files) *View {
	v := &View{Comparison: c, Files: c.with(open), findings: map[*File]map[int]finding{}, keeps: map[scenario]finding{}}
	changed := changedKeys(c.compared, v.Files)
	for i := range c.pairs {
		p := &c.pairs[i]
		from, to := v.Files.find(p.redundant), v.Files.find(p.keep)
		if from.file != nil && to.file != nil && (p.traced || p.Kind != pat.Identical || !changed[from.entry().Key]) {
			v.add(finding{p, from, to})
		}
	}
	if len(changed) > 0 {
		v.addEqual(changed)
	}
	for _, findings := range v.findings {
		for _, f := range findings {
			if known, has := v.keeps[f.to]; f.to.file.opened != nil && (!has || f.before(known)) {
				v.keeps[f.to] = f
			}
		}
	}
	return v
}

// changedKeys returns those of the scenarios that only one of two states has.
func changedKeys(a, b Files) map[string]bool {
	keys := map[string]bool{}
	for _, states := range [][2]Files{{a, b}, {b, a}} {
		for name, f := range states[0] {
			other := states[1][name]
			for i := 0; i < len(f.ids) && (other == nil || other.draft != f.draft); i++ {
				if !other.has(f.ids[i]) {
					keys[f.draft.Entries[i].Key] = true
				}
			}
		}
	}
	return keys
}

// addEqual compares anew the scenarios with some keys. Their likeness to others cannot be judged among so few.
func (v *View) addEqual(keys map[string]bool) {
	findings := v.rules.BySteps(v.Files.repeated(func(key string) bool { return keys[key] })).Findings
	findings = slices.DeleteFunc(findings, func(f pat.Finding) bool { return f.Kind != pat.Identical })
	pairs := v.pairsOf(findings, v.Files, false)
	for i := range pairs {
		v.add(finding{&pairs[i], v.Files.find(pairs[i].redundant), v.Files.find(pairs[i].keep)})
	}
}

func (v *View) add(f finding) {
	if v.findings[f.from.file] == nil {
		v.findings[f.from.file] = map[int]finding{}
	}
	if known, has := v.findings[f.from.file][f.from.index]; !has || f.strength() < known.strength() {
		v.findings[f.from.file][f.from.index] = f
	}
}

func (f finding) before(other finding) bool {
	return cmp.Or(f.strength()-other.strength(), cmp.Compare(other.Score, f.Score),
		pat.ByPlace(f.from.place(), other.from.place())) < 0
}

// A Role is why a scenario has a Mark.
type Role int

// The roles. Only a typed scenario has the last two: its author wants to know, whatever check makes of the pair.
const (
	// Redundant is the first scenario of a finding, and Keeper the second.
	Redundant Role = iota
	Keeper
	// Resembling is a scenario without a finding, whose words are close to another's.
	Resembling
)

// A Mark ties a scenario to its twin.
type Mark struct {
	// Finding has the places of the comparison, which may be out of date.
	*pat.Finding
	At, Twin pat.Place
	Role     Role
	// Traced is set if it rests on traces, and not on steps.
	Traced bool

	own, other scenario
	typed      bool
}

func (f finding) mark(role Role) Mark {
	own, other := f.from, f.to
	if role == Keeper {
		own, other = other, own
	}
	return Mark{f.Finding, own.place(), other.place(), role, f.traced, own, other, false}
}

// MaxMarks is the most that a file gets. An editor slows down with more.
const MaxMarks = 1000

// Marks returns those of a file, in order. One that is not open gets only those that gate.
// If there are too many, those of typed scenarios come first, and then the strongest.
func (v *View) Marks(name string) (marks []Mark) {
	f := v.Files[name]
	typed := v.typed(f)
	for _, finding := range v.findings[f] {
		if f.opened != nil || finding.Gates {
			m := finding.mark(Redundant)
			m.typed = typed[m.own.entry().First] != nil
			marks = append(marks, m)
		}
	}
	if marks = append(marks, v.typedMarks(typed)...); len(marks) > MaxMarks {
		slices.SortFunc(marks, func(a, b Mark) int {
			return cmp.Or(a.urgency()-b.urgency(), cmp.Compare(b.Score, a.Score), a.At.Line-b.At.Line)
		})
		marks = marks[:MaxMarks]
	}
	slices.SortFunc(marks, func(a, b Mark) int { return a.At.Line - b.At.Line })
	return marks
}

func (m *Mark) urgency() int { return firstTrue(m.typed, m.Gates) }
