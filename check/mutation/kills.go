package mutation

import "github.com/bddup/bddup/pat"

// Kills gives a matrix in the form by which advice is ranked.
func (m *Matrix) Kills() *pat.Kills {
	k := &pat.Kills{Unfit: map[int32]string{}, Why: string(m.Why)}
	for i, s := range m.Scenarios {
		if k.Scenarios = append(k.Scenarios, pat.Place{File: s.File, Line: s.Line}); s.Unfit != "" {
			k.Unfit[int32(i)] = s.Unfit
		}
	}
	for _, mutant := range m.Mutants {
		row := pat.Mutant{Change: mutant.Change()}
		for i, outcome := range mutant.Outcomes {
			switch outcome {
			case Killed:
				row.Killers = append(row.Killers, int32(i))
			case Survived:
				row.Survivors = append(row.Survivors, int32(i))
			case Untried, Unclear:
				row.Open = append(row.Open, int32(i))
			}
		}
		k.Mutants = append(k.Mutants, row)
	}
	return k
}

// Change says what a mutant does to the code.
func (m Mutant) Change() pat.Change {
	return pat.Change{File: m.File, Line: m.Line, Before: m.Before, After: m.After}
}
