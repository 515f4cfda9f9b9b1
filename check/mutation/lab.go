package mutation

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// fate is what became of a mutant in a scenario.
type fate int

const (
	untried fate = iota
	survived
	killed
	// unclear means that the scenario did not get to run, or did not end alike each time.
	unclear
)

// rounds is how often each part of an accusation must come out the same.
const rounds = 5

// subject is a scenario, and what is known of it.
type subject struct {
	site record.Site
	// unfit says why its failing would prove nothing.
	unfit   string
	reached map[string]runner.Mutant
	// took is its own time, and startUp that of the process around it.
	took, startUp time.Duration
	// focused says that it passes without the other tests of its process, and
	// clean that the process then exits with 0.
	focused, clean bool
	// fates has the latest answers, by mutant; own has those that it gave in a
	// process of its own, and proven those that held in every round.
	fates, own, proven map[string]fate
}

func (s *subject) reaches(mutant string) bool {
	_, ok := s.reached[mutant]
	return ok
}

// lab runs scenarios under mutants.
type lab struct {
	suite    *record.Suite
	subjects map[record.Site]*subject
	// failed is set once a scenario has failed without a mutant.
	failed bool
	// work is a folder that trials may write to.
	work    string
	confine func(runner.Command, string) runner.Command
}

func (l *lab) try(ctx context.Context, t record.Trial) (record.Outcome, error) {
	t.Confine = l.confine
	return l.suite.Try(ctx, t)
}

