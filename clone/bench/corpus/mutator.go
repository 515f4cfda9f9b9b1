package corpus

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/bench/mutate"
)

// Mutator is a sequence of operators, applied one after the other.
type Mutator struct {
	Name      string   `json:"name"`
	Operators []string `json:"operators"`
	// Random makes it draw another sequence from the operators for each mutant.
	Random bool `json:"random,omitempty"`
}

// Type is the type of the clones that m makes: the highest among its operators.
func (m Mutator) Type() int {
	highest := 0
	for _, name := range m.Operators {
		o, _ := mutate.Lookup(name)
		highest = max(highest, o.Type)
	}
	return highest
}

// ParseMutator reads "NAME=mSRI+mILs". Without "NAME=", the sequence is its own name.
func ParseMutator(text string) (Mutator, error) {
	name, sequence, named := strings.Cut(text, "=")
	if !named {
		sequence = text
	}
	m := Mutator{Name: strings.TrimSpace(name)}
	for o := range strings.SplitSeq(sequence, "+") {
		m.Operators = append(m.Operators, strings.TrimSpace(o))
	}
	if !named {
		m.Name = strings.Join(m.Operators, "+")
	}
	if err := m.validate(); err != nil {
		return Mutator{}, err
	}
	return m, nil
}

const maxOperators = 50

var mutatorName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_+.-]*$`)

func (m Mutator) validate() error {
	if len(m.Operators) == 0 || len(m.Operators) > maxOperators {
		return fmt.Errorf("mutator %q has %d operators: give 1 to %d, as in NAME=mSRI+mILs",
			m.Name, len(m.Operators), maxOperators)
	}
	for _, name := range m.Operators {
		if _, ok := mutate.Lookup(name); !ok {
			var names []string
			for _, o := range mutate.Operators() {
				names = append(names, o.Name)
			}
			return fmt.Errorf("mutator %q: no operator is called %q: join some of %s with +, or give all or random",
				m.Name, name, strings.Join(names, ", "))
		}
	}
	if !mutatorName.MatchString(m.Name) {
		return fmt.Errorf("%q cannot name a mutator: use letters, digits and _+.-, as in NAME=mSRI+mILs", m.Name)
	}
	if _, taken := mutate.Lookup(m.Name); taken && !slices.Equal(m.Operators, []string{m.Name}) {
		return fmt.Errorf("mutator %q has the name of an operator but does something else: rename it", m.Name)
	}
	return nil
}

// singleMutators has each operator alone.
func singleMutators() (mutators []Mutator) {
	for _, o := range mutate.Operators() {
		mutators = append(mutators, Mutator{Name: o.Name, Operators: []string{o.Name}})
	}
	return mutators
}

// randomMutators has one for each type of clone, which draws from the operators up to that type.
func randomMutators() (mutators []Mutator) {
	for kind := 1; kind <= 4; kind++ {
		m := Mutator{Name: fmt.Sprint("random", kind), Random: true}
		for _, o := range mutate.Operators() {
			if o.Type <= kind {
				m.Operators = append(m.Operators, o.Name)
			}
		}
		mutators = append(mutators, m)
	}
	return mutators
}

// ParseMutators reads several. "all" stands for each operator alone, "random" for the random mutators,
// and none for both.
func ParseMutators(texts []string) (mutators []Mutator, err error) {
	if len(texts) == 0 {
		return Defaults().Mutators, nil
	}
	groups := map[string][]Mutator{"all": singleMutators(), "random": randomMutators()}
	for _, m := range groups["random"] {
		groups[m.Name] = []Mutator{m}
	}
	for _, text := range texts {
		if group, ok := groups[strings.TrimSpace(text)]; ok {
			mutators = append(mutators, group...)
			continue
		}
		m, err := ParseMutator(text)
		if err != nil {
			return nil, err
		}
		mutators = append(mutators, m)
	}
	return mutators, nil
}

// draw plans a mutant: the first of starts that can be applied, and then as many of further as can.
// A sequence that the user spelt out is applied just once.
func (m Mutator) draw(random *rand.Rand, edits int) (starts [][]string, further []string) {
	if !m.Random {
		if len(m.Operators) == 1 && edits > 1 {
			further = slices.Repeat(m.Operators, random.IntN(edits))
		}
		return [][]string{m.Operators}, further
	}
	for _, i := range random.Perm(len(m.Operators)) {
		if o, _ := mutate.Lookup(m.Operators[i]); o.Type == m.Type() {
			starts = append(starts, []string{o.Name})
		}
	}
	for range 1 + random.IntN(max(edits-1, 1)) {
		further = append(further, m.Operators[random.IntN(len(m.Operators))])
	}
	return starts, further
}
