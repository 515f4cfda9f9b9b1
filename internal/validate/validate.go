// Package validate judges whether a pair that a tool reported is a clone.
package validate

// Outcome is what the validator makes of a pair.
type Outcome string

// The outcomes. An Unsure pair is for a person to judge.
const (
	Valid   Outcome = "valid"
	Invalid Outcome = "invalid"
	Unsure  Outcome = "unsure"
)

// Similarities are shares from 0 to 1, each of the longer fragment.
type Similarities struct {
	// Text is of tokens in order, as written.
	Text float64 `json:"text"`
	// Structure is of tokens in order, with identifiers and literals disregarded.
	Structure float64 `json:"structure"`
	// Statements is of whole statements, with identifiers and literals disregarded.
	Statements float64 `json:"statements"`
	// Vocabulary is of distinct identifiers and literals.
	Vocabulary float64 `json:"vocabulary"`
}

// Verdict is an outcome with its evidence.
type Verdict struct {
	Outcome      Outcome      `json:"outcome"`
	Similarities Similarities `json:"similarities"`
	Reason       string       `json:"reason"`
}

// Judge decides whether a and b are clones.
func Judge(language string, a, b []byte, operators []string) Verdict {
	return Verdict{Outcome: Unsure, Reason: "the validator is not implemented"}
}
