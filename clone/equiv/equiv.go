// Package equiv finds functions that behave alike, by running them.
//
// It groups functions by signature, splits each group by its outputs on shared
// inputs, and runs the pairs that still agree on each other's inputs. A pair is
// different only if both gave other outputs for one input, twice. It is equivalent
// only as far as the inputs that were tried; that is evidence, and no proof.
package equiv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/clone/equiv/clang"
	"github.com/bddup/bddup/clone/equiv/java"
	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/internal/sys/sandbox"
	"github.com/bddup/bddup/internal/sys/scratch"
)

// Options say what to compare.
type Options struct {
	Paths  []string
	Limits subject.Limits
	// Functions, if set, are the names of the only ones to compare.
	Functions []string
	// MinMatch is the least match rate at which a different pair is listed.
	MinMatch float64
	// Twins compares textual twins too.
	Twins bool
	// Resume, if set, names this program. Verdicts that it has reached before are then reused.
	Resume string
	Jobs   int
	// Unconfined lets the code run where it cannot be confined.
	Unconfined bool
	// Progress starts a stage, and returns what to call for each of its steps and at its end.
	Progress func(stage string) (step func(done, total int), end func())
}

// Verdict is what the runs showed of a pair.
type Verdict string

// The verdicts.
const (
	Equivalent Verdict = "equivalent"
	Different  Verdict = "different"
	Unknown    Verdict = "unknown"
)

// Pair is two functions with their verdict.
type Pair struct {
	A subject.Place `json:"a"`
	B subject.Place `json:"b"`
	Finding
	// Review is "accepted" or "rejected" once a person has judged the pair.
	Review string `json:"review,omitempty"`

	a, b *subject.Function
}

// Finding is all of a Pair that does not depend on where its functions stand.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	// MatchRate is the percentage of the compared inputs on which the outputs agree.
	MatchRate      float64         `json:"matchRate"`
	Counterexample *Counterexample `json:"counterexample"`
	// Inputs counts those on which both finished, and Discarded the others.
	Inputs    int `json:"inputs"`
	Discarded int `json:"discarded"`
	// Coverage is the percentage of each one's branches that the compared inputs took.
	Coverage [2]float64 `json:"coverage"`
	// Match is "exact" or "type-class".
	Match string `json:"match"`
	// Order is set if b's parameter i takes argument Order[i].
	Order  []int    `json:"order,omitempty"`
	Reason string   `json:"reason"`
	Notes  []string `json:"notes,omitempty"`
}

// Counterexample is an input, in the order of a's parameters, with what each function did.
type Counterexample struct {
	Input subject.Input   `json:"input"`
	A     subject.Outcome `json:"a"`
	B     subject.Outcome `json:"b"`
}

// Result lists pairs and left-out functions in the order of their places.
type Result struct {
	Options Options
	// Functions counts those that can be run, whether or not another has their signature.
	Functions int
	Pairs     []Pair
	LeftOut   []subject.LeftOut
	// Verdicts and Bands count the unlisted pairs too.
	Verdicts map[Verdict]int
	Bands    [len(bands)]int
	Resumed  int
}

// bands are the lower ends of the rows of the C paper's Table 2.
var bands = [...]float64{100, 80, 50, 30, 0}

// search is the work on one language.
type search struct {
	Options
	backEnd
	subject.Language
	mu     sync.Mutex
	result *Result
}

// Run compares the functions below the paths.
func Run(ctx context.Context, o Options) (*Result, error) {
	r := &Result{Options: o, Verdicts: map[Verdict]int{}}
	var named []string
	err := eachLanguage(ctx, o, r, func(s *search, functions []*subject.Function) error {
		for _, f := range functions {
			named = append(named, f.Name)
		}
		return s.run(ctx, functions)
	})
	if err != nil {
		return nil, err
	}
	for _, name := range o.Functions {
		isIt := func(full string) bool { return isNamed(full, name) }
		mayBeIt := func(l subject.LeftOut) bool { return l.Name == "" || isIt(l.Name) }
		if !slices.ContainsFunc(named, isIt) && !slices.ContainsFunc(r.LeftOut, mayBeIt) {
			return nil, fmt.Errorf("--function %s: no function has that name; check its spelling", name)
		}
	}
	slices.SortFunc(r.Pairs, func(p, q Pair) int { return cmp.Or(comparePlaces(p.A, q.A), comparePlaces(p.B, q.B)) })
	slices.SortStableFunc(r.LeftOut, func(p, q subject.LeftOut) int { return comparePlaces(p.Place, q.Place) })
	return r, nil
}

func comparePlaces(a, b subject.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
}

func isNamed(full, name string) bool { return full == name || strings.HasSuffix(full, "."+name) }

func (o Options) wants(name string) bool {
	return len(o.Functions) == 0 || slices.ContainsFunc(o.Functions, func(wanted string) bool { return isNamed(name, wanted) })
}

