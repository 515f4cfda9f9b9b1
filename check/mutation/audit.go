package mutation

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/record"
)

// A finding promises that deleting the redundant scenario loses nothing. So a mutant
// that this scenario kills and its keeper does not proves the finding wrong.

// findingAudit is the audit of one finding.
type findingAudit struct {
	Finding
	redundant, keep []*scenario
	// queue has the mutants still to try, once the audit has begun.
	queue []*mutant
	begun bool
}

func (fa *findingAudit) unfit() string {
	if why := unfitness(fa.redundant); why != "" && why != notRun {
		return "the redundant scenario " + why
	} else if why := unfitness(fa.keep); why != "" && why != notRun {
		return "the keeper " + why
	}
	return ""
}

func (fa *findingAudit) open() bool {
	return fa.unfit() == "" && (!fa.begun || fa.Mutant == nil && len(fa.queue) > 0)
}

// Audit tests the findings of a result that gate. If it ends early, it returns what it has along with the error.
func Audit(ctx context.Context, result *pat.Result, o Options) (*Report, error) {
	report := &Report{Version: version, Mode: result.Mode, Seed: o.Seed, Budget: o.Budget.Seconds()}
	report.Findings, report.Warnings = []Finding{}, []string{}
	gating := those(result.Findings, func(f pat.Finding) bool { return f.Gates })
	if len(gating) == 0 {
		return report, nil
	}
	e, err := Open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	return report, e.audit(ctx, gating, report)
}

func (e *Engine) audit(ctx context.Context, findings []pat.Finding, report *Report) error {
	var audits []*findingAudit
	for _, f := range findings {
		audits = append(audits, &findingAudit{
			Finding:   Finding{Kind: f.Kind, Redundant: f.Redundant, Keep: f.Keep},
			redundant: e.at(Site{File: f.Redundant.File, Line: f.Redundant.Line}),
			keep:      e.at(Site{File: f.Keep.File, Line: f.Keep.Line}),
		})
	}
	why := "the rest belong to another shard"
	var err error
	// Turns grow, so that each finding gets a few mutants early, and later ones keep all slots busy.
	for turn := 2; err == nil && slices.ContainsFunc(audits, (*findingAudit).open); turn = min(2*turn, 256) {
		if time.Now().After(e.deadline) {
			why = string(OutOfBudget)
			break
		}
		err = e.auditRound(ctx, those(audits, (*findingAudit).open), turn)
	}
	if e.save(ctx); err != nil {
		why = "the audit was stopped"
	}
	for _, fa := range audits {
		report.add(fa.conclude(why))
	}
	report.Seconds = float64(time.Since(e.began).Milliseconds()) / 1000
	report.Warnings = append(report.Warnings, e.Warnings()...)
	return err
}

// auditRound gives each open finding a turn of some mutants. What they suggest is proved even after the budget.
func (e *Engine) auditRound(ctx context.Context, open []*findingAudit, turn int) error {
	err := e.withinBudget(ctx, func(ctx context.Context) error {
		if err := e.begin(ctx, those(open, func(fa *findingAudit) bool { return !fa.begun })); err != nil {
			return err
		}
		var mutants []*mutant
		wanted := map[*mutant][]*scenario{}
		for i := range turn {
			for _, fa := range those(open, func(fa *findingAudit) bool { return fa.open() && i < len(fa.queue) }) {
				m := fa.queue[i]
				if wanted[m] == nil {
					mutants = append(mutants, m)
				}
				isNew := func(s *scenario) bool { return !slices.Contains(wanted[m], s) }
				wanted[m] = append(wanted[m], those(slices.Concat(fa.keep, fa.redundant), isNew)...)
			}
		}
		progress := record.Progress{Stage: fmt.Sprintf("auditing %d open findings", len(open)), Unit: "mutants"}
		return inLanes(ctx, e, e.lanes, progress, mutants, func(ctx context.Context, sl *slot, m *mutant) error {
			defer e.saveNowAndThen(ctx)
			return sl.try(ctx, m, sl.inLane(wanted[m]...), true)
		})
	})
	if err != nil {
		return err
	}
	return each(ctx, e, record.Progress{}, open, func(ctx context.Context, sl *slot, fa *findingAudit) error {
		return sl.judge(ctx, fa)
	})
}

