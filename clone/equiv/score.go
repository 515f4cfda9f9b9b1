package equiv

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// Scored is a labelled pair with its verdict.
type Scored struct {
	Labelled
	Verdict Verdict `json:"verdict"`
	// LeftOut is why it was not run.
	LeftOut *subject.LeftOut `json:"leftOut,omitempty"`
	// Pair is the two functions that decide the verdict.
	Pair *Pair `json:"pair,omitempty"`
}

// Scores are the verdicts on a list of labelled pairs.
type Scores struct {
	// Result has the functions' pairs. The labels stand for their reviews.
	*Result
	// All has those that were reached, in the order of the list.
	All []Scored
}

const otherSignature = "types do not match"

// Sample returns n of the pairs, chosen by the seed, in their order.
func Sample(all []Labelled, n int, seed int64) (some []Labelled) {
	chosen := rand.New(rand.NewPCG(uint64(seed), 0)).Perm(len(all))[:min(n, len(all))]
	for _, i := range slices.Sorted(slices.Values(chosen)) {
		some = append(some, all[i])
	}
	return some
}

// Score judges each pair alone. If ctx or the budget ends first, it returns what is known.
func Score(ctx context.Context, labelled []Labelled, o Options) (*Scores, error) {
	ctx, cancel := o.limit(ctx)
	defer cancel()
	o.Twins, o.MinMatch = true, 0
	r, all, done := newResult(o), make([]Scored, len(labelled)), 0
	step, end := o.Progress("comparing pairs")
	defer end()
	for _, b := range backEnds {
		if !slices.ContainsFunc(labelled, func(l Labelled) bool { return l.Language == b.language }) {
			continue
		}
		err := b.with(ctx, o, r, func(s *search) error {
			return s.parallel(ctx, len(labelled), func(i int) error {
				if labelled[i].Language != b.language {
					return nil
				}
				scored, err := s.score(ctx, labelled[i])
				if err = cmp.Or(ctx.Err(), err); err == nil {
					s.mu.Lock()
					defer s.mu.Unlock()
					all[i], done = scored, done+1
					step(done, len(all))
				}
				return err
			})
		})
		if r.Stopped = err != nil && ctx.Err() != nil; r.Stopped {
			break
		} else if err != nil {
			return nil, err
		}
	}
	all = slices.DeleteFunc(all, func(s Scored) bool { return s.Verdict == "" })
	for _, s := range all {
		if s.Pair != nil {
			r.record(*s.Pair)
			r.Functions += 2
			r.Options.Paths = append(r.Options.Paths, s.Files[:]...)
		}
	}
	return &Scores{r, all}, nil
}

// score gives a labelled pair the worst verdict of its functions.
func (s *search) score(ctx context.Context, l Labelled) (Scored, error) {
	scored := Scored{Labelled: l, Verdict: Unknown}
	var sides [2][]*subject.Function
	for side, file := range l.Files {
		functions, leftOut, err := s.Extract(ctx, []string{file})
		if err != nil {
			return scored, err
		}
		var missing *subject.LeftOut
		sides[side], missing = choose(functions, leftOut, file, l.Functions[side])
		scored.LeftOut = cmp.Or(scored.LeftOut, missing)
	}
	pairs := partners(sides, l.Functions[0] != "")
	if len(pairs) == 0 && scored.LeftOut == nil {
		scored.LeftOut = &subject.LeftOut{Place: sides[1][0].Place, Kind: otherSignature}
	}
	for _, two := range pairs {
		p, leftOut, err := s.alone(ctx, two)
		if err != nil {
			return scored, err
		}
		scored.LeftOut = cmp.Or(scored.LeftOut, leftOut)
		if p != nil && (scored.Pair == nil || p.rank() > scored.Pair.rank()) {
			scored.Pair = p
		}
		if p != nil && p.Verdict == Different {
			scored.LeftOut = nil
			break
		}
	}
	if scored.LeftOut != nil {
		scored.Pair = nil
	} else if scored.Verdict = scored.Pair.Verdict; scored.Verdict != Different {
		scored.Pair.Review = map[Verdict]string{Equivalent: accepted, Different: rejected}[l.Label]
	}
	return scored, nil
}

// trivial are the kinds of functions that say nothing of what a file does.
var trivial = []string{"getter or setter", "no output", "no body", subject.NoOutputs}

// choose returns the functions of a name, or else those that no other calls. It says if one of them is left out.
func choose(all []*subject.Function, leftOut []subject.LeftOut, file, name string) (
	chosen []*subject.Function, _ *subject.LeftOut,
) {
	for _, f := range all {
		callsIt := func(g *subject.Function) bool {
			return slices.Contains(g.Calls, f.ID) && !slices.Contains(f.Calls, g.ID)
		}
		if name != "" && isNamed(f.Name, name) || name == "" && !slices.ContainsFunc(all, callsIt) {
			chosen = append(chosen, f)
		}
	}
	for _, l := range leftOut {
		if l.Name == "" || isNamed(l.Name, name) || name == "" && (chosen == nil || !slices.Contains(trivial, l.Kind)) {
			return chosen, &l
		}
	}
	if chosen == nil {
		return nil, &subject.LeftOut{Place: subject.Place{File: file, Name: name}, Kind: "no such function"}
	}
	return chosen, nil
}

// partners matches the functions of two files: by name, unless they were named or are alone.
func partners(sides [2][]*subject.Function, named bool) (pairs [][]*subject.Function) {
	single := len(sides[0]) == 1 && len(sides[1]) == 1
	for _, a := range sides[0] {
		for _, b := range sides[1] {
			if single || (named || shortName(a) == shortName(b)) && slices.Equal(classesOf(a), classesOf(b)) {
				pairs = append(pairs, []*subject.Function{a, b})
			}
		}
	}
	return pairs
}

// alone judges two functions as a group of their own.
func (s *search) alone(ctx context.Context, two []*subject.Function) (*Pair, *subject.LeftOut, error) {
	own := &search{Options: s.Options, backEnd: s.backEnd, Language: s.Language, result: newResult(s.Options)}
	own.seats, own.ratesAll = make(chan struct{}, 1), true
	groups := own.group(two)
	if len(groups) == 0 {
		detail := fmt.Sprintf("%s and %s have other signatures", two[0].Name, two[1].Name)
		return nil, &subject.LeftOut{Place: two[1].Place, Kind: otherSignature, Detail: detail}, nil
	}
	if err := own.compare(ctx, groups[0], func(int) {}); err != nil {
		return nil, nil, err
	} else if len(own.result.Pairs) == 0 {
		return nil, &own.result.LeftOut[0], nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.result.Resumed += own.result.Resumed
	maps.Copy(s.result.tests, own.result.tests)
	return &own.result.Pairs[0], nil, nil
}
