// Package pat compares the public-API traces of scenarios, and says which
// scenarios can be deleted. It knows no runner and does no I/O.
//
// A finding of Semantic that gates is a promise: the keeper does and checks
// all that the redundant scenario does, in the same order and with nothing in
// between. It cannot see what the traces do not hold, such as a third scenario
// that depends on the state that the redundant one leaves behind.
//
// All other findings are advice: they have a score from package rank, and promise nothing.
package pat

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// Kind is how two scenarios are alike. The kinds are listed from the strongest.
type Kind string

// The kinds of finding. Only Identical and Subsumed can gate.
const (
	Identical Kind = "identical"
	Reordered Kind = "reordered"
	Subsumed  Kind = "subsumed"
	SamePath  Kind = "same-path"
	Mergeable Kind = "mergeable"
	Similar   Kind = "similar"
)

// Place is a scenario in its feature file. Line is the row for an outline.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

// String gives "file:line".
func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// ByPlace orders places by file and line, as the lists of a Result are.
func ByPlace(p, q Place) int { return p.compare(q) }

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line))
}

// KeepTag marks a deliberate duplicate. A scenario that has it is not compared.
const KeepTag = "@bddup:keep"

// Options adjust a comparison.
type Options struct {
	// Gaps lets one trace be any subsequence of another, in Paper.
	Gaps bool
	// IsNew, if set, tells which scenarios have just been added. Of two that are
	// alike, the new one is the redundant one.
	IsNew func(Place) bool
	// GuessesNew says that IsNew takes some old scenarios for new. It then counts only between
	// those that do the same, since it would change which others get advice.
	GuessesNew bool
	// IgnoreTags are globs for the tags in which a scenario may differ from its keeper.
	IgnoreTags []string
	// Written, if set, gives a traced scenario as its feature file has it, or nil. Advice
	// then knows its tables, doc strings and unused columns.
	Written func(Place) *gherkin.Scenario
	// Features, if set, are all feature files. They tell which steps are common; else the traces do.
	Features *gherkin.File
	// Kills, if set, rank the advice of Semantic, and give each of its findings their evidence.
	Kills *Kills
	// Memory, if set, spares work when the same traces are compared again.
	Memory Memory
}

func (o Options) age(p Place) int {
	if o.IsNew != nil && o.IsNew(p) {
		return 0
	}
	return 1
}

// forgetGuesses makes all candidates equally old, unless their ages are known.
func (o Options) forgetGuesses(candidates []*candidate) {
	for _, c := range candidates {
		if o.GuessesNew {
			c.age = 1
		}
	}
}

// Finding says that one scenario adds nothing, or little, to another.
type Finding struct {
	Kind  Kind
	Gates bool
	// Proven is the promise of Semantic or Static that Redundant can go; all else is advice. A gate
	// may waive a proven finding, and may let advice gate.
	Proven bool
	// Reason says what the two share and, for advice, why it does not gate.
	Reason string
	// KeepReason says why Keep is the one to keep.
	KeepReason string
	// Fingerprint stays the same when lines move or files are renamed.
	Fingerprint     string
	Redundant, Keep Place
	// Score says, from 0 to 1, how alike the two are. Only advice has one.
	Score float64
	// Alike has the scenarios that are nearest to Redundant, at most three, the nearest first. Only advice has them.
	Alike []Neighbour
	// Suspect says why Redundant should be mended and not deleted.
	Suspect string
	// Differences say, each in a few words, which values differ between the two.
	Differences []string
	// Action says what to do about advice.
	Action string
	// Rows are the further rows of Redundant's outline for which this advice stands.
	Rows []Place
	// Mutants is set if the comparison had Kills.
	Mutants *Evidence
	// Saves is how long the redundant scenario takes in a warm process. Advice has none.
	Saves time.Duration
	// MissingTags are the tags that Redundant has and Keep lacks.
	MissingTags []string
	// Unsettled marks advice that another recording may prove.
	Unsettled bool
	// New marks advice about a pair that a change has just made. It is for a gate to set.
	New bool
	// Waived says why a finding that would gate does not. It is for a gate to set.
	Waived string

	// steps digests those of the redundant scenario.
	steps string
}

