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
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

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
	// Budget, if set, is the time after which the run stops.
	Budget time.Duration
	// Tests keeps what Export needs to write tests.
	Tests bool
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
	// Relation says what may explain that they agree: one is a "wrapper" that calls the other, or its "overload".
	Relation string `json:"relation,omitempty"`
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
	// Alone counts, for each, the inputs on which only it finished.
	Alone [2]int `json:"alone"`
	// Mutants counts those of one function that were run, and Noticed those that the inputs told from it.
	Mutants int `json:"mutants,omitempty"`
	Noticed int `json:"noticed,omitempty"`
	// ChangesArguments says that an argument was an output.
	ChangesArguments bool `json:"changesArguments,omitempty"`
	// Coverage is the percentage of each one's branches that the compared inputs took.
	Coverage [2]float64 `json:"coverage"`
	// Match is "exact" or "type-class".
	Match string `json:"match"`
	// Order is set if b's parameter i takes argument Order[i].
	Order  []int    `json:"order,omitempty"`
	Reason string   `json:"reason"`
	Notes  []string `json:"notes,omitempty"`

	// examples are some of the inputs on which they agreed.
	examples []subject.Input
}

// Counterexample is an input, in the order of a's parameters, with what each function did.
type Counterexample struct {
	Input subject.Input   `json:"input"`
	A     subject.Outcome `json:"a"`
	B     subject.Outcome `json:"b"`
}

// Result lists pairs by their rank, and left-out functions in the order of their places.
type Result struct {
	Options Options
	// Functions counts those that ran beside another of their signature.
	Functions int
	Pairs     []Pair
	LeftOut   []subject.LeftOut
	// Verdicts and Bands count the unlisted pairs too.
	Verdicts map[Verdict]int
	Bands    [len(bands)]int
	Resumed  int
	// Stopped says that the run ended early, so that pairs are missing.
	Stopped bool

	funnel   funnel
	compared map[*subject.Function]bool
	tests    map[*subject.Function]subject.Files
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
	// seats holds a token for each job that is running.
	seats chan struct{}
	// ratesAll gives each pair the match rate of all its inputs, as the C paper does.
	ratesAll bool
}

// Run compares the functions below the paths. If ctx or the budget ends first, it returns what is known.
func Run(ctx context.Context, o Options) (*Result, error) {
	ctx, cancel := o.limit(ctx)
	defer cancel()
	r := newResult(o)
	var named []string
	err := eachLanguage(ctx, o, r, func(s *search, functions []*subject.Function) error {
		for _, f := range functions {
			named = append(named, f.Name)
		}
		return s.run(ctx, functions)
	})
	if r.Stopped = err != nil && ctx.Err() != nil; err != nil && !r.Stopped {
		return nil, err
	}
	for _, name := range o.Functions {
		isIt := func(full string) bool { return isNamed(full, name) }
		mayBeIt := func(l subject.LeftOut) bool { return l.Name == "" || isIt(l.Name) }
		if !r.Stopped && !slices.ContainsFunc(named, isIt) && !slices.ContainsFunc(r.LeftOut, mayBeIt) {
			return nil, fmt.Errorf("--function %s: no function has that name; check its spelling", name)
		}
	}
	slices.SortFunc(r.Pairs, func(p, q Pair) int {
		return cmp.Or(p.rank()-q.rank(), comparePlaces(p.A, q.A), comparePlaces(p.B, q.B))
	})
	slices.SortStableFunc(r.LeftOut, func(p, q subject.LeftOut) int { return comparePlaces(p.Place, q.Place) })
	return r, nil
}

func newResult(o Options) *Result {
	return &Result{
		Options: o, Verdicts: map[Verdict]int{},
		compared: map[*subject.Function]bool{}, tests: map[*subject.Function]subject.Files{},
	}
}

func (o Options) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Budget > 0 {
		return context.WithTimeout(ctx, o.Budget)
	}
	return context.WithCancel(ctx)
}

func newPair(a, b *subject.Function, f Finding) Pair {
	p := Pair{A: a.Place, B: b.Place, Finding: f, a: a, b: b}
	if slices.Contains(a.Calls, b.ID) || slices.Contains(b.Calls, a.ID) {
		p.Relation = "wrapper"
	} else if a.File == b.File && a.Declared().Name == b.Declared().Name {
		p.Relation = "overload"
	}
	return p
}

// rank puts first the pairs that are most likely the same work done twice.
func (p Pair) rank() int {
	rank := 3 * slices.Index([]Verdict{Equivalent, Unknown, Different}, p.Verdict)
	switch {
	case p.Verdict == Different:
	case p.Relation != "":
		rank += 2
	case p.Match != exact:
		rank++
	}
	return rank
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
			err = b.with(ctx, o, r, func(s *search) error { return s.extract(ctx, files, work) })
		}
		if err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("no C or Java file in %s; give .c or .java files, or folders that hold some",
			strings.Join(o.Paths, ", "))
	}
	return nil
}

// with opens the back end for some work.
func (b backEnd) with(ctx context.Context, o Options, r *Result, work func(*search) error) error {
	s := &search{Options: o, backEnd: b, result: r, seats: make(chan struct{}, o.Jobs)}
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
	return work(s)
}

func (s *search) extract(ctx context.Context, files []string, work func(*search, []*subject.Function) error) error {
	functions, leftOut, err := s.Extract(ctx, files)
	if err != nil {
		return err
	}
	before := len(s.result.LeftOut)
	for _, l := range leftOut {
		if l.Name == "" || s.wants(l.Name) {
			s.result.LeftOut = append(s.result.LeftOut, l)
		}
	}
	functions = slices.DeleteFunc(functions, func(f *subject.Function) bool { return !s.wants(f.Name) })
	slices.SortFunc(functions, func(a, b *subject.Function) int { return comparePlaces(a.Place, b.Place) })
	s.result.funnel.Found += len(functions) + len(s.result.LeftOut) - before
	return work(s, functions)
}

func bandOf(rate float64) int {
	return slices.IndexFunc(bands[:], func(low float64) bool { return rate >= low })
}

func (s *search) leaveOut(f *subject.Function, kind, format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	detail := fmt.Sprintf(format, args...)
	s.result.LeftOut = append(s.result.LeftOut, subject.LeftOut{Place: f.Place, Kind: kind, Detail: detail})
}

// backEnd is a language, and how its paper compares functions.
type backEnd struct {
	language syntax.Language
	open     subject.Open
	// anyOrder lets parameters of one class come in another order, and rated runs all tests of a
	// pair that is known to differ, for its match rate.
	anyOrder, rated bool
	// dropsTwins keeps one of the functions that differ only in names and layout.
	dropsTwins bool
	// leastCoverage leaves room for the branches of helpers that no call from the function can take.
	leastCoverage float64
}

var backEnds = []backEnd{
	{syntax.C, clang.Open, true, true, false, 75},
	{syntax.Java, java.Open, false, false, true, 60},
}
