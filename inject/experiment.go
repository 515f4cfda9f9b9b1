package inject

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/inject/plant"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

const (
	// maxRounds bounds how often new mutants are made, and maxRuns how often the suite runs.
	maxRounds = 3
	maxRuns   = 40
)

// An experiment is one call of Run.
type experiment struct {
	Options
	site      *plant.Site
	suite     *suite
	makers    []*maker
	scopes    map[*original]scope
	titles    map[string]bool
	titleRand *rand.Rand
	runs      int
	// failedBefore says that the test command fails without any mutant, and took is how long it ran.
	failedBefore bool
	took         time.Duration
}

// start runs the suite as it is.
func (e *experiment) start(ctx context.Context) error {
	e.Say("running the suite as it is")
	began := time.Now()
	set, err := record.Run(ctx, e.site.Options)
	if err != nil {
		return err
	}
	if set.Aborted != "" {
		return fmt.Errorf("%s; nothing was written", set.Aborted)
	}
	e.runs, e.failedBefore, e.took = 1, set.CommandFailed, time.Since(began)
	if e.suite, err = readSuite(ctx, e.site, set); err != nil {
		return err
	}
	e.scopes, e.titles, e.titleRand = map[*original]scope{}, map[string]bool{}, newRand(e.Seed, "titles")
	for _, s := range e.suite.all {
		e.titles[s.Name] = true
	}
	e.suite.sourceless = e.Suite.CanSurvey()
	for _, op := range operators {
		if e.uses(op.name) && (!e.suite.sourceless || !slices.Contains(needSource, op.name)) {
			e.makers = append(e.makers, &maker{
				suite: e.suite, operator: op, Rand: newRand(e.Seed, op.name), made: map[madeKey]bool{},
				tally: Tally{Operator: op.name, Relation: string(op.relation)},
			})
		}
	}
	return nil
}

// giveTitle gives a mutant a title that tells nothing of it.
func (e *experiment) giveTitle(m *mutant) {
	for m.title == "" || e.titles[m.title] {
		m.title = fmt.Sprint("Case ", 1_000_000+e.titleRand.IntN(9_000_000))
	}
	e.titles[m.title] = true
}

// choose returns the mutants to plant. The suite has passed with exactly these.
func (e *experiment) choose(ctx context.Context) ([]*mutant, error) {
	for round := range maxRounds {
		fresh := e.makeMore(round)
		if len(fresh) == 0 {
			break
		}
		passed, err := e.keepPassing(ctx, nil, fresh, true)
		if err != nil {
			return nil, err
		}
		for _, m := range passed {
			m.maker.passed = append(m.maker.passed, m)
		}
	}
	for {
		chosen := e.pickInTurn()
		passed, err := e.keepPassing(ctx, nil, chosen, false)
		if err != nil || len(passed) == len(chosen) {
			return chosen, err
		}
		dropped := func(m *mutant) bool { return slices.Contains(chosen, m) && !slices.Contains(passed, m) }
		for _, k := range e.makers {
			k.passed = slices.DeleteFunc(k.passed, dropped)
		}
	}
}

// pickInTurn takes mutants that have passed from the operators in turn, up to the count.
func (e *experiment) pickInTurn() (chosen []*mutant) {
	order := shuffled(newRand(e.Seed, "turns"), e.makers)
	for turn, more := 0, true; more; turn++ {
		more = false
		for _, k := range order {
			if turn >= len(k.passed) || len(chosen) == e.Count {
				continue
			}
			m := k.passed[turn]
			if more = true; !slices.ContainsFunc(chosen, m.mayRepeat) {
				chosen = append(chosen, m)
			}
		}
	}
	place := func(m *mutant) int { return slices.Index(e.makers, m.maker) }
	slices.SortStableFunc(chosen, func(a, b *mutant) int { return place(a) - place(b) })
	return chosen
}

// mayRepeat reports whether a near miss may be a true duplicate of another: of one that
// it overlaps, or of its sibling, since glue may read two changed values as one.
func (m *mutant) mayRepeat(other *mutant) bool {
	return m.maker.relation == labels.Distinct && other.maker.relation == labels.Distinct &&
		(overlap(m.steps, other.steps) || other.maker == m.maker && other.of == m.of)
}

// makeMore returns mutants for the operators that are short of their share, with
// spares, since a run costs more than a mutant. It returns none if the count is
// reached, and the near misses have half of their share or have had a second try.
func (e *experiment) makeMore(round int) (fresh []*mutant) {
	missing := e.Count - len(e.pickInTurn())
	share := (e.Count + len(e.makers) - 1) / len(e.makers)
	lacking := 0
	for _, k := range e.makers {
		if k.relation == labels.Distinct {
			lacking += share - 2*min(len(k.passed), share)
		}
	}
	if missing == 0 && (round > 1 || lacking <= 0) {
		return nil
	}
	for _, k := range e.makers {
		want := 2 * max(share-len(k.passed), 0)
		if round > 0 && k.relation != labels.Distinct {
			want = max(want, missing)
		} else if k.relation == labels.Distinct {
			want = min(5*max(want, 2*missing*min(round, 1)), 30*share) * (round + 1)
		}
		for range want {
			m := k.next()
			if m == nil {
				break
			}
			for _, each := range append([]*mutant{m}, m.controls...) {
				e.giveTitle(each)
			}
			fresh = append(fresh, m)
		}
	}
	return fresh
}