// subject runs a scenario on its own, once, to see what it reaches. It gives up at a deadline.
func (l *lab) subject(ctx context.Context, site record.Site, deadline time.Time) (*subject, error) {
	if s := l.subjects[site]; s != nil {
		return s, nil
	}
	s := &subject{site: site, fates: map[string]fate{}, own: map[string]fate{}, proven: map[string]fate{}}
	if l.subjects[site] = s; !l.suite.Runs(site) {
		s.unfit = "is not run by the test command"
		return s, nil
	}
	for _, s.focused = range []bool{true, false} {
		o, err := l.survey(ctx, s, max(time.Until(deadline), time.Millisecond))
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
	s.unfit, l.failed = "does not pass on its own", true
	return s, nil
}

func (l *lab) survey(ctx context.Context, s *subject, limit time.Duration) (record.Outcome, error) {
	reached := filepath.Join(l.work, "reached")
	if err := os.WriteFile(reached, nil, 0o600); err != nil {
		return record.Outcome{}, scratch.NoRoom(err)
	}
	o, err := l.try(ctx, record.Trial{
		Scenarios: []record.Site{s.site}, Env: []string{runner.MutantVariable + "=", runner.ReachedVariable + "=" + reached}, Focused: s.focused, Limit: limit,
	})
	if err != nil {
		return o, err
	}
	content, err := os.ReadFile(reached)
	s.reached = runner.ParseReached(string(content))
	return o, err
}

// trial runs subjects that are alike in focus. Patience multiplies the time
// after which a run counts as endless.
func trial(mutant string, group []*subject, patience int) record.Trial {
	t := record.Trial{Env: []string{runner.MutantVariable + "=" + mutant, runner.ReachedVariable + "="}, Focused: group[0].focused}
	var took, startUp time.Duration
	for _, s := range group {
		t.Scenarios, took, startUp = append(t.Scenarios, s.site), took+s.took, max(startUp, s.startUp)
	}
	t.Limit = time.Duration(patience) * (time.Second + 5*(took+startUp))
	return t
}

func fateOf(status trace.Status) fate {
	switch status {
	case trace.Passed, trace.Skipped:
		return survived
	case trace.NotRun:
		return untried
	}
	return killed
}

// run returns the fate of a mutant in each subject of one process. Those that
// the process did not get to are untried.
func (l *lab) run(ctx context.Context, mutant string, group []*subject, patience int) ([]fate, error) {
	t := trial(mutant, group, patience)
	o, err := l.try(ctx, t)
	if err != nil {
		return nil, err
	}
	fates := make([]fate, len(group))
	for i, s := range group {
		fates[i] = fateOf(o.Status[s.site])
	}
	if !o.Failed || slices.ContainsFunc(fates, func(f fate) bool { return f != survived }) ||
		!slices.ContainsFunc(group, func(s *subject) bool { return s.clean }) {
		return fates, nil
	}
	// A scenario can fail its test and none of its steps, as with t.Errorf. That
	// is its doing only if the process does not fail without it.
	t.Dry = true
	if o, err = l.try(ctx, t); err != nil || o.Failed {
		return fates, err
	}
	if len(group) == 1 {
		return []fate{killed}, nil
	}
	for i, s := range group {
		if fates[i], err = l.alone(ctx, mutant, s, patience); err != nil {
			return nil, err
		}
	}
	return fates, nil
}

func (l *lab) alone(ctx context.Context, mutant string, s *subject, patience int) (fate, error) {
	fates, err := l.run(ctx, mutant, []*subject{s}, patience)
	if err != nil || fates[0] == untried {
		return unclear, err
	}
	return fates[0], nil
}

// screen finds the fate of a mutant in the needed subjects, and in as many
// riders as the same process gets to.
func (l *lab) screen(ctx context.Context, mutant string, needed, riders []*subject) error {
	var group []*subject
	for _, s := range slices.Concat(needed, riders) {
		if s.fates[mutant] == untried && s.reaches(mutant) && !slices.Contains(group, s) && (len(group) == 0 || s.focused == group[0].focused) {
			group = append(group, s)
		}
	}
	if len(group) > 1 && slices.Contains(needed, group[0]) {
		fates, err := l.run(ctx, mutant, group, 1)
		if err != nil {
			return err
		}
		for i, s := range group {
			s.fates[mutant] = fates[i]
		}
	}
	if err := l.separate(ctx, mutant, needed, func(s *subject) bool { return s.fates[mutant] == untried }); err != nil {
		return err
	}
	// Where they differ, one may have warmed a cache or spoilt something for the other.
	differ := slices.ContainsFunc(needed, func(s *subject) bool { return s.fates[mutant] != needed[0].fates[mutant] })
	return l.separate(ctx, mutant, needed, func(s *subject) bool { return differ && s.own[mutant] == untried })
}

// separate gives the chosen subjects that reach a mutant a process each.
func (l *lab) separate(ctx context.Context, mutant string, subjects []*subject, chosen func(*subject) bool) error {
	for _, s := range subjects {
		if s.reaches(mutant) && chosen(s) {
			got, err := l.alone(ctx, mutant, s, 1)
			if err == nil && got == unclear { // a busy machine may have held up its start
				got, err = l.alone(ctx, mutant, s, 3)
			}
			if err != nil {
				return err
			}
			s.fates[mutant], s.own[mutant] = got, got
		}
	}
	return nil
}

// prove runs a scenario on its own under a mutant, until it has ended the
// expected way in every round. A kill counts only if the scenario passes without
// the mutant in between; if it ever does not, it is unfit.
func (l *lab) prove(ctx context.Context, mutant string, s *subject, expected fate) (fate, error) {
	const patience = 2
	if known := s.proven[mutant]; known != untried {
		return known, nil
	}
	result := expected
	for round := 0; round < rounds && result == expected; round++ {
		got, err := l.alone(ctx, mutant, s, patience)
		if err != nil {
			return unclear, err
		}
		if got != expected && round > 0 {
			got = unclear
		}
		if result = got; got != killed {
			continue
		}
		if plain, err := l.alone(ctx, "", s, patience); err != nil {
			return unclear, err
		} else if plain != survived {
			s.unfit, result = "fails now and then without any mutant", unclear
		}
	}
	// One run against the expectation clears this finding, but is too little to accuse another.
	if s.fates[mutant] = result; result == expected || result == unclear {
		s.proven[mutant] = result
	}
	return result, nil
}
