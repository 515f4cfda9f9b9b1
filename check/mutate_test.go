package check

import (
	"testing"

	"github.com/bddup/bddup/pat"
)

func TestMutantsMakeNothingGate(t *testing.T) {
	at := func(line int) pat.Place { return pat.Place{File: "a.feature", Line: line} }
	piece := func(line int, e pat.Evidence) pat.Finding {
		return pat.Finding{Kind: pat.Similar, Redundant: at(line), Mutants: &e}
	}
	plain := &pat.Result{Findings: []pat.Finding{
		{Redundant: at(1), Gates: true}, {Redundant: at(2), Gates: true}, {Redundant: at(3), Waived: "in the baseline"},
		{Redundant: at(4), Waived: "in the baseline", Proven: true},
	}}
	spare := pat.Evidence{Verdict: pat.Spare}
	ranked := &pat.Result{Mutants: &pat.Trial{}, Findings: []pat.Finding{
		piece(1, spare), piece(2, pat.Evidence{Verdict: pat.Needed, Change: &pat.Change{}}), piece(3, spare),
		{Kind: pat.Identical, Redundant: at(4), Gates: true, Proven: true, Mutants: &spare},
		piece(5, spare),
	}}
	w := &waivers{Gate: Gate{FailOn: []string{"similar"}}}
	w.carry(&Verdict{Result: plain}, &Verdict{Result: ranked})
	for _, f := range ranked.Findings {
		if line := f.Redundant.Line; f.Gates != (line == 1) || (f.Waived != "") != (line == 3 || line == 4) {
			t.Errorf("%+v", f)
		}
	}
}
