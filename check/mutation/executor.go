package mutation

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// outcome is whether a scenario has killed a mutant.
type outcome int

const (
	untried outcome = iota
	survived
	killed
	// unclear means that the scenario did not get to run, or did not end alike each time.
	unclear
)

type byMutant map[string]outcome

// rounds is how often each run that refutes a finding must come out the same.
const rounds = 5

// scenario holds what is known of one.
type scenario struct {
	site record.Site
	// unfit says why its failing would prove nothing.
	unfit   string
	reached map[string]runner.Mutant
	// took is its own time, and startUp that of the process around it.
	took, startUp time.Duration
	// focused says that it passes without the other tests of its process, and
	// clean that the process then exits with 0.
	focused, clean bool
	// outcomes has the latest answers, by mutant; own has those that it gave in a
	// process of its own, and confirmed those that held in every round.
	outcomes, own, confirmed byMutant
}

func (s *scenario) reaches(mutant string) bool {
	_, ok := s.reached[mutant]
	return ok
}

// executor runs scenarios under mutants.
type executor struct {
	suite     *record.Suite
	scenarios map[record.Site]*scenario
	// failed is set once a scenario has failed without a mutant.
	failed bool
	// work is a folder that trials may write to.
	work    string
	confine func(runner.Command, string) runner.Command
}

func (e *executor) try(ctx context.Context, t record.Trial) (record.Outcome, error) {
	t.Confine = e.confine
	return e.suite.Try(ctx, t)
}

// scenario runs a scenario on its own, once, to see what it reaches. It gives up at a deadline.
func (e *executor) scenario(ctx context.Context, place pat.Place, deadline time.Time) (*scenario, error) {
	site := record.Site{File: place.File, Line: place.Line}
	if s := e.scenarios[site]; s != nil {
		return s, nil
	}
	s := &scenario{site: site, outcomes: byMutant{}, own: byMutant{}, confirmed: byMutant{}}
	if e.scenarios[site] = s; !e.suite.Runs(site) {
		s.unfit = "is not run by the test command"
		return s, nil
	}
	for _, s.focused = range []bool{true, false} {
		o, err := e.findReached(ctx, s, max(time.Until(deadline), time.Millisecond))
		switch {
		case err != nil:
			return s, err
		case o.Late:
			s.unfit = "had not ended once when the budget ran out"
			return s, nil
		case o.Status[site] == trace.Passed:
			s.took, s.startUp, s.clean = o.Took[site], o.Elapsed-o.Took[site], !o.Failed
			return s, nil
		}
	}
	s.unfit, e.failed = "does not pass on its own", true
	return s, nil
}

func (e *executor) findReached(ctx context.Context, s *scenario, limit time.Duration) (record.Outcome, error) {
	reached := filepath.Join(e.work, "reached")
	if err := os.WriteFile(reached, nil, 0o600); err != nil {
		return record.Outcome{}, scratch.NoRoom(err)
	}
	env := []string{runner.MutantVariable + "=", runner.ReachedVariable + "=" + reached}
	o, err := e.try(ctx, record.Trial{Scenarios: []record.Site{s.site}, Env: env, Focused: s.focused, Limit: limit})
	if err != nil {
		return o, err
	}
	content, err := os.ReadFile(reached)
	s.reached = runner.ParseReached(string(content))
	return o, err
}

// trial runs scenarios that are alike in focus. Slack multiplies the time
// after which a run counts as endless.
func trial(mutant string, group []*scenario, slack int) record.Trial {
	env := []string{runner.MutantVariable + "=" + mutant, runner.ReachedVariable + "="}
	t := record.Trial{Env: env, Focused: group[0].focused}
	var took, startUp time.Duration
	for _, s := range group {
		t.Scenarios, took, startUp = append(t.Scenarios, s.site), took+s.took, max(startUp, s.startUp)
	}
	t.Limit = time.Duration(slack) * (time.Second + 5*(took+startUp))
	return t
}

func outcomeOf(status trace.Status) outcome {
	switch status {
	case trace.Passed, trace.Skipped:
		return survived
	case trace.NotRun:
		return untried
	}
	return killed
}

