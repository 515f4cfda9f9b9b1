package mutation

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"time"

	"github.com/bddup/bddup/trace/record"
)

// Priority says what to spend the budget on. The zero Priority asks for the whole matrix.
type Priority struct {
	// Groups are scenarios that are to be compared, the most important first. They take turns. Each asks for
	// the mutants that its first scenario reaches, and first for those that none of its others reaches.
	// Otherwise, the mutants that few scenarios reach go first.
	Groups [][]Site
	// Only leaves all other mutants untried.
	Only bool
}

// Measure builds a suite and measures it once.
func Measure(ctx context.Context, o Options, p Priority) (*Matrix, error) {
	e, err := Open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	return e.Measure(ctx, p)
}

// Measure tries mutants, each in all scenarios that reach it, until the budget ends.
// If it is stopped, it returns what it has along with the error.
func (e *Engine) Measure(ctx context.Context, p Priority) (*Matrix, error) {
	why := OutOfBudget
	err := e.withinBudget(ctx, func(ctx context.Context) error {
		for first := true; first || slices.ContainsFunc(e.scenarios, isUnsurveyed); first = false {
			// A slow suite must leave time for mutants.
			half := time.Now().Add(time.Until(e.deadline) / 2)
			if err := e.survey(ctx, e.byPriority(p), half); err != nil {
				return err
			}
			if err := e.tryAll(ctx, e.queue(p), e.scenarios, "trying mutants"); err != nil {
				return err
			}
		}
		why = map[bool]Why{true: NotAsked, false: OtherShard}[p.Only && e.Shard.Count <= 1]
		return nil
	})
	if e.save(ctx); err != nil {
		why = Stopped
	}
	return e.matrix(why), err
}

func isUnsurveyed(s *scenario) bool { return !s.surveyed }

func (e *Engine) byPriority(p Priority) []*scenario {
	ranks := map[Site]int{}
	for i, site := range slices.Backward(slices.Concat(p.Groups...)) {
		ranks[site] = i - 1<<30
	}
	return slices.SortedStableFunc(slices.Values(e.scenarios), func(a, b *scenario) int {
		return ranks[a.Site] - ranks[b.Site]
	})
}

// tryAll tries mutants in scenarios. What takes too long at first waits until all have had a turn.
func (e *Engine) tryAll(ctx context.Context, mutants []*mutant, list []*scenario, stage string) error {
	for _, patient := range []bool{false, true} {
		mutants = those(mutants, func(m *mutant) bool {
			return slices.ContainsFunc(list, func(s *scenario) bool { return m.outcome(s) == Untried })
		})
		progress := record.Progress{Stage: stage, Unit: "mutants"}
		err := inLanes(ctx, e, e.lanes, progress, mutants, func(ctx context.Context, sl *slot, m *mutant) error {
			defer e.saveNowAndThen(ctx)
			return sl.try(ctx, m, sl.inLane(list...), patient)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func hashOf(parts ...any) uint64 {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return binary.BigEndian.Uint64(sum[:])
}

func (e *Engine) inShard(m *mutant) bool {
	return e.Shard.Count <= 1 || hashOf(m.key)%uint64(e.Shard.Count) == uint64(e.Shard.Index-1)
}

// shuffled returns the mutants in the order of the seed.
func (e *Engine) shuffled() []*mutant {
	ranks := map[*mutant]uint64{}
	for _, m := range e.byID {
		ranks[m] = hashOf(e.Seed, m.key)
	}
	return slices.SortedFunc(maps.Keys(ranks), func(a, b *mutant) int { return cmp.Compare(ranks[a], ranks[b]) })
}

// rarestFirst sorts mutants roughly by the number of scenarios that reach them. Those
// that few reach cost the least, and tell the most about what sets a scenario apart.
func (e *Engine) rarestFirst(mutants []*mutant) []*mutant {
	ranks := map[*mutant]int{}
	for _, m := range mutants {
		reaching := those(e.scenarios, func(s *scenario) bool { return m.outcome(s) != Unreached })
		ranks[m] = bits.Len(uint(len(reaching) / 8))
	}
	slices.SortStableFunc(mutants, func(a, b *mutant) int { return ranks[a] - ranks[b] })
	return mutants
}

// contrast returns the mutants that some cases reach, and first those that the others do not.
func contrast(all []*mutant, own, others []*scenario) []*mutant {
	reached := those(all, func(m *mutant) bool { return m.across(own) != Unreached })
	return slices.Concat(
		those(reached, func(m *mutant) bool { return m.across(others) == Unreached }),
		those(reached, func(m *mutant) bool { return m.across(others) != Unreached }))
}

// queue returns the shard's mutants in the order in which they are tried.
func (e *Engine) queue(p Priority) (queue []*mutant) {
	all := e.rarestFirst(those(e.shuffled(), e.inShard))
	var wanted [][]*mutant
	for _, sites := range those(p.Groups, func(sites []Site) bool { return len(sites) > 0 }) {
		others := those(e.scenarios, func(s *scenario) bool { return slices.Contains(sites[1:], s.Site) })
		wanted = append(wanted, contrast(all, e.at(sites[0]), others))
	}
	queued := map[*mutant]bool{}
	for len(wanted) > 0 {
		for i := range wanted {
			for len(wanted[i]) > 0 && queued[wanted[i][0]] {
				wanted[i] = wanted[i][1:]
			}
			if len(wanted[i]) > 0 {
				queue, queued[wanted[i][0]] = append(queue, wanted[i][0]), true
			}
		}
		wanted = those(wanted, func(list []*mutant) bool { return len(list) > 0 })
	}
	return append(queue, those(all, func(m *mutant) bool { return !queued[m] && !p.Only })...)
}

// columns returns the cases of each site, in the suite's order.
func (e *Engine) columns() (columns [][]*scenario) {
	index := map[Site]int{}
	for _, s := range e.scenarios {
		if _, seen := index[s.Site]; !seen {
			index[s.Site], columns = len(columns), append(columns, nil)
		}
		columns[index[s.Site]] = append(columns[index[s.Site]], s)
	}
	return columns
}

func (e *Engine) matrix(why Why) *Matrix {
	matrix, columns := &Matrix{Elapsed: time.Since(e.began), Warnings: e.Warnings()}, e.columns()
	for _, cases := range columns {
		column := Scenario{Site: cases[0].Site, Name: cases[0].Name, Unfit: unfitness(cases)}
		for _, s := range cases {
			column.Took += s.took
		}
		if matrix.Scenarios = append(matrix.Scenarios, column); column.Unfit == notRun {
			matrix.Why = why
		}
	}
	for _, m := range e.byID {
		row := m.row(len(columns))
		for i, cases := range columns {
			if matrix.Scenarios[i].Unfit == "" {
				row.Outcomes[i] = m.across(cases)
			}
		}
		// One that keeps the process from starting tells nothing of any scenario.
		if row.Has(Untried) || row.Has(Survived) || row.Has(Killed) || row.Has(Unclear) && !m.atLoad {
			matrix.Mutants = append(matrix.Mutants, row)
		}
		if row.Has(Untried) {
			matrix.Why = why
		}
	}
	slices.SortFunc(matrix.Mutants, byPlace)
	return matrix
}

func byPlace(a, b Mutant) int {
	return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column,
		cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.After, b.After), cmp.Compare(a.ID, b.ID))
}
