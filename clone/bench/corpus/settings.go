package corpus

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/bench/mutate"
	"github.com/bddup/bddup/clone/syntax"
)

// Mutator is a sequence of operators, applied one after the other.
type Mutator struct {
	Name      string   `json:"name"`
	Operators []string `json:"operators"`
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
			return fmt.Errorf("mutator %q: no operator is called %q: join some of %s with +",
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

// Settings decide, with the sources, which mutant systems are made.
type Settings struct {
	// Language is c, csharp, go or java.
	Language string `json:"language"`
	// Granularity is function or block.
	Granularity string `json:"granularity"`
	Seed        uint64 `json:"seed"`
	// Fragments is how many to select. Each goes through every mutator.
	Fragments int       `json:"fragments"`
	Mutators  []Mutator `json:"mutators"`
	// Injections is how many mutant systems are made of each clone.
	Injections int `json:"injections"`
	// InPlace selects from the subject, ignoring the repository, and injects only the mutant.
	InPlace bool `json:"inPlace"`
	// The sizes hold for the selected fragment and for the mutant.
	MinLines  int `json:"minLines"`
	MaxLines  int `json:"maxLines"`
	MinTokens int `json:"minTokens"`
	MaxTokens int `json:"maxTokens"`
	// MinSimilarity is the least share of tokens, and of statements, that the two have in common
	// once identifiers and literals are disregarded.
	MinSimilarity float64 `json:"minSimilarity"`
	// Containment is the least distance of an edit from the fragment's ends, as a share of its lines.
	Containment float64 `json:"containment"`
}

// Defaults are the sizes, similarity and containment that the papers' authors use, with each
// operator as a mutator of its own.
func Defaults() Settings {
	s := Settings{
		Language: "java", Granularity: "function", Seed: 1, Fragments: 20, Injections: 1,
		MinLines: 15, MaxLines: 200, MinTokens: 100, MaxTokens: 2000, MinSimilarity: 0.7, Containment: 0.15,
	}
	for _, o := range mutate.Operators() {
		s.Mutators = append(s.Mutators, Mutator{Name: o.Name, Operators: []string{o.Name}})
	}
	return s
}

// maxCount bounds the number of fragments, of injections, and of tokens in a fragment.
const maxCount = 100_000

// Validate reports the first setting that makes no sense.
func (s Settings) Validate() error {
	switch _, badGranularity := syntax.GranularityNamed(s.Granularity); {
	case !slices.Contains(syntax.Languages(), syntax.Language(s.Language)):
		return fmt.Errorf("unknown language %q: use c, csharp, go or java", s.Language)
	case badGranularity != nil:
		return fmt.Errorf("unknown granularity %q: use function or block", s.Granularity)
	case s.Fragments < 1 || s.Fragments > maxCount:
		return fmt.Errorf("cannot select %d fragments: use 1 to %d", s.Fragments, maxCount)
	case s.Injections < 1 || s.Injections > maxCount:
		return fmt.Errorf("cannot inject a clone %d times: use 1 to %d", s.Injections, maxCount)
	case s.MinLines < 1 || s.MaxLines < s.MinLines:
		return fmt.Errorf("no fragment has %d to %d lines: make the least 1 or more, and the most no smaller",
			s.MinLines, s.MaxLines)
	case s.MinTokens < 1 || s.MaxTokens < s.MinTokens || s.MaxTokens > maxCount:
		return fmt.Errorf("cannot use fragments of %d to %d tokens: give a range within 1 to %d",
			s.MinTokens, s.MaxTokens, maxCount)
	case !(s.MinSimilarity >= 0 && s.MinSimilarity <= 1):
		return fmt.Errorf("the least similarity is %v: use 0 to 1", s.MinSimilarity)
	case !(s.Containment >= 0 && s.Containment < 0.5):
		return fmt.Errorf("a containment of %v leaves no line to edit: use 0 or more, and less than 0.5", s.Containment)
	case len(s.Mutators) == 0:
		return errors.New("there is no mutator: give one, as in NAME=mSRI+mILs")
	}
	seen := map[string]bool{}
	for _, m := range s.Mutators {
		if err := m.validate(); err != nil {
			return err
		}
		if seen[m.Name] {
			return fmt.Errorf("two mutators are called %q: rename one", m.Name)
		}
		seen[m.Name] = true
	}
	return nil
}

// ParseMutators reads several. None, or "all", stands for each operator alone.
func ParseMutators(texts []string) (mutators []Mutator, err error) {
	if len(texts) == 0 {
		texts = []string{"all"}
	}
	for _, text := range texts {
		if strings.TrimSpace(text) == "all" {
			mutators = append(mutators, Defaults().Mutators...)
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
