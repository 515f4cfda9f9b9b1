package gherkin

import "cmp"

// Phases returns the phase of each step in a run, given the keywords as a runner
// reports them, with or without the trailing space. If language is empty or not
// a dialect, English is tried first, then any dialect that knows all the keywords.
// A keyword that the dialect lacks is Unknown.
func Phases(language string, keywords []string) []Phase {
	if d := dialects()[language]; d != nil {
		phases, _ := d.phasesOf(keywords)
		return phases
	}
	best, complete := dialects()[english].phasesOf(keywords)
	if complete {
		return best
	}
	for _, d := range orderedDialects() {
		phases, ok := d.phasesOf(keywords)
		// One word can be Then here and And there, and a run seldom opens with And.
		if ok && phases[0] != Unknown {
			return phases
		}
		if ok && !complete {
			best, complete = phases, true
		}
	}
	return best
}

func (d *dialect) phasesOf(keywords []string) (phases []Phase, complete bool) {
	phases, complete = make([]Phase, len(keywords)), true
	previous := Unknown
	for i, word := range keywords {
		phase, ok := d.phase(word)
		if ok {
			phases[i] = cmp.Or(phase, previous)
		}
		previous, complete = phases[i], complete && ok
	}
	return phases, complete
}