// keepPassing returns those of the fresh mutants that pass and do no harm, beside others
// that are known to. Usually one run tells. If the build or an original fails,
// it drops the mutants that failed too, or else tries each half.
func (e *experiment) keepPassing(ctx context.Context, known, fresh []*mutant, controls bool) ([]*mutant, error) {
	if len(fresh) == 0 {
		return nil, nil
	}
	status, healthy, err := e.try(ctx, known, fresh, controls)
	if err != nil {
		return nil, err
	}
	passed := slices.DeleteFunc(slices.Clone(fresh), func(m *mutant) bool { return drop(m, status, healthy, controls) })
	switch {
	case healthy:
		return passed, nil
	case len(passed) < len(fresh):
		return e.keepPassing(ctx, known, passed, controls)
	case len(fresh) == 1 || e.runs >= maxRuns:
		for _, m := range fresh {
			m.maker.tally.Harmful++
		}
		return nil, nil
	}
	// If nothing ran, new glue is the likeliest cause, and else a near miss.
	suspect := func(m *mutant) bool { return status == nil && m.glue != nil || status != nil && m.controls != nil }
	first := slices.DeleteFunc(slices.Clone(fresh), suspect)
	second := slices.DeleteFunc(slices.Clone(fresh), func(m *mutant) bool { return !suspect(m) })
	if len(first) == 0 || len(second) == 0 {
		first, second = fresh[:len(fresh)/2], fresh[len(fresh)/2:]
	}
	if first, err = e.keepPassing(ctx, known, first, controls); err != nil {
		return nil, err
	}
	second, err = e.keepPassing(ctx, slices.Concat(known, first), second, controls)
	return slices.Concat(first, second), err
}

// drop reports whether a run has ruled a mutant out, and then counts why.
func drop(m *mutant, status map[*mutant]trace.Status, healthy, controls bool) bool {
	ran := func(m *mutant) bool { return status[m] != "" && status[m] != trace.NotRun }
	interrupted := func(c *mutant) bool { return status[c] == trace.Interrupted }
	mayProve := func(c *mutant) bool { return status[c] == trace.Failed || !healthy && !ran(c) }
	switch {
	case status[m] != trace.Passed && (healthy || ran(m)):
		m.maker.tally.Failed++
	case controls && slices.ContainsFunc(m.controls, interrupted),
		controls && m.controls != nil && !slices.ContainsFunc(m.controls, mayProve):
		m.maker.tally.Unproven++
	default:
		return false
	}
	return true
}

// try runs the suite with mutants in it. It is healthy if it ran to its end, and all passed that had before.
func (e *experiment) try(
	ctx context.Context, known, fresh []*mutant, controls bool,
) (status map[*mutant]trace.Status, healthy bool, err error) {
	all := slices.Concat(known, fresh)
	for _, m := range fresh {
		if controls {
			all = append(all, m.controls...)
		}
	}
	l, err := e.layOut(all)
	if err == nil {
		err = e.site.Try(l.changes)
	}
	if err != nil {
		return nil, false, err
	}
	o := e.site.Options
	if !o.Verbose { // mutants are expected to fail
		o.Output, o.Progress = nil, nil
	}
	if o.Timeout == 0 { // another number may make a scenario run for ever
		o.Timeout = 2*time.Minute + 10*e.took*time.Duration(1+len(all)/len(e.suite.passing))
	}
	e.runs++
	e.Say(fmt.Sprintf("running the suite with %d mutants", len(known)+len(fresh)))
	set, runErr := record.Run(ctx, o)
	if ctx.Err() != nil {
		return nil, false, errors.New("the run was interrupted; nothing was written")
	}
	if runErr != nil { // the suite ran before, so the mutants are the cause
		e.Say("the suite does not run with them (--verbose shows why), so some are left out")
		return nil, false, nil
	}
	ran := outcomes(set)
	status, healthy = map[*mutant]trace.Status{}, set.Aborted == ""
	allPassed := true
	for m, at := range l.mutants {
		status[m], allPassed = ran[at], allPassed && ran[at] == trace.Passed
	}
	for _, at := range l.originals {
		healthy = healthy && ran[at] == trace.Passed
	}
	healthy = healthy && !slices.ContainsFunc(known, func(m *mutant) bool { return status[m] != trace.Passed })
	// A test may count the scenarios, or a linter refuse the glue.
	if healthy && allPassed && set.CommandFailed && !e.failedBefore {
		e.suite.warn("the test command fails on the copy though every scenario passes; it may count them")
	}
	return status, healthy, nil
}
