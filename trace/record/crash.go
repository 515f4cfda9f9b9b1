package record

import (
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/trace"
)

// failCrashed counts the scenarios in which a process died as failed, and reports whether there are any.
func (p *pass) failCrashed(ctx context.Context) (crashed bool) {
	for i := range p.scenarios {
		e := &p.scenarios[i]
		if e.Status != trace.Interrupted || ctx.Err() != nil {
			continue
		}
		if e.Status, crashed = trace.Failed, true; p.round == 1 {
			p.warnings = append(p.warnings, "the suite's process ended"+whileRunning(e)+", so it counts as failed")
		}
	}
	return crashed
}

func whileRunning(e *trace.Scenario) string {
	return fmt.Sprintf(" while %s:%d (%q) was running", e.File, e.Line, e.Name)
}

// resume runs what a crash has kept the first pass from running. The suite is listed
// anew, since a process that dies does not announce its later suites.
func (s *session) resume(ctx context.Context, first *pass) error {
	listing := &pass{round: 1, stage: "tracing", planned: true, commands: s.launch.Commands}
	if err := s.run(ctx, listing); err != nil {
		return err
	}
	announced := slices.Concat(first.scenarios, listing.scenarios)
	first.scenarios = slices.DeleteFunc(first.scenarios, didNotRun)
	s.keep(ctx, first)
	return s.replay(ctx, except(announced, first.scenarios), 1, false)
}

func didNotRun(e trace.Scenario) bool { return e.Status == trace.NotRun }

func wasInterrupted(e trace.Scenario) bool { return e.Status == trace.Interrupted }

// except returns each of the scenarios that are not among others, once.
func except(scenarios, others []trace.Scenario) (rest []trace.Scenario) {
	seen := map[identity]bool{}
	for i := range others {
		seen[identify(&others[i])] = true
	}
	for _, e := range scenarios {
		if id := identify(&e); !seen[id] {
			seen[id], rest = true, append(rest, e)
		}
	}
	return rest
}
