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

// hearing is the audit of one finding.
type hearing struct {
	Finding
	redundant, keep *subject
	// queue has the mutants still to try. It is filled at the finding's first turn.
	queue []string
	spent time.Duration
}

func (h *hearing) unfit() string {
	switch {
	case h.redundant != nil && h.redundant.unfit != "":
		return "the redundant scenario " + h.redundant.unfit
	case h.keep != nil && h.keep.unfit != "":
		return "the keeper " + h.keep.unfit
	}
	return ""
}

func (h *hearing) open() bool {
	return h.keep == nil || h.unfit() == "" && h.Mutant == nil && len(h.queue) > 0
}

// auditor is one call of Run.
type auditor struct {
	Options
	lab      lab
	hearings []*hearing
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
			a.hearings = append(a.hearings, &hearing{Finding: Finding{Kind: f.Kind, Redundant: Place(f.Redundant), Keep: Place(f.Keep)}})
		}
	}
	report := &Report{Version: version, Mode: result.Mode, Seed: o.Seed, Budget: o.Budget.Seconds(), Findings: []Finding{}, Warnings: []string{}}
	if len(a.hearings) == 0 {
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
	a.lab = lab{suite: suite, work: work.Path, subjects: map[record.Site]*subject{}}
	if !o.Unconfined {
		if a.lab.confine, err = confinement(o.Run, work.Path); err != nil {
			return nil, err
		}
	}
	began := time.Now()
	a.deadline = began.Add(o.Budget)
	err = a.hearAll(ctx)
	report.Seconds, report.Warnings = time.Since(began).Round(time.Millisecond).Seconds(), append(report.Warnings, suite.Warnings()...)
	if a.lab.failed && !o.Unconfined {
		report.Warnings = append(report.Warnings, "scenarios ran confined; one that needs a running server, "+
			"or writes outside the project and TMPDIR, passes only with --unconfined")
	}
	ended := "the budget ran out"
	if err != nil {
		ended = "the audit was stopped"
	}
	for _, h := range a.hearings {
		report.add(h.conclude(ended))
	}
	return report, err
}

// hearAll gives each turn to the finding that has had the least time.
func (a *auditor) hearAll(ctx context.Context) error {
	for time.Now().Before(a.deadline) {
		open := slices.DeleteFunc(slices.Clone(a.hearings), func(h *hearing) bool { return !h.open() })
		if len(open) == 0 {
			break
		}
		a.Run.Report(record.Progress{Stage: fmt.Sprintf("auditing: %d of %d findings open, %v left",
			len(open), len(a.hearings), time.Until(a.deadline).Round(time.Second))})
		h := slices.MinFunc(open, func(a, b *hearing) int { return cmp.Compare(a.spent, b.spent) })
		began := time.Now()
		if err := a.turn(ctx, h, open); err != nil {
			return err
		}
		h.spent += max(1, time.Since(began))
	}
	return nil
}

// turn tries a finding's next mutant. Other findings' scenarios ride along if
// that is cheaper than a process of their own; their turn will find the answer.
func (a *auditor) turn(ctx context.Context, h *hearing, open []*hearing) error {
	if h.keep == nil {
		if err := a.begin(ctx, h); err != nil || !h.open() {
			return err
		}
	}
	mutant := h.queue[0]
	var riders []*subject
	for _, other := range open {
		if other.keep != nil && other.redundant.reaches(mutant) && other.keep.took+other.redundant.took < h.redundant.startUp {
			riders = append(riders, other.keep, other.redundant)
		}
	}
	// The keeper goes first, so that no state which another left can make it fail.
	if err := a.lab.screen(ctx, mutant, []*subject{h.keep, h.redundant}, riders); err != nil {
		return err
	}
	return a.judge(ctx, h, mutant)
}

// begin lines up the mutants that the redundant scenario reaches, since it can
// kill no other. Those that the keeper does not reach come first.
func (a *auditor) begin(ctx context.Context, h *hearing) (err error) {
	if h.redundant, err = a.lab.subject(ctx, record.Site{File: h.Redundant.File, Line: h.Redundant.Line}, a.deadline); err != nil {
		return err
	}
	if h.keep, err = a.lab.subject(ctx, record.Site{File: h.Keep.File, Line: h.Keep.Line}, a.deadline); err != nil || h.unfit() != "" {
		return err
	}
	// All findings have one order, so that they can share runs.
	ranks := map[string]string{}
	for mutant := range h.redundant.reached {
		ranks[mutant] = fmt.Sprintf("%t %x", h.keep.reaches(mutant), sha256.Sum256(fmt.Append(nil, a.Seed, mutant)))
	}
	h.queue = slices.SortedFunc(maps.Keys(ranks), func(a, b string) int { return cmp.Compare(ranks[a], ranks[b]) })
	h.Reached = len(h.queue)
	return nil
}

// judge counts a screened mutant, and confirms it if it speaks against the finding.
func (a *auditor) judge(ctx context.Context, h *hearing, mutant string) (err error) {
	redundant, keep := h.redundant.fates[mutant], cmp.Or(h.keep.fates[mutant], survived) // it is not run for what it does not reach
	if redundant == killed && keep == survived {
		if redundant, err = a.lab.prove(ctx, mutant, h.redundant, killed); err == nil && redundant == killed {
			keep, err = a.lab.prove(ctx, mutant, h.keep, survived)
		}
		if err != nil {
			return err
		}
	}
	if h.queue = h.queue[1:]; redundant == unclear || keep == unclear {
		h.Unclear++
		return nil
	}
	if h.Tried++; keep == killed {
		h.KilledByKeeper++
	}
	if redundant == killed {
		if h.KilledByRedundant++; keep == survived {
			h.Mutant = new(h.redundant.reached[mutant])
		}
	}
	return nil
}

// conclude gives the verdict. ended says why an open finding got no more turns.
func (h *hearing) conclude(ended string) Finding {
	f := h.Finding
	f.Untried = f.Reached - f.Tried - f.Unclear
	switch f.Verdict = NotAudited; {
	case h.unfit() != "":
		f.Reason, f.Mutant = h.unfit(), nil
	case f.Mutant != nil:
		f.Verdict = Wrong
	case f.Tried > 0:
		if f.Verdict = NotRefuted; f.Untried > 0 {
			f.Reason = ended
		}
	case h.open():
		f.Reason = ended
	case f.Reached == 0:
		f.Reason = "the redundant scenario reaches no mutant"
	default:
		f.Reason = "no mutant gave a clear answer"
	}
	return f
}