// eachLanguage opens the back end of each language that has files, and gives work its functions.
func eachLanguage(ctx context.Context, o Options, r *Result, work func(*search, []*subject.Function) error) error {
	found := false
	for _, b := range backEnds {
		files, err := syntax.List(o.Paths, b.language)
		if found = found || len(files) > 0; err == nil && len(files) > 0 {
			err = (&search{Options: o, backEnd: b, result: r}).with(ctx, files, work)
		}
		if err != nil && ctx.Err() != nil {
			return errors.New("the run was interrupted; the same command goes on from the pairs that are done")
		} else if err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("no C or Java file in %s; give .c or .java files, or folders that hold some",
			strings.Join(o.Paths, ", "))
	}
	return nil
}

func (s *search) with(ctx context.Context, files []string, work func(*search, []*subject.Function) error) error {
	dir, err := scratch.New()
	if err != nil {
		return err
	}
	defer dir.Remove()
	folder, err := filepath.EvalSymlinks(dir.Path)
	if err != nil {
		return scratch.NoRoom(err)
	}
	if s.Language, err = s.open(ctx, folder, s.Limits); err != nil {
		return err
	}
	defer func() { _ = s.Close() }() // the verdicts do not depend on it
	if err := sandbox.Require("the code under study", s.Unconfined); err != nil {
		return err
	}
	functions, leftOut, err := s.Extract(ctx, files)
	if err != nil {
		return err
	}
	for _, l := range leftOut {
		if l.Name == "" || s.wants(l.Name) {
			s.result.LeftOut = append(s.result.LeftOut, l)
		}
	}
	functions = slices.DeleteFunc(functions, func(f *subject.Function) bool { return !s.wants(f.Name) })
	slices.SortFunc(functions, func(a, b *subject.Function) int { return comparePlaces(a.Place, b.Place) })
	return work(s, functions)
}

func (s *search) leaveOut(f *subject.Function, kind, format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	detail := fmt.Sprintf(format, args...)
	s.result.LeftOut = append(s.result.LeftOut, subject.LeftOut{Place: f.Place, Kind: kind, Detail: detail})
}

func (s *search) run(ctx context.Context, functions []*subject.Function) error {
	groups := s.group(functions)
	var members []*member
	for _, g := range groups {
		members = append(members, g.members...)
	}
	start := func(stage context.Context, i int) error { return s.start(stage, ctx, members[i]) }
	if err := s.stage(ctx, "running "+string(s.language), len(members), start); err != nil {
		return err
	}
	var pairs []candidate
	for _, g := range groups {
		g.members = slices.DeleteFunc(g.members, func(m *member) bool { return m.Prepared == nil })
		s.result.Functions += len(g.members)
		for i, b := range g.members {
			for _, a := range g.members[:i] {
				c, err := s.screen(ctx, a, b)
				if err != nil {
					return err
				} else if c.agree || s.MinMatch < 100 && (s.rated || c.rate >= s.MinMatch) {
					pairs = append(pairs, c)
				} else {
					s.count(Different, c.rate)
				}
			}
		}
	}
	settle := func(ctx context.Context, i int) error { return s.settle(ctx, pairs[i]) }
	return s.stage(ctx, "comparing pairs", len(pairs), settle)
}

// stage does n pieces of work, Jobs at a time.
func (s *search) stage(ctx context.Context, name string, n int, work func(context.Context, int) error) error {
	step, end := s.Progress(name)
	defer end()
	g, inner := errgroup.WithContext(ctx)
	g.SetLimit(s.Jobs)
	done := 0
	for i := 0; i < n && inner.Err() == nil; i++ {
		g.Go(func() error {
			err := work(inner, i)
			s.mu.Lock()
			defer s.mu.Unlock()
			done++
			step(done, n)
			return err
		})
	}
	return cmp.Or(g.Wait(), ctx.Err())
}

func (s *search) count(v Verdict, rate float64) {
	s.result.Verdicts[v]++
	if rate >= 0 {
		s.result.Bands[slices.IndexFunc(bands[:], func(low float64) bool { return rate >= low })]++
	}
}

// settle gives a pair its verdict, from an earlier run if there is one.
func (s *search) settle(ctx context.Context, c candidate) error {
	saved := s.saved(c)
	f, resumed := saved.load()
	if !resumed {
		var err error
		if f, err = s.judge(ctx, c); err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		saved.store(f)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if resumed {
		s.result.Resumed++
	}
	if f.Inputs == 0 {
		s.count(f.Verdict, -1)
	} else {
		s.count(f.Verdict, f.MatchRate)
	}
	if f.Verdict != Different || f.MatchRate >= s.MinMatch {
		s.result.Pairs = append(s.result.Pairs, Pair{A: c.a.Place, B: c.b.Place, Finding: f, a: c.a.Function, b: c.b.Function})
	}
	return nil
}

// backEnd is a language, and how its paper compares functions.
type backEnd struct {
	language syntax.Language
	open     subject.Open
	// anyOrder lets parameters come in another order, and rated runs all tests of a
	// pair that is known to differ, for its match rate.
	anyOrder, rated bool
}

var backEnds = []backEnd{
	{syntax.C, clang.Open, true, true},
	{syntax.Java, java.Open, false, false},
}