// Neighbour is a scenario that resembles another.
type Neighbour struct {
	Place
	Score float64
}

// Note is a remark about one scenario.
type Note struct {
	Place
	Reason string
}

// Result is the outcome of a comparison. Its lists are sorted by place.
type Result struct {
	Mode string
	// Scenarios counts the skipped ones too.
	Scenarios int
	Findings  []Finding
	// Skipped scenarios were not compared.
	Skipped []Note
	// Unstable scenarios differed from themselves when they ran again.
	Unstable []Note
	// Unfollowed scenarios were compared by Semantic, though their traces have a gap.
	Unfollowed []Note
	// Unrun are the scenarios in the feature files that no suite has run. It is for the caller to set.
	Unrun []Place
	// Places lists every scenario.
	Places []Place
	// Abridged is set if Paper found over MaxPairs. Each scenario that is redundant
	// in any pair then has one finding of each of its kinds.
	Abridged bool
	// Mutants is set if the comparison had Kills.
	Mutants *Trial

	compared []*subject
	ranking  *ranking
}

// subject is a scenario to be compared.
type subject struct {
	Place
	// tags are those that count, sorted.
	tags []string
	// age is 0 for a new scenario.
	age int
	// steps digests the text of its steps, once digest was called.
	steps string
	// suites has, for each suite in which it passed, its executions in order.
	suites [][]*trace.Scenario
	// written is its text. Paper does without.
	written *gherkin.Scenario
	// failsIn has the folder and name of each other suite in which it failed.
	failsIn [][2]string
}

func (s *subject) first() *trace.Scenario { return s.suites[0][0] }

// duration adds up its quickest run in each suite, since the first scenario of a process pays for the warm-up.
func (s *subject) duration() (total time.Duration) {
	for _, looks := range s.suites {
		least := looks[0].Duration
		for _, look := range looks {
			if look.Status == trace.Passed {
				least = min(least, look.Duration)
			}
		}
		total += least
	}
	return total
}

// gather groups executions by scenario. It returns those that passed in some
// suite, and lists the others as skipped.
func gather(executions []trace.Scenario, o Options, r *Result) []*subject {
	type key struct {
		file string
		line int
	}
	byPlace := make(map[key]*subject, len(executions))
	var all []*subject
	counting := tagFilter(o.IgnoreTags)
	for i := range executions {
		e := &executions[i]
		at := key{e.File, e.Line}
		s := byPlace[at]
		if s == nil {
			s = &subject{Place: Place{e.File, e.Line, e.Name}, tags: e.Tags}
			byPlace[at], all = s, append(all, s)
		}
		// A second first look is another suite of the same name.
		j := slices.IndexFunc(s.suites, func(looks []*trace.Scenario) bool {
			return looks[0].Suite == e.Suite && looks[0].Dir == e.Dir && looks[len(looks)-1].Look < e.Look
		})
		if j < 0 {
			j, s.suites = len(s.suites), append(s.suites, nil)
		}
		s.suites[j] = append(s.suites[j], e)
	}
	slices.SortFunc(all, func(a, b *subject) int { return a.compare(b.Place) })
	r.Scenarios, r.Places = len(all), slices.Grow(r.Places, len(all))
	for _, s := range all {
		r.Places = append(r.Places, s.Place)
	}
	r.compared = slices.DeleteFunc(all, func(s *subject) bool {
		slices.SortStableFunc(s.suites, func(a, b []*trace.Scenario) int { return cmp.Compare(a[0].Suite, b[0].Suite) })
		if status := s.keepPassed(); status != trace.Passed {
			r.Skipped = append(r.Skipped, Note{s.Place, string(status)})
			return true
		}
		if slices.Contains(s.tags, KeepTag) {
			r.Skipped = append(r.Skipped, Note{s.Place, KeepTag})
			return true
		}
		if gap := s.gap(); gap.Reason != "" && gap.Reason != trace.NoValues && r.Mode == "semantic" {
			r.Unfollowed = append(r.Unfollowed, Note{s.Place, gap.Detail})
		}
		s.age, s.tags = o.age(s.Place), counting(s.tags)
		return false
	})
	return r.compared
}