// run returns the outcome of a mutant in each scenario of one process. Those that
// the process did not get to are untried.
func (e *executor) run(ctx context.Context, mutant string, group []*scenario, slack int) ([]outcome, error) {
	t := trial(mutant, group, slack)
	o, err := e.try(ctx, t)
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(group))
	for i, s := range group {
		outcomes[i] = outcomeOf(o.Status[s.site])
	}
	if !o.Failed || slices.ContainsFunc(outcomes, func(f outcome) bool { return f != survived }) ||
		!slices.ContainsFunc(group, func(s *scenario) bool { return s.clean }) {
		return outcomes, nil
	}
	// A scenario can fail its test and none of its steps, as with t.Errorf. That
	// is its doing only if the process does not fail without it.
	t.Dry = true
	if o, err = e.try(ctx, t); err != nil || o.Failed {
		return outcomes, err
	}
	if len(group) == 1 {
		return []outcome{killed}, nil
	}
	for i, s := range group {
		if outcomes[i], err = e.alone(ctx, mutant, s, slack); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func (e *executor) alone(ctx context.Context, mutant string, s *scenario, slack int) (outcome, error) {
	outcomes, err := e.run(ctx, mutant, []*scenario{s}, slack)
	if err != nil || outcomes[0] == untried {
		return unclear, err
	}
	return outcomes[0], nil
}

// screen finds the outcome of a mutant in the needed scenarios, and in as many
// others as the same process gets to.
func (e *executor) screen(ctx context.Context, mutant string, needed, others []*scenario) error {
	var group []*scenario
	for _, s := range slices.Concat(needed, others) {
		fits := len(group) == 0 || s.focused == group[0].focused
		if fits && s.outcomes[mutant] == untried && s.reaches(mutant) && !slices.Contains(group, s) {
			group = append(group, s)
		}
	}
	if len(group) > 1 && slices.Contains(needed, group[0]) {
		outcomes, err := e.run(ctx, mutant, group, 1)
		if err != nil {
			return err
		}
		for i, s := range group {
			s.outcomes[mutant] = outcomes[i]
		}
	}
	isUntried := func(s *scenario) bool { return s.outcomes[mutant] == untried }
	if err := e.separate(ctx, mutant, needed, isUntried); err != nil {
		return err
	}
	// Where they differ, one may have warmed a cache or spoilt something for the other.
	first := needed[0].outcomes[mutant]
	differ := slices.ContainsFunc(needed, func(s *scenario) bool { return s.outcomes[mutant] != first })
	return e.separate(ctx, mutant, needed, func(s *scenario) bool { return differ && s.own[mutant] == untried })
}

// separate gives the chosen scenarios that reach a mutant a process each.
func (e *executor) separate(ctx context.Context, mutant string, group []*scenario, chosen func(*scenario) bool) error {
	for _, s := range group {
		if s.reaches(mutant) && chosen(s) {
			got, err := e.alone(ctx, mutant, s, 1)
			if err == nil && got == unclear { // a busy machine may have held up its start
				got, err = e.alone(ctx, mutant, s, 3)
			}
			if err != nil {
				return err
			}
			s.outcomes[mutant], s.own[mutant] = got, got
		}
	}
	return nil
}

// confirm runs a scenario on its own under a mutant, until it has ended the
// expected way in every round. A kill counts only if the scenario passes without
// the mutant in between; if it ever does not, it is unfit.
func (e *executor) confirm(ctx context.Context, mutant string, s *scenario, expected outcome) (outcome, error) {
	const slack = 2
	if known := s.confirmed[mutant]; known != untried {
		return known, nil
	}
	result := expected
	for round := 0; round < rounds && result == expected; round++ {
		got, err := e.alone(ctx, mutant, s, slack)
		if err != nil {
			return unclear, err
		}
		if got != expected && round > 0 {
			got = unclear
		}
		if result = got; got != killed {
			continue
		}
		if plain, err := e.alone(ctx, "", s, slack); err != nil {
			return unclear, err
		} else if plain != survived {
			s.unfit, result = "fails now and then without any mutant", unclear
		}
	}
	// One run against the expectation clears this finding, but is too little to refute another.
	if s.outcomes[mutant] = result; result == expected || result == unclear {
		s.confirmed[mutant] = result
	}
	return result, nil
}
