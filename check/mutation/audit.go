// Package mutation tests findings by mutation. A finding promises that deleting the
// redundant scenario loses nothing, so a fault in production code that this
// scenario notices and its keeper does not proves the finding wrong.
//
// It goes only by scenarios passing or failing, never by traces. It can refute a
// finding; it cannot prove one.
package mutation

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// Options say how to audit.
type Options struct {
	// Run says how the suite runs.
	Run record.Options
	// Budget is the time for running scenarios. It starts after the build.
	Budget time.Duration
	// Seed decides the order of the mutants.
	Seed uint64
	// Unconfined lets mutants run with the user's files and network.
	Unconfined bool
}

// findingAudit is the audit of one finding.
type findingAudit struct {
	Finding
	redundant, keep *scenario
	// queue has the mutants still to try. It is filled at the finding's first turn.
	queue []string
	spent time.Duration
}

func (fa *findingAudit) unfit() string {
	switch {
	case fa.redundant != nil && fa.redundant.unfit != "":
		return "the redundant scenario " + fa.redundant.unfit
	case fa.keep != nil && fa.keep.unfit != "":
		return "the keeper " + fa.keep.unfit
	}
	return ""
}

func (fa *findingAudit) open() bool {
	return fa.keep == nil || fa.unfit() == "" && fa.Mutant == nil && len(fa.queue) > 0
}

// auditor is one call of Run.
type auditor struct {
	Options
	executor executor
	audits   []*findingAudit
	deadline time.Time
}

// Supported returns an error unless the runner of the project can build mutants.
func Supported(o record.Options) error {
	var names, languages []string
	for _, r := range o.Runners {
		if r.Sees.Has(runner.Mutants) {
			names, languages = append(names, r.Name), append(languages, r.Language)
		}
	}
	name, language := strings.Join(names, " or "), strings.Join(languages, " or ")
	switch found, _, err := o.Runners.Detect(o.Config); {
	case err != nil:
		return fmt.Errorf("no %s suite found in %s; the audit runs one in every mode, "+
			"so give the folder of a %s project", name, o.Dir, language)
	case !found.Sees.Has(runner.Mutants):
		return fmt.Errorf("the audit can mutate only %s code, and %s has a %s suite; "+
			"check a finding there with bddup explain", language, o.Dir, found.Name)
	}
	return nil
}

// Run audits the findings of a result that gate. If the audit ends early, it
// returns what it has along with the error.
func Run(ctx context.Context, result *pat.Result, o Options) (*Report, error) {
	a := &auditor{Options: o}
	for _, f := range result.Findings {
		if f.Gates {
			finding := Finding{Kind: f.Kind, Redundant: f.Redundant, Keep: f.Keep}
			a.audits = append(a.audits, &findingAudit{Finding: finding})
		}
	}
	report := &Report{Version: version, Mode: result.Mode, Seed: o.Seed, Budget: o.Budget.Seconds()}
	report.Findings, report.Warnings = []Finding{}, []string{}
	if len(a.audits) == 0 {
		return report, nil
	}
	o.Run.Mutants = true
	defer o.Run.Report(record.Progress{})
	suite, err := record.Open(ctx, o.Run)
	if err != nil {
		return nil, err
	}
	defer suite.Close()
	work, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer work.Remove()
	a.executor = executor{suite: suite, work: work.Path, scenarios: map[record.Site]*scenario{}}
	if !o.Unconfined {
		if a.executor.confine, err = confinement(o.Run, work.Path); err != nil {
			return nil, err
		}
	}
	began := time.Now()
	a.deadline = began.Add(o.Budget)
	err = a.auditAll(ctx)
	report.Seconds = time.Since(began).Round(time.Millisecond).Seconds()
	report.Warnings = append(report.Warnings, suite.Warnings()...)
	if a.executor.failed && !o.Unconfined {
		report.Warnings = append(report.Warnings, "scenarios ran confined; one that needs a running server, "+
			"or writes outside the project and TMPDIR, passes only with --unconfined")
	}
	ended := "the budget ran out"
	if err != nil {
		ended = "the audit was stopped"
	}
	for _, fa := range a.audits {
		report.add(fa.conclude(ended))
	}
	return report, err
}

