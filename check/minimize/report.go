package minimize

import (
	"slices"
	"time"

	"github.com/bddup/bddup/check/minimize/cover"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// version changes only if a field changes its meaning.
const version = 1

// Report is a least set, with its evidence. Scenarios are listed by file and line.
type Report struct {
	Version int `json:"version"`
	// Mutants counts those that a scenario reaches. Each is killed, a survivor, unclear or untried.
	Mutants  int `json:"mutants"`
	Killed   int `json:"killed"`
	Unclear  int `json:"unclear"`
	Untried  int `json:"untried"`
	Branches int `json:"branches"`
	// Incomplete says why some mutants were not tried with every scenario that reaches them.
	Incomplete mutation.Why `json:"incomplete,omitempty"`
	// Each scenario that passed is in Keep or Spare.
	Keep  []pat.Place `json:"keep"`
	Spare []pat.Place `json:"spare"`
	// Held are those in Keep that are there for another reason than their own kills and branches.
	Held []Held `json:"held"`
	// Seconds is the time within all scenarios, once warm, and KeepSeconds that within the set.
	Seconds     float64 `json:"seconds"`
	KeepSeconds float64 `json:"keepSeconds"`
	// Exact says that the held scenarios have no cheaper complement.
	Exact       bool `json:"exact"`
	PassesAlone bool `json:"passesAlone"`
	// TriedInOrder counts the mutants that were also tried with the set in the suite's order.
	TriedInOrder int             `json:"triedInOrder"`
	KillNothing  []pat.Place     `json:"killNothing"`
	Survivors    []runner.Mutant `json:"survivors"`
	// Curve has the set, in the order that kills soonest.
	Curve    []Point   `json:"curve"`
	FairTest *FairTest `json:"fairTest,omitempty"`
	Written  *Written  `json:"written,omitempty"`
	Warnings []string  `json:"warnings"`

	// whole is Curve for all scenarios, by file and line.
	whole []Point
}

// Held is a scenario that stays, and why.
type Held struct {
	pat.Place
	Reason string `json:"reason"`
}

// Point is a scenario, with the time spent and the mutants killed once it and those before it have run.
type Point struct {
	pat.Place
	Seconds float64 `json:"seconds"`
	Killed  int     `json:"killed"`
}

func (s *suite) report(seed uint64) *Report {
	r := &Report{
		Version: version, Mutants: len(s.mutants), Branches: len(s.takers), Incomplete: s.matrix.Why,
		Exact: s.exact, PassesAlone: s.alone, TriedInOrder: s.inOrder, FairTest: s.fairTest(seed),
		Keep: []pat.Place{}, Spare: []pat.Place{}, Held: []Held{}, KillNothing: []pat.Place{},
		Survivors: []runner.Mutant{}, Warnings: []string{},
	}
	for _, w := range slices.Concat(s.set.Warnings, s.matrix.Warnings, s.warnings) {
		if !slices.Contains(r.Warnings, w) {
			r.Warnings = append(r.Warnings, w)
		}
	}
	kills := make([][]int, len(s.scenarios))
	for n, m := range s.mutants {
		r.count(m)
		for _, i := range m.killers {
			kills[i] = append(kills[i], n)
		}
	}
	var all []int
	for i, sc := range s.scenarios {
		all = append(all, i)
		r.add(sc, len(kills[i]))
	}
	r.Curve, r.whole = s.curve(s.soonest(), kills), s.curve(all, kills)
	r.KeepSeconds, r.Seconds = end(r.Curve).Seconds, end(r.whole).Seconds
	return r
}

func (r *Report) count(m mutant) {
	switch {
	case len(m.killers) > 0:
		r.Killed++
	case m.untried, m.needsOrder:
		r.Untried++
	case m.unclear:
		r.Unclear++
	default:
		r.Survivors = append(r.Survivors, m.Mutant.Mutant)
	}
}

func (r *Report) add(sc scenario, kills int) {
	if sc.keep {
		r.Keep = append(r.Keep, sc.Place)
	} else {
		r.Spare = append(r.Spare, sc.Place)
	}
	if sc.held != "" {
		r.Held = append(r.Held, Held{sc.Place, sc.held})
	}
	if sc.judged && kills == 0 {
		r.KillNothing = append(r.KillNothing, sc.Place)
	}
}

// soonest orders the set by new kills for the time spent.
func (s *suite) soonest() []int {
	var rows [][]int
	for _, row := range s.killRows() {
		rows = append(rows, slices.DeleteFunc(slices.Clone(row), func(i int) bool { return !s.scenarios[i].keep }))
	}
	times := make([]int64, len(s.scenarios))
	for i, sc := range s.scenarios {
		times[i] = max(1, sc.took.Microseconds())
	}
	order, placed := cover.Order(times, rows), map[int]bool{}
	for _, i := range order {
		placed[i] = true
	}
	for i, sc := range s.scenarios {
		if sc.keep && !placed[i] {
			order = append(order, i)
		}
	}
	return order
}

func (s *suite) curve(order []int, kills [][]int) []Point {
	points, killed, spent := []Point{}, map[int]bool{}, time.Duration(0)
	for _, i := range order {
		for _, n := range kills[i] {
			killed[n] = true
		}
		spent += s.scenarios[i].took
		points = append(points, Point{s.scenarios[i].Place, spent.Seconds(), len(killed)})
	}
	return points
}

func end(curve []Point) Point {
	if len(curve) == 0 {
		return Point{}
	}
	return curve[len(curve)-1]
}
