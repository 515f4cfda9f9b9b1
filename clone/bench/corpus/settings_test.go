package corpus

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestParseMutator(t *testing.T) {
	for text, want := range map[string]string{
		"mixed=mSRI+mILs":  "{mixed [mSRI mILs] false} 3",
		" a = mCR + mCW_A": "{a [mCR mCW_A] false} 4",
		"mRPE":             "{mRPE [mRPE] false} 2",
		"mCF_A + mCF_A":    "{mCF_A+mCF_A [mCF_A mCF_A] false} 1",
		"a=mSRI+":          `no operator is called ""`,
		"a=msri":           `no operator is called "msri"`,
		"=mSRI":            "cannot name a mutator",
		"a|b=mSRI":         "cannot name a mutator",
		"mILs=mDLs":        "has the name of an operator",
	} {
		m, err := ParseMutator(text)
		got := fmt.Sprint(m, m.Type())
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	if s := Defaults(); s.Validate() != nil || len(s.Mutators) != 19+4 {
		t.Fatalf("the defaults are %+v: %v", s, s.Validate())
	}
	for want, change := range map[string]func(*Settings){
		"unknown language":    func(s *Settings) { s.Language = "cobol" },
		"unknown granularity": func(s *Settings) { s.Granularity = "" },
		"select 0":            func(s *Settings) { s.Fragments = 0 },
		"make 0 mutants":      func(s *Settings) { s.Mutants = 0 },
		"up to 51 edits":      func(s *Settings) { s.Edits = 51 },
		"-1 times":            func(s *Settings) { s.Injections = -1 },
		"15 to 14 lines":      func(s *Settings) { s.MaxLines = 14 },
		"0 to 2000 tokens":    func(s *Settings) { s.MinTokens = 0 },
		"similarity is NaN":   func(s *Settings) { s.MinSimilarity = math.NaN() },
		"no line to edit":     func(s *Settings) { s.Containment = 0.5 },
		"no mutator":          func(s *Settings) { s.Mutators = nil },
		"two mutators":        func(s *Settings) { s.Mutators[1] = s.Mutators[0] },
		"has 0 operators":     func(s *Settings) { s.Mutators[0].Operators = nil },
	} {
		s := Defaults()
		change(&s)
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPatch(t *testing.T) {
	edits := []Edit{{Offset: 99, Text: "4"}, {Offset: 1, Text: "2"}, {Offset: 1, Text: "3"}, {Offset: -1, Text: "1"}}
	if got := string(Patch([]byte("ab"), edits)); got != "1a23b4" || edits[0].Offset != 99 {
		t.Errorf("got %q, and the edits are now %v", got, edits)
	}
}
