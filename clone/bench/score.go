package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/clone/bench/validate"
	"github.com/bddup/bddup/inject/detector"
)

// Scoring turns stored detections into recall and precision. It runs no tool.
type Scoring struct {
	// Tolerance is the share of a fragment's lines that a match may miss at each end.
	Tolerance float64 `json:"tolerance"`
	// Similarity is the least that the two sides of a match must have.
	Similarity float64 `json:"requiredSimilarity"`
}

// DefaultScoring tolerates no more than leaves the edit inside a match, and requires
// less similarity than any injected clone has.
func DefaultScoring(s corpus.Settings) Scoring {
	return Scoring{Tolerance: s.Containment, Similarity: min(0.6, s.MinSimilarity)}
}

// Unit is one tool's result on one mutant system.
type Unit struct {
	Tool    string
	System  store.System
	Mutator corpus.Mutator
	// Operators are those that made the mutant.
	Operators []string
	store.Run
	Detected bool
	// Judged are the reported pairs that contain an injected fragment.
	Judged []Judgement
}

// Judgement says whether a reported pair is a clone.
type Judgement struct {
	store.Pair
	validate.Verdict
	// Key is of the two texts, so that one review serves every tool and system that has them.
	Key string
	// Reviewer is empty unless a review has settled it.
	Reviewer string
}

// Score returns the units of an experiment, by tool and then by system.
func (s Scoring) Score(ctx context.Context, e *store.Experiment) ([]Unit, error) {
	scorer := scorer{s, e, map[string]validate.Verdict{}}
	var units []Unit
	for _, tool := range e.Tools {
		for _, system := range e.Systems {
			if run, ok := e.Runs[store.RunKey{Tool: tool.Key, System: system.Key}]; ok && ctx.Err() == nil {
				u := Unit{Tool: tool.Name, System: system, Mutator: e.Mutator(system), Run: run}
				u.Operators = e.Operators(system)
				if run.Status == detector.Finished {
					scorer.score(&u)
				}
				units = append(units, u)
			}
		}
	}
	return units, ctx.Err()
}

type scorer struct {
	Scoring
	*store.Experiment
	verdicts map[string]validate.Verdict
}

func (s scorer) score(u *Unit) {
	selected, mutant := u.System.Selected, u.System.Mutant
	for _, p := range u.Pairs {
		a, b := p[0], p[1]
		if !s.subsumes(a, selected) || !s.subsumes(b, mutant) {
			a, b = b, a
		}
		// Two sides that overlap are alike for that reason alone.
		matches := s.subsumes(a, selected) && s.subsumes(b, mutant) && !s.subsumes(a, mutant) && !s.subsumes(b, selected)
		if !slices.ContainsFunc(p[:], func(side detector.Fragment) bool {
			return s.subsumes(side, mutant) || !s.Settings.InPlace && s.subsumes(side, selected)
		}) {
			continue
		}
		j := s.judge(u, p)
		if matches && j.Similarities.Structure >= s.Similarity {
			u.Detected = true
		}
		if review, ok := s.Reviews[j.Key]; matches && s.subsumes(selected, a) && s.subsumes(mutant, b) {
			j.Outcome, j.Reason = validate.Valid, "it is the injected clone"
		} else if ok {
			j.Outcome, j.Reason, j.Reviewer = validate.Invalid, "a review says so", cmp.Or(review.Reviewer, "unnamed")
			if review.Valid {
				j.Outcome = validate.Valid
			}
		}
		u.Judged = append(u.Judged, j)
	}
}

// subsumes is the 2009 paper's isContained, with the 2013 paper's tolerance.
func (s Scoring) subsumes(outer, inner detector.Fragment) bool {
	slack := int(s.Tolerance * float64(inner.End-inner.Start+1))
	return outer.File == inner.File && outer.Start <= inner.Start+slack && outer.End >= inner.End-slack
}

func (s scorer) judge(u *Unit, p store.Pair) Judgement {
	a, b := s.Text(u.System, p[0]), s.Text(u.System, p[1])
	if string(a) > string(b) {
		a, b = b, a
	}
	j := Judgement{Pair: p, Key: store.Digest(string(a), string(b))[:16]}
	key := fmt.Sprint(j.Key, u.Operators)
	verdict, ok := s.verdicts[key]
	if !ok {
		verdict = validate.Judge(s.Settings.Language, a, b, u.Operators)
		s.verdicts[key] = verdict
	}
	j.Verdict = verdict
	return j
}
