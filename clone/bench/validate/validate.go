// Package validate judges whether a pair that a tool reported is a clone, knowing the operators
// that made the mutant. It shares nothing with any detector. It compares text, so it cannot tell
// that unlike code behaves alike; between a plain yes and a plain no it asks for a person.
package validate

import (
	"fmt"
	"slices"

	"github.com/bddup/bddup/clone/bench/mutate"
)

// Outcome is what the validator makes of a pair.
type Outcome string

// The outcomes. An Unsure pair is for a person to judge.
const (
	Valid   Outcome = "valid"
	Invalid Outcome = "invalid"
	Unsure  Outcome = "unsure"
)

// Verdict is an outcome with its evidence.
type Verdict struct {
	Outcome      Outcome      `json:"outcome"`
	Similarities Similarities `json:"similarities"`
	Reason       string       `json:"reason"`
}

const (
	// near is the usual least similarity of a type 3 clone.
	near = 0.7
	// plain is asked for instead when the operators do not explain the kind of difference.
	plain = 0.8
	// half is the share below which a measure is no evidence of copying.
	half = 0.5
	// fewTokens match by chance, and manyTokens take too long to compare.
	fewTokens, manyTokens = 20, 50_000
	// maxBytes is checked first, so that a huge report is not even cut into tokens.
	maxBytes = 4 << 20
)

// expected are the kinds of difference that a mutant's operators make.
type expected struct{ renamed, edited, reordered bool }

func expect(operators []string) (e expected) {
	for _, name := range operators {
		o, _ := mutate.Lookup(name)
		e.renamed = e.renamed || o.Type == 2
		e.edited = e.edited || o.Type >= 3 || name == "mRPE"
		e.reordered = e.reordered || o.Type == 4
	}
	return e
}

// Judge decides whether a and b, the lines that a tool reported, are clones. They need not parse.
// Their order does not matter.
func Judge(language string, a, b []byte, operators []string) Verdict {
	if _, known := dialects[language]; !known {
		return Verdict{Outcome: Unsure, Reason: fmt.Sprintf("the validator does not know the language %q", language)}
	}
	tooLong := Verdict{Outcome: Unsure, Reason: "too long to compare"}
	if max(len(a), len(b)) > maxBytes {
		return tooLong
	}
	x, y := read(language, a), read(language, b)
	if max(len(x.texts), len(y.texts)) > manyTokens {
		return tooLong
	}
	v := Verdict{Similarities: measure(x, y)}
	v.Outcome, v.Reason = decide(x, y, v.Similarities, expect(operators))
	return v
}

func decide(a, b fragment, s Similarities, e expected) (Outcome, string) {
	switch shorter := min(len(a.texts), len(b.texts)); {
	case shorter == 0:
		return Invalid, "one side has no code"
	case s.Structure < near && s.Text < half && s.Unordered < half && (s.Statements < half || s.Vocabulary < half):
		return Invalid, "too little in common by every measure"
	case shorter < fewTokens:
		return Unsure, "too short to tell a copy from chance"
	}
	switch why := whyCopied(a, b, s, e); {
	case why != "":
		return Valid, why
	case s.Structure >= near && s.Vocabulary < half:
		return Unsure, "alike in shape, but with few names in common"
	case s.Structure >= near && s.Statements >= near && !e.edited:
		return Unsure, "alike, but with differences that the operators do not explain"
	}
	return Unsure, "partly alike"
}

// whyCopied gives the evidence that one fragment is a copy of the other, or nothing.
func whyCopied(a, b fragment, s Similarities, e expected) string {
	least := plain
	if e.edited {
		least = near
	}
	// Names in common tell a copy from code that merely has the same shape.
	sharesNames := s.Vocabulary >= half && (s.Text >= least || e.renamed)
	switch {
	case s.Text == 1:
		return "the same but for layout and comments"
	case s.Structure == 1 && (s.Vocabulary >= half || renamedOneToOne(a, b) && varied(a)):
		return "the same but for names and literals"
	case s.Structure >= least && s.Statements >= least && sharesNames:
		return "most tokens, statements and names are the same"
	case e.edited && s.Text >= plain && s.Vocabulary >= plain:
		return "the same but for small edits within statements"
	case e.reordered && s.Unordered >= plain:
		return "the same statements in another order"
	}
	return ""
}

// renamedOneToOne reports whether two fragments of one shape use their names in the same pattern.
func renamedOneToOne(a, b fragment) bool {
	forth, back := map[string]int{}, map[string]int{}
	for i, shape := range a.shapes {
		if shape != nameShape {
			continue
		}
		if forth[a.texts[i]] != back[b.texts[i]] {
			return false
		}
		forth[a.texts[i]], back[b.texts[i]] = i+1, i+1
	}
	return true
}

// varied is false of tables and runs of like calls, which have one shape whoever writes them.
func varied(f fragment) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(f.statements)))) >= 5
}