// auditAll gives each turn to the finding that has had the least time.
func (a *auditor) auditAll(ctx context.Context) error {
	for time.Now().Before(a.deadline) {
		open := slices.DeleteFunc(slices.Clone(a.audits), func(fa *findingAudit) bool { return !fa.open() })
		if len(open) == 0 {
			break
		}
		a.Run.Report(record.Progress{Stage: fmt.Sprintf("auditing: %d of %d findings open, %v left",
			len(open), len(a.audits), time.Until(a.deadline).Round(time.Second))})
		fa := slices.MinFunc(open, func(a, b *findingAudit) int { return cmp.Compare(a.spent, b.spent) })
		began := time.Now()
		if err := a.turn(ctx, fa, open); err != nil {
			return err
		}
		fa.spent += max(1, time.Since(began))
	}
	return nil
}

// turn tries a finding's next mutant. Other findings' scenarios share the process if
// that is cheaper than a process of their own; their turn will find the answer.
func (a *auditor) turn(ctx context.Context, fa *findingAudit, open []*findingAudit) error {
	if fa.keep == nil {
		if err := a.begin(ctx, fa); err != nil || !fa.open() {
			return err
		}
	}
	mutant := fa.queue[0]
	var others []*scenario
	for _, other := range open {
		if other.keep != nil && other.redundant.reaches(mutant) &&
			other.keep.took+other.redundant.took < fa.redundant.startUp {
			others = append(others, other.keep, other.redundant)
		}
	}
	// The keeper goes first, so that no state which another left can make it fail.
	if err := a.executor.screen(ctx, mutant, []*scenario{fa.keep, fa.redundant}, others); err != nil {
		return err
	}
	return a.judge(ctx, fa, mutant)
}

// begin queues the mutants that the redundant scenario reaches, since it can
// kill no other. Those that the keeper does not reach come first.
func (a *auditor) begin(ctx context.Context, fa *findingAudit) (err error) {
	if fa.redundant, err = a.executor.scenario(ctx, fa.Redundant, a.deadline); err != nil {
		return err
	}
	if fa.keep, err = a.executor.scenario(ctx, fa.Keep, a.deadline); err != nil || fa.unfit() != "" {
		return err
	}
	// All findings have one order, so that they can share runs.
	ranks := map[string]string{}
	for mutant := range fa.redundant.reached {
		ranks[mutant] = fmt.Sprintf("%t %x", fa.keep.reaches(mutant), sha256.Sum256(fmt.Append(nil, a.Seed, mutant)))
	}
	fa.queue = slices.SortedFunc(maps.Keys(ranks), func(a, b string) int { return cmp.Compare(ranks[a], ranks[b]) })
	fa.Reached = len(fa.queue)
	return nil
}

// judge counts a screened mutant, and confirms it if it speaks against the finding.
func (a *auditor) judge(ctx context.Context, fa *findingAudit, mutant string) (err error) {
	// The keeper is not run for what it does not reach.
	redundant, keep := fa.redundant.outcomes[mutant], cmp.Or(fa.keep.outcomes[mutant], survived)
	if redundant == killed && keep == survived {
		if redundant, err = a.executor.confirm(ctx, mutant, fa.redundant, killed); err == nil && redundant == killed {
			keep, err = a.executor.confirm(ctx, mutant, fa.keep, survived)
		}
		if err != nil {
			return err
		}
	}
	if fa.queue = fa.queue[1:]; redundant == unclear || keep == unclear {
		fa.Unclear++
		return nil
	}
	if fa.Tried++; keep == killed {
		fa.KilledByKeeper++
	}
	if redundant == killed {
		if fa.KilledByRedundant++; keep == survived {
			fa.Mutant = new(fa.redundant.reached[mutant])
		}
	}
	return nil
}

// conclude gives the verdict. ended says why an open finding got no more turns.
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
	case fa.open():
		f.Reason = ended
	case f.Reached == 0:
		f.Reason = "the redundant scenario reaches no mutant"
	default:
		f.Reason = "no mutant gave a clear answer"
	}
	return f
}
