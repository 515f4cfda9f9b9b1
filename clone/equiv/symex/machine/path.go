// Package machine executes IR on values that are concrete and symbolic at once, and records
// the conditions under which another input would be executed in the same way.
// Unless it records a doubt, its symbolic results hold for every input that meets them.
package machine

import (
	"fmt"
	"slices"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// Kind says what a Decision leaves to be explored.
type Kind uint8

// The kinds.
const (
	Branched Kind = iota // the condition may be false
	Pinned               // the term that was fixed may have other values
	Assumed              // nothing: behaviour is undefined unless the condition holds
	Violated             // behaviour was undefined, but may not be if the condition is false
)

// Edge is one way out of a place that can branch.
type Edge struct {
	Site  int
	Taken bool
}

// Decision is a condition that held at some point of an execution.
type Decision struct {
	Cond *term.Term
	Kind Kind
	Edge Edge
}

// Ending is how an execution ended.
type Ending uint8

// The endings.
const (
	Returned  Ending = iota
	Exited           // by exit, abort or a failed assertion
	Undefined        // behaviour
	Cut              // by a limit
	Unknown          // at something that is not modelled
)

// Path is the record of one execution, which may run through several machines.
type Path struct {
	Terms *term.Builder
	// MaxSteps ends the execution. After MaxBranches it goes on with concrete values only.
	MaxSteps, MaxBranches int
	// Forced are conditions that the first decisions take, whatever the concrete values are.
	Forced []*term.Term

	Decisions []Decision
	// Edges are those taken, whether or not the input decided it.
	Edges map[Edge]bool
	// Doubts say why the record may not be exact.
	Doubts []string
	Steps  int
	// Site is where decisions are being made.
	Site int

	known    map[*term.Term]bool
	branches int
	concrete bool
}

// maxTerms bounds the memory of a search, at about 100 MB.
const maxTerms = 400_000

// Try runs f, which may use the path and its machines, and says how it ended.
func (p *Path) Try(f func()) (end Ending) {
	if p.known == nil {
		p.known, p.Edges = map[*term.Term]bool{}, map[Edge]bool{}
	}
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if end, ok = r.(Ending); !ok {
				panic(r)
			}
		}
	}()
	f()
	return Returned
}

// Doubt records why the execution proves nothing.
func (p *Path) Doubt(format string, args ...any) {
	if s := fmt.Sprintf(format, args...); !slices.Contains(p.Doubts, s) {
		p.Doubts = append(p.Doubts, s)
	}
}

// Stop ends the execution with a doubt.
func (p *Path) Stop(end Ending, format string, args ...any) {
	p.Doubt(format, args...)
	panic(end)
}

func (p *Path) spend(steps int) {
	if p.Steps += steps; p.Steps > p.MaxSteps {
		p.Stop(Cut, "a path was cut at the limit on steps")
	}
}

// Branch returns the truth of c, and records it if the input decides it.
func (p *Path) Branch(c Value) bool {
	taken := p.decide(c, Branched)
	p.Edges[Edge{p.Site, taken}] = true
	return taken
}

// Assume ends the execution as Undefined unless c holds.
func (p *Path) Assume(c Value) {
	if !p.decide(c, Assumed) {
		panic(Undefined)
	}
}

// Pin returns the concrete value of v, and leaves its other values to other paths.
func (p *Path) Pin(v Value) uint64 {
	if v.Sym != nil {
		p.needModel()
		p.decide(p.Is(term.Eq, Value{Bits: v.Bits, Sym: v.Sym, W: v.W}, Number(v.W, v.Bits)), Pinned)
	}
	return v.Bits
}

// needModel stops a forced execution, whose concrete values may not fit its decisions.
func (p *Path) needModel() {
	if p.Forced != nil {
		p.Stop(Unknown, "the solver gave up on a condition")
	}
}

func (p *Path) decide(c Value, kind Kind) bool {
	if c.Unset() {
		panic(Undefined)
	}
	taken := c.Bits != 0
	if c.Sym == nil || p.concrete {
		return taken
	}
	if truth, ok := p.known[c.Sym]; ok {
		return truth
	}
	if n := len(p.Decisions); n < len(p.Forced) {
		taken = p.Forced[n] == c.Sym
	}
	held, other := c.Sym, p.Terms.Not(c.Sym)
	if !taken {
		if held, other = other, held; kind == Assumed {
			kind = Violated
		}
	}
	p.known[held], p.known[other] = true, false
	p.Decisions = append(p.Decisions, Decision{held, kind, Edge{p.Site, taken}})
	if kind != Assumed {
		p.branches++
	}
	if p.branches >= p.MaxBranches || len(p.Decisions) >= 8*p.MaxBranches {
		p.goConcrete()
	}
	return taken
}

func (p *Path) goConcrete() {
	p.Doubt("a long path went on with concrete values")
	p.concrete = true
}