// keepPassed drops the suites in which it did not pass, and returns the status that stands for all.
func (s *subject) keepPassed() trace.Status {
	status := trace.NotRun
	s.suites = slices.DeleteFunc(s.suites, func(looks []*trace.Scenario) bool {
		first := looks[0]
		if slices.Index(trace.Statuses, first.Status) < slices.Index(trace.Statuses, status) {
			status = first.Status
		}
		if first.Status == trace.Failed {
			s.failsIn = append(s.failsIn, [2]string{first.Dir, first.Suite})
		}
		return first.Status != trace.Passed
	})
	return status
}

// failureObstacle keeps a scenario that fails in some suite, unless its keeper shows that failure too.
func failureObstacle(s, keeper *subject) string {
	if slices.ContainsFunc(s.failsIn, func(suite [2]string) bool { return !slices.Contains(keeper.failsIn, suite) }) {
		return "it fails in another suite, and the keeper does not"
	}
	return ""
}

// gap is the gravest of all its executions.
func (s *subject) gap() (gap trace.Gap) {
	for _, looks := range s.suites {
		for _, look := range looks {
			for i := range look.Steps {
				gap.Widen(look.Steps[i].Gap)
			}
		}
	}
	return gap
}

func (s *subject) digest() string {
	if s.steps == "" {
		text := make([]byte, 0, 1024)
		for i := range s.first().Steps {
			if step := &s.first().Steps[i]; step.IsGherkin() {
				text = append(append(append(strconv.AppendQuote(text, step.Text), ' '), step.Argument...), '\n')
			}
		}
		sum := sha256.Sum256(text)
		s.steps = string(sum[:])
	}
	return s.steps
}

func isBackground(s *trace.Step) bool { return s.Role == trace.Background }

// add records a finding. Its fingerprint is completed by finish.
func (r *Result) add(f Finding, redundant, keep *subject) {
	f.Redundant, f.Keep, f.Proven = redundant.Place, keep.Place, f.Gates
	if f.Gates { // the keeper does all that it does, so what it takes beyond that is warm-up or noise
		f.Saves = min(redundant.duration(), keep.duration())
	}
	f.steps, f.Fingerprint = redundant.digest(), pairOf(redundant.digest(), keep.digest())
	if missing := without(redundant.tags, keep.tags); len(missing) > 0 {
		f.MissingTags = missing
	}
	if len(r.Findings) == cap(r.Findings) {
		r.Findings = slices.Grow(r.Findings, len(r.Findings)) // append would copy a long list more often
	}
	r.Findings = append(r.Findings, f)
}

// finish sorts the result, and numbers the findings that share their steps: those
// of new scenarios last, so that the others keep their fingerprints.
func (r *Result) finish(o Options) *Result {
	slices.SortFunc(r.Findings, func(a, b Finding) int { return cmp.Or(a.Redundant.compare(b.Redundant), a.Keep.compare(b.Keep)) })
	for _, notes := range [][]Note{r.Skipped, r.Unstable} {
		slices.SortFunc(notes, func(a, b Note) int { return a.compare(b.Place) })
	}
	seen := map[string]int{}
	prints := make([]string, len(r.Findings))
	for age := 1; age >= 0; age-- {
		for i, f := range r.Findings {
			if o.age(f.Redundant) == age {
				seen[f.Fingerprint]++
				prints[i] = fingerprint(f.Fingerprint, seen[f.Fingerprint])
			}
		}
	}
	for i := range prints {
		r.Findings[i].Fingerprint = prints[i]
	}
	return r
}

func pairOf(steps, others string) string { return min(steps, others) + max(steps, others) }

// fingerprint names the nth finding about a pair.
func fingerprint(pair string, n int) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, pair, n)))[:20]
}

// OtherFingerprints returns the fingerprints that a finding would have if a scenario
// with the given title were its keeper, and it were among the first n about that pair.
func (r *Result) OtherFingerprints(f Finding, keeper string, n int) (prints []string) {
	for _, s := range r.compared {
		for i := 1; i <= n && s.Name == keeper; i++ {
			prints = append(prints, fingerprint(pairOf(f.steps, s.digest()), i))
		}
	}
	return prints
}
