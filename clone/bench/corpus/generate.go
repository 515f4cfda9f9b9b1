// Package corpus makes the mutant systems of a mutation/injection benchmark: it selects fragments
// from a repository, mutates them, and injects each pair into a subject system. It writes no file.
// A mutant system parses as well as its subject does, but need not compile.
package corpus

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/bench/mutate"
	"github.com/bddup/bddup/clone/bench/validate"
	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/inject/detector"
)

const (
	noPlace  = "the subject has no further place for the clone"
	noMutant = "no further mutant differs from the earlier ones"
)

type generator struct {
	Settings
	language    syntax.Language
	granularity syntax.Granularity
	stock       mutate.Stock
	candidates  []candidate
	hosts       []*host
	unparsed    map[string]bool // by path
	summary     Summary
	each        func(System) error
}

// Generate calls each with every mutant system, by fragment, mutator, mutant and injection, and
// stops at its first error. The same settings and sources give the same systems in the same
// order; more fragments, mutators, mutants or injections leave the others as they were.
func Generate(ctx context.Context, s Settings, repository, subject Folder, each func(System) error) (Summary, error) {
	if err := s.Validate(); err != nil {
		return Summary{}, err
	}
	if s.InPlace {
		repository = subject
	}
	g := &generator{Settings: s, each: each}
	g.language, g.granularity = syntax.Language(s.Language), syntax.Granularity(s.Granularity)
	if err := g.read(ctx, repository, subject); err != nil {
		return g.summary, err
	}
	// A fragment is not chosen for suiting the operators: what one cannot do to it is counted.
	for _, i := range g.random("select").Perm(len(g.candidates)) {
		c := g.candidates[i]
		selected, err := mutate.Parse(g.language, g.granularity, c.indent+strings.ReplaceAll(c.text, "\r\n", "\n"))
		if err != nil {
			continue
		}
		g.summary.Fragments++
		for _, m := range s.Mutators {
			if err := g.clones(ctx, c.origin, selected, m); err != nil {
				return g.summary, err
			}
		}
		if g.summary.Fragments == s.Fragments {
			break
		}
	}
	if g.summary.Fragments == 0 {
		return g.summary, fmt.Errorf("%s has no %s of %d to %d lines and %d to %d tokens that parses on its own: "+
			"widen the limits, or use other sources",
			repository.Path, s.Granularity, s.MinLines, s.MaxLines, s.MinTokens, s.MaxTokens)
	}
	position := func(f Failure) int {
		return slices.IndexFunc(s.Mutators, func(m Mutator) bool { return m.Name == f.Mutator })
	}
	slices.SortFunc(g.summary.Failures, func(a, b Failure) int {
		return cmp.Or(cmp.Compare(position(a), position(b)), cmp.Compare(a.Reason, b.Reason))
	})
	return g.summary, nil
}

// random gives each purpose a stream of its own.
func (g *generator) random(purpose string) *rand.Rand {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(purpose))
	return rand.New(rand.NewPCG(g.Seed, hash.Sum64()))
}

func (g *generator) read(ctx context.Context, repository, subject Folder) error {
	g.unparsed = map[string]bool{}
	random, ends := g.random("stock"), g.random("ends")
	collect := func(name string, f *syntax.File) {
		g.stock.Add(random, f)
		g.addCandidates(ends, name, f)
	}
	if !g.InPlace {
		if err := g.eachFile(ctx, repository, collect); err != nil {
			return err
		}
	}
	err := g.eachFile(ctx, subject, func(name string, f *syntax.File) {
		h := newHost(name, subject.Files[name], f, g.granularity)
		if h == nil {
			g.unparsed[filepath.Join(subject.Path, name)] = true
			return
		} else if len(h.places) > 0 {
			g.hosts = append(g.hosts, h)
		}
		if g.InPlace {
			collect(name, f)
		}
	})
	g.summary.Candidates, g.summary.Unparsed = len(g.candidates), len(g.unparsed)
	if err == nil && len(g.hosts) == 0 {
		return fmt.Errorf("%s has no place for a %s: use a subject with %s files that parse, saved as UTF-8",
			subject.Path, g.Granularity, g.Language)
	}
	return err
}

// clones makes the mutants of a fragment by one mutator, and their systems.
func (g *generator) clones(
	ctx context.Context, origin detector.Fragment, selected *mutate.Fragment, m Mutator,
) error {
	// After so many draws in a row that repeat a mutant, there is hardly another.
	const maxRepeats = 5
	seen := map[string]bool{}
	for draw, repeats := 0, 0; len(seen) < int(g.Mutants) && ctx.Err() == nil; draw++ {
		purpose := fmt.Sprint(g.summary.Fragments, m.Operators, m.Name)
		if draw > 0 {
			purpose += fmt.Sprint(" ", draw)
		}
		random := g.random(purpose)
		mutant, operators, err := g.mutant(random, selected, m)
		if err != nil && draw == 0 {
			g.fail(m, err.Error())
			break
		} else if err != nil || seen[mutant.Text()] {
			if repeats++; repeats == maxRepeats {
				g.fail(m, noMutant)
				break
			}
			continue
		}
		seen[mutant.Text()], repeats = true, 0
		if slices.Equal(operators, m.Operators) && !m.Random {
			operators = nil
		}
		clone := System{Mutator: m.Name, Operators: operators, Origin: origin}
		if placed, err := g.systems(ctx, random, clone, selected.Text(), mutant.Text()); err != nil {
			return err
		} else if !placed {
			g.fail(m, noPlace)
			break
		}
	}
	return ctx.Err()
}

// mutant draws a mutant, and says which operators made it.
func (g *generator) mutant(
	random *rand.Rand, selected *mutate.Fragment, m Mutator,
) (*mutate.Fragment, []string, error) {
	o := mutate.Options{
		Random: random, Stock: &g.stock, Containment: g.Containment,
		Throughout: g.Edits > 1 && (m.Random || len(m.Operators) == 1),
		Allow: func(mutant *mutate.Fragment) bool {
			s := validate.Measure(g.Language, []byte(selected.Text()), []byte(mutant.Text()))
			return g.fits(mutant.Size()) && min(s.Structure, s.Statements) >= g.MinSimilarity
		},
	}
	starts, further := m.draw(random, int(g.Edits))
	var err error
	for _, start := range starts {
		var mutant *mutate.Fragment
		if mutant, err = mutate.Apply(selected, start, o); err == nil {
			mutant, applied := mutate.Extend(selected, mutant, further, o)
			return mutant, slices.Concat(start, applied), nil
		}
	}
	return nil, nil, err
}

// systems injects a clone as often as asked, and reports whether there were places for that.
func (g *generator) systems(
	ctx context.Context, random *rand.Rand, clone System, selected, mutant string,
) (bool, error) {
	var made []System
	for range g.Injections {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		system, ok := g.inject(random, clone.Origin, selected, mutant, made)
		if !ok {
			return false, nil
		}
		made = append(made, System{Selected: system.Selected, Mutant: system.Mutant})
		system.Mutator, system.Operators = clone.Mutator, clone.Operators
		if err := g.each(system); err != nil {
			return false, err
		}
		g.summary.Systems++
	}
	return true, nil
}

func (g *generator) fail(m Mutator, reason string) {
	failures := g.summary.Failures
	if i := slices.IndexFunc(failures, func(f Failure) bool { return f.Mutator == m.Name && f.Reason == reason }); i >= 0 {
		failures[i].Count++
	} else {
		g.summary.Failures = append(failures, Failure{Mutator: m.Name, Reason: reason, Count: 1})
	}
}
