package record

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
)

// Each rerun has new processes. In one that the first run has used, both of two scenarios would
// meet what that run left behind, and it would not show that one of them depends on the other.

// rerun runs the scenarios in doubt once more: backwards, then each on its
// own if they are few, and so on by turns.
func (s *session) rerun(ctx context.Context, again []trace.Scenario, round int) error {
	slices.SortFunc(again, func(a, b trace.Scenario) int {
		return cmp.Or(a.Position-b.Position, s.origins[identify(&a)].rank-s.origins[identify(&b)].rank)
	})
	if round%2 == 0 {
		slices.Reverse(again)
	}
	const few = 24
	quick := s.launch.Replayable && !s.launch.SlowStart
	return s.replay(ctx, again, round, s.Isolate || round == 3 && quick && len(again) <= few)
}

// replay runs chosen scenarios, in the given order. After a crash, a new process takes over.
func (s *session) replay(ctx context.Context, chosen []trace.Scenario, round int, apart bool) error {
	stage := "tracing"
	if round > 1 {
		stage = "looking again"
	}
	var p *pass
	ran := false
	for rest := chosen; len(rest) > 0; {
		batch := rest
		if apart && ctx.Err() == nil {
			batch = rest[:1]
		}
		p = &pass{round: round, stage: stage, planned: true, before: len(chosen) - len(rest), total: len(chosen)}
		p.apart = apart || len(chosen) == 1 && s.position == 0
		imitated, counts, err := s.runPlanned(ctx, p, batch)
		if err != nil {
			return err
		} else if !counts {
			continue
		}
		ran = ran || slices.ContainsFunc(p.scenarios, func(e trace.Scenario) bool { return !didNotRun(e) })
		missed := except(batch, p.scenarios)
		if rest = rest[len(batch):]; p.failCrashed(ctx) && len(missed) < len(batch) {
			rest, missed = slices.Concat(missed, rest), nil
		} else if len(missed) > 0 && s.fallBack(imitated) {
			rest, missed = slices.Concat(missed, rest), nil
		}
		for _, e := range missed {
			e.Look, e.Status, e.Steps = round, trace.NotRun, nil
			p.scenarios = append(p.scenarios, e)
		}
		s.keep(ctx, p)
	}
	if p != nil && !ran {
		s.ranNone(p, &chosen[0])
	}
	return nil
}

// runPlanned runs chosen scenarios with all shortcuts that are left. If one of those does not work, it
// is given up and the pass does not count.
func (s *session) runPlanned(ctx context.Context, p *pass, chosen []trace.Scenario) (imitated, counts bool, err error) {
	direct := s.setPlan(p, chosen)
	imitated = direct && s.launch.NeedsCommands != nil
	focused := direct && p.round > 1 && s.focus(p, chosen)
	switch err = s.run(ctx, p); {
	case err != nil || ctx.Err() != nil:
	case focused && !s.focusWorks(p, chosen):
		s.launch.Focus = nil
		return imitated, false, nil
	case imitated && !s.replayWorks(p):
		s.fallBack(imitated)
		return imitated, false, nil
	}
	return imitated, true, err
}

func (s *session) ranNone(p *pass, example *trace.Scenario) {
	if s.set.Aborted == "" {
		s.show(p)
		s.set.Aborted = fmt.Sprintf("a rerun of the suite ran none of the scenarios that it was given, such as %s:%d; "+
			"see that the test command runs the suite each time, and does not skip or cache it",
			example.File, example.Line)
	}
}

// setPlan gives a pass the plan and the commands that run chosen scenarios. It
// reports whether those start test processes directly.
func (s *session) setPlan(p *pass, chosen []trace.Scenario) (direct bool) {
	direct = s.launch.Replayable
	for i := range chosen {
		o := s.origins[identify(&chosen[i])]
		p.plan, direct = append(p.plan, o.place), direct && o.replay != nil
		same := func(c runner.Command) bool { return slices.Equal(c.Args, o.replay.Args) }
		if direct && !slices.ContainsFunc(p.commands, same) {
			p.commands = append(p.commands, *o.replay)
		}
	}
	if !direct {
		p.commands = slices.Clone(s.launch.Commands)
	}
	return direct
}

// focus leaves out of a pass the tests that run none of the chosen scenarios. It reports whether there is a way to.
func (s *session) focus(p *pass, chosen []trace.Scenario) (narrowed bool) {
	if s.launch.Focus == nil {
		return false
	}
	var suites []string
	for i := range chosen {
		suites = append(suites, chosen[i].Suite)
	}
	for i, c := range p.commands {
		p.commands[i].Args = s.launch.Focus(c.Args, suites)
		narrowed = narrowed || !slices.Equal(c.Args, p.commands[i].Args)
	}
	return narrowed
}

// focusWorks reports whether each suite of the chosen scenarios has passed one in a focused pass. Until then, the
// cause of a failure may be that the suite needs what another test sets up.
func (s *session) focusWorks(p *pass, chosen []trace.Scenario) bool {
	suite := func(e trace.Scenario) identity { return identity{suite: e.Suite, dir: e.Dir} }
	for _, e := range p.scenarios {
		s.focusPassed[suite(e)] = s.focusPassed[suite(e)] || e.Status == trace.Passed
	}
	return !slices.ContainsFunc(chosen, func(e trace.Scenario) bool { return !s.focusPassed[suite(e)] })
}

// reviewReplays gives replays up if a run of all commands has shown that they are not enough.
func (s *session) reviewReplays(p *pass) {
	if len(p.plan) == 0 && s.launch.NeedsCommands != nil && s.launch.NeedsCommands() {
		s.launch.Replayable = false
	}
}

// replayWorks reports whether a scenario has passed in an imitated process. Until then, the
// imitation may be the cause of any failure.
func (s *session) replayWorks(p *pass) bool {
	passed := func(e trace.Scenario) bool { return e.Status == trace.Passed }
	s.replayPassed = s.replayPassed || slices.ContainsFunc(p.scenarios, passed)
	return s.replayPassed
}

// fallBack gives up one shortcut of a pass that has missed scenarios, and reports whether there was any.
func (s *session) fallBack(imitated bool) bool {
	switch {
	case imitated:
		s.launch.Replayable = false
	case s.launch.NarrowEnv != nil:
		s.launch.NarrowEnv = nil
	default:
		return false
	}
	return true
}
