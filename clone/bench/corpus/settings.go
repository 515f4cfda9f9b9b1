package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bddup/bddup/clone/syntax"
)

// Settings decide, with the sources, which mutant systems are made.
type Settings struct {
	// Language is c, csharp, go or java.
	Language string `json:"language"`
	// Granularity is function, block or sequence.
	Granularity string `json:"granularity"`
	Seed        uint64 `json:"seed"`
	// Fragments is how many to select. Each goes through every mutator.
	Fragments int       `json:"fragments"`
	Mutators  []Mutator `json:"mutators"`
	// Mutants is how many different ones each mutator makes of each fragment, if it can.
	Mutants Count `json:"mutants,omitzero"`
	// Edits is the most that an operator alone, or a random mutator, makes in one mutant.
	Edits Count `json:"edits,omitzero"`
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

// Count is a number that JSON leaves out if it is 1, so that a stored plan without it keeps its checksum.
type Count int

// IsZero tells encoding/json when to leave it out.
func (c Count) IsZero() bool { return c == 1 }

// Defaults are a fifth of the 2009 paper's experiment, which has 25 mutants.
func Defaults() Settings {
	return Settings{
		Language: "java", Granularity: "function", Seed: 1, Fragments: 20, Mutants: 5, Edits: 10, Injections: 1,
		Mutators: append(singleMutators(), randomMutators()...),
		MinLines: 15, MaxLines: 200, MinTokens: 100, MaxTokens: 2000, MinSimilarity: 0.7, Containment: 0.15,
	}
}

// maxCount bounds the number of fragments, mutants and injections, and of tokens in a fragment.
const maxCount = 100_000

// Validate reports the first setting that makes no sense.
func (s Settings) Validate() error {
	switch _, badGranularity := syntax.GranularityNamed(s.Granularity); {
	case !slices.Contains(syntax.Languages(), syntax.Language(s.Language)):
		return fmt.Errorf("unknown language %q: use c, csharp, go or java", s.Language)
	case badGranularity != nil:
		return badGranularity
	case s.Mutants < 1 || s.Mutants > maxCount:
		return fmt.Errorf("cannot make %d mutants of a fragment: use 1 to %d", s.Mutants, maxCount)
	case s.Edits < 1 || s.Edits > maxOperators:
		return fmt.Errorf("cannot make up to %d edits in a mutant: use 1 to %d", s.Edits, maxOperators)
	case s.Fragments < 1 || s.Fragments > maxCount:
		return fmt.Errorf("cannot select %d fragments: use 1 to %d", s.Fragments, maxCount)
	case s.Injections < 1 || s.Injections > maxCount:
		return fmt.Errorf("cannot inject a clone %d times: use 1 to %d", s.Injections, maxCount)
	}
	return cmp.Or(s.validateConstraints(), s.validateMutators())
}

func (s Settings) validateConstraints() error {
	switch {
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
	}
	return nil
}

func (s Settings) validateMutators() error {
	if len(s.Mutators) == 0 {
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
