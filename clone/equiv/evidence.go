package equiv

import (
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/clone/equiv/subject"
)

const leastInputs = 20

// lacks says why the evidence is too little to call two functions equivalent that never differed, or returns "".
func (t *trial) lacks() string {
	f := t.finding
	switch {
	case f.Inputs == 0:
		return "there is no input on which both finished"
	case t.oneSided[subject.Exited] > 0:
		return "one exits on an input on which the other returns"
	case t.oneSided[subject.Crashed] > 0:
		return "one crashes on an input on which the other returns"
	case t.endsOtherwise != "":
		return "they end the program in different ways for " + cut(t.endsOtherwise)
	case len(t.stalled) > 0:
		return fmt.Sprintf("only one finishes for %s; the other may never end, or runs out of memory",
			cut(t.stalled[0].Input.String()))
	case t.blind != "":
		return t.blind
	case t.oneSided[subject.Undefined] > f.Inputs:
		return fmt.Sprintf("only one is defined on %d inputs, and both on %d", t.oneSided[subject.Undefined], f.Inputs)
	case !slices.ContainsFunc(t.agreed, func(e execution) bool { return e.A.Thrown == "" }):
		return "both threw an exception on every input"
	case t.proved:
		return ""
	case f.Inputs < leastInputs:
		return fmt.Sprintf("both finished on only %d inputs, and %d are needed", f.Inputs, leastInputs)
	case !t.varied():
		return "their results never varied"
	}
	return t.lacksBranches()
}

// varied reports whether the inputs led to more than one result.
// What a function with a result throws shows only that an input was refused.
func (t *trial) varied() bool {
	var first fingerprint
	for _, e := range t.agreed {
		if e.A.Thrown != "" && (t.a.Result.Class != "void" || e.A.Thrown == "java.lang.NullPointerException") {
			continue
		}
		if digest := digestOf(e.A, nil); first == noEvidence {
			first = digest
		} else if digest != first {
			return true
		}
	}
	return false
}

func (t *trial) lacksBranches() string {
	for side, m := range []*member{t.a, t.b} {
		if t.explored[side] {
			continue
		}
		if share, least := t.finding.Coverage[side], t.search.leastCoverage; share < least {
			return fmt.Sprintf("the inputs took only %.0f%% of one's branches, and %.0f%% are needed", share, least)
		}
		for i, branch := range m.Branches() {
			if branch.Needed && !t.covered[side][i] {
				return fmt.Sprintf("no input passed one of the tests in %s, such as for a type or a pattern", m.Name)
			}
		}
	}
	return ""
}

// mutate checks the inputs. Each mutant of the function with more branches avoids one that was taken.
// Inputs that cannot tell most of these from the function would not tell another function from it either.
func (t *trial) mutate(ctx context.Context) (lack string, err error) {
	const mostMutants = 12
	side, f := 0, &t.finding
	if len(t.covered[1]) > len(t.covered[0]) {
		side = 1
	}
	var forks []int
	for i, branch := range []*member{t.a, t.b}[side].Branches() {
		if branch.Fork && t.covered[side][i] {
			forks = append(forks, i)
		}
	}
	for _, fork := range spread(mostMutants, forks) {
		noticed, err := t.notices(ctx, side, fork)
		if err != nil {
			return "", err
		}
		if f.Mutants++; noticed {
			f.Noticed++
		}
	}
	if 2*f.Noticed < f.Mutants {
		return fmt.Sprintf("the inputs notice only %d of %d mutants of one of them", f.Noticed, f.Mutants), nil
	}
	return "", nil
}

func (t *trial) notices(ctx context.Context, side, fork int) (bool, error) {
	m, order := []*member{t.a, t.b}[side], [][]int{nil, t.order}[side]
	taking := slices.DeleteFunc(slices.Clone(t.agreed), func(e execution) bool {
		return !slices.Contains(e.outcomes()[side].Covered, fork)
	})
	for _, n := range []int{3, 40} { // most mutants show at once, and many of them never end
		sample := spread(n, taking)
		inputs := inputsOf(sample)
		for i, in := range inputs {
			inputs[i] = in.Reordered(order)
		}
		outcomes, err := m.Run(ctx, inputs, subject.Mode{Avoid: &fork})
		if err != nil {
			return false, err
		}
		for i, o := range outcomes {
			if digestOf(o, nil) != digestOf(sample[i].outcomes()[side], nil) {
				return true, nil
			}
		}
	}
	return false, nil
}

// spread returns at most n, evenly apart.
func spread[T any](n int, all []T) []T {
	if len(all) <= n {
		return all
	}
	some := make([]T, n)
	for i := range some {
		some[i] = all[i*len(all)/n]
	}
	return some
}

// evidence words what speaks for a pair that is equivalent.
func (t *trial) evidence() string {
	f := t.finding
	const layout = "the same outputs on %d inputs, which took %g%% and %g%% of their branches"
	text := fmt.Sprintf(layout, f.Inputs, f.Coverage[0], f.Coverage[1])
	switch {
	case t.proved:
		text += "; the search showed that no input within the limits parts them"
	case f.Mutants > 0:
		text += fmt.Sprintf(" and noticed %d of %d mutants", f.Noticed, f.Mutants)
	}
	return text
}

// examples returns inputs for tests: those that took a new branch, and a spread of the others.
func (t *trial) examples() []subject.Input {
	const others = 30
	var novel []execution
	seen := map[[2]int]bool{}
	for _, e := range t.agreed {
		known := len(seen)
		for side, o := range e.outcomes() {
			for _, branch := range o.Covered {
				seen[[2]int{side, branch}] = true
			}
		}
		if len(seen) > known {
			novel = append(novel, e)
		}
	}
	return subject.Distinct(inputsOf(append(novel, spread(others, t.agreed)...)))
}