// begin queues the mutants that each redundant scenario reaches, since it can kill no other.
// In a slow suite, it leaves some findings for a later round.
func (e *Engine) begin(ctx context.Context, audits []*findingAudit) error {
	var list []*scenario
	for _, fa := range audits {
		isNew := func(s *scenario) bool { return !slices.Contains(list, s) }
		list = append(list, those(slices.Concat(fa.keep, fa.redundant), isNew)...)
	}
	until := time.Now().Add(time.Until(e.deadline) / 4)
	if err := e.survey(ctx, list, until); err != nil {
		return err
	}
	list = those(list, func(s *scenario) bool { return s.fit() && !s.passedAlone })
	until = time.Now().Add(time.Until(e.deadline) / 4)
	progress := record.Progress{Stage: "running each alone"}
	err := each(ctx, e, progress, list, func(ctx context.Context, sl *slot, s *scenario) (err error) {
		if s == list[0] || time.Now().Before(until) {
			_, err = sl.checkAlone(ctx, s)
		}
		return err
	})
	all := e.shuffled()
	for _, fa := range audits {
		unready := func(s *scenario) bool { return !s.fit() || !s.passedAlone }
		if !slices.ContainsFunc(slices.Concat(fa.keep, fa.redundant), unready) {
			reached := contrast(all, fa.redundant, fa.keep)
			fa.begun, fa.Reached, fa.queue = true, len(reached), those(reached, e.inShard)
		}
	}
	return err
}

// judge counts the mutants at the head of a finding's queue that have outcomes, and proves one that speaks against it.
func (sl *slot) judge(ctx context.Context, fa *findingAudit) (err error) {
	for proved := false; len(fa.queue) > 0 && fa.Mutant == nil; fa.queue = fa.queue[1:] {
		m := fa.queue[0]
		var redundant, keep Outcome
		var unfit string
		sl.locked(func() { redundant, keep, unfit = m.across(fa.redundant), m.across(fa.keep), fa.unfit() })
		if unfit != "" || redundant == Untried || keep == Untried {
			return nil
		}
		if redundant == Killed && (keep == Survived || keep == Unreached) {
			if proved && time.Now().After(sl.deadline) {
				return nil
			}
			if redundant, keep, err = sl.prove(ctx, m, fa.redundant, fa.keep); err != nil {
				return err
			}
			proved = true
		}
		fa.count(m, redundant, keep)
	}
	return nil
}

func (fa *findingAudit) count(m *mutant, redundant, keep Outcome) {
	if redundant == Unclear || keep == Unclear {
		fa.Unclear++
		return
	}
	if fa.Tried++; keep == Killed {
		fa.KilledByKeeper++
	}
	if redundant == Killed {
		if fa.KilledByRedundant++; keep == Survived {
			fa.Mutant = new(m.Mutant)
		}
	}
}

// conclude gives the verdict. ended says why mutants are left untried.
func (fa *findingAudit) conclude(ended string) Finding {
	f := fa.Finding
	f.Untried = f.Reached - f.Tried - f.Unclear
	switch f.Verdict = NotAudited; {
	case fa.unfit() != "":
		f.Reason, f.Mutant = fa.unfit(), nil
	case f.Mutant != nil:
		f.Verdict = Wrong
	case f.Tried > 0:
		if f.Verdict = NotRefuted; f.Untried > 0 {
			f.Reason = ended
		}
	case !fa.begun || f.Untried > 0:
		f.Reason = ended
	case f.Reached == 0:
		f.Reason = "the redundant scenario reaches no mutant"
	default:
		f.Reason = "no mutant gave a clear answer"
	}
	return f
}
