package symex

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bddup/bddup/clone/equiv/symex/machine"
	"github.com/bddup/bddup/clone/equiv/symex/solve"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

const (
	defaultPaths    = 100
	defaultSteps    = 200_000
	defaultEffort   = 800_000
	defaultBackstop = 4 * time.Second

	maxBranches    = 400 // that depend on the input, in one execution
	maxLayouts     = 6
	maxSeeds       = 48
	maxDifferences = 6
	// stepsPerUnit is how many instructions are executed in the time of one unit of effort.
	stepsPerUnit = 8
)

// Explore returns one input for each path of t. It starts from the seeds.
func Explore(ctx context.Context, t Target, seeds []Input, l Limits) (Result, error) {
	return find(ctx, load(t, nil, 0), nil, seeds, l)
}

// Separate returns inputs on which a and b differ in their result, in the memory that arguments point to,
// in globals or in what they print. Inputs are in the order of a's parameters; b's parameter i takes argument order[i].
func Separate(ctx context.Context, a, b Target, order []int, seeds []Input, l Limits) (Result, error) {
	first := load(a, nil, 0)
	l.Effort = cmp.Or(l.Effort, 3*defaultEffort/2)
	return find(ctx, first, load(b, order, first.module.Sites+1), seeds, l)
}

// search explores a, or, if there is a b, the program that calls both and then branches on whether they differed.
type search struct {
	Limits
	frontier
	a, b    *program
	globals []Global
	terms   term.Builder
	solver  *solve.Solver
	layouts map[string]*layout
	covered map[machine.Edge]bool
	// undecided are the nodes that the solver gave up on.
	undecided []*node
	// returned says that some input had no undefined behaviour.
	returned     bool
	result       Result
	steps        int
	clear, minor int
	backstop     context.Context
}

func find(ctx context.Context, a, b *program, seeds []Input, l Limits) (Result, error) {
	l.Paths, l.Steps = cmp.Or(l.Paths, defaultPaths), cmp.Or(l.Steps, defaultSteps)
	l.Effort, l.Backstop = cmp.Or(l.Effort, defaultEffort), cmp.Or(l.Backstop, defaultBackstop)
	s := &search{Limits: l, a: a, b: b, globals: slices.Clone(a.Globals)}
	s.byEdge, s.layouts, s.covered = map[machine.Edge]*queue{}, map[string]*layout{}, map[machine.Edge]bool{}
	backstop, cancel := context.WithTimeout(ctx, s.Backstop)
	defer cancel()
	s.backstop, s.solver = backstop, solve.New(backstop, "z3")
	defer s.solver.Close()

	s.runSeeds(seeds)
	if err := s.expand(); err != nil && backstop.Err() == nil {
		return Result{}, err
	}
	if errors.Is(backstop.Err(), context.DeadlineExceeded) {
		s.note("the search was stopped after " + s.Backstop.String())
	}
	if !s.returned && len(s.result.Notes) == 0 {
		s.note("no input was found that returns without undefined behaviour")
	}
	s.result.Complete = len(s.result.Notes) == 0 && s.clear+s.minor == 0 && ctx.Err() == nil
	return s.result, ctx.Err()
}

// note says why the search is not complete.
func (s *search) note(text string) {
	if !slices.Contains(s.result.Notes, text) {
		s.result.Notes = append(s.result.Notes, text)
	}
}

func (s *search) spent() int { return s.solver.Spent + s.steps/stepsPerUnit }

// runSeeds executes zeros and a sample of the seeds.
func (s *search) runSeeds(seeds []Input) {
	initial := s.initialGlobals()
	var shapes []*Shape
	for i := range s.a.Params {
		shapes = append(shapes, &s.a.Params[i])
	}
	for i := range s.globals {
		shapes = append(shapes, &s.globals[i].Shape)
	}
	n := min(len(seeds), maxSeeds)
	hasRoom := func() bool {
		return s.spent() < s.Effort/5 && len(s.result.Inputs) < s.Paths/2 && s.clear < maxDifferences
	}
	for i := -1; i < n && (i < 0 || hasRoom()); i++ {
		var seed Input
		if i >= 0 {
			// A stride that is prime to n spreads the first few over all the seeds.
			seed = seeds[i*53%n*len(seeds)/n]
		}
		values := make([]Value, len(s.a.Params), len(shapes))
		copy(values, seed.Args)
		for j, g := range s.globals {
			v, ok := seed.Globals[g.Name]
			if !ok {
				v = initial[j]
			}
			values = append(values, v)
		}
		l, model := lay(shapes, values)
		if l == nil && i < 0 {
			s.note("the input is too large to model")
		}
		if l != nil && s.layouts[l.key] == nil && len(s.layouts) < maxLayouts {
			s.layouts[l.key], l.standard = l, i < 0
		}
		if l != nil && s.layouts[l.key] != nil {
			s.execute(s.layouts[l.key], model, nil)
		}
	}
}

// initialGlobals adds those of b to the globals, and returns the values that they start with.
func (s *search) initialGlobals() []Value {
	programs := []*program{s.a}
	if s.b != nil {
		programs = append(programs, s.b)
		for _, g := range s.b.Globals {
			if !slices.ContainsFunc(s.globals, func(h Global) bool { return h.Name == g.Name }) {
				s.globals = append(s.globals, g)
			}
		}
	}
	values := make([]Value, len(s.globals))
	for i, g := range s.globals {
		path := s.newPath(nil)
		end := path.Try(func() {
			var before []output
			for _, p := range programs {
				if shape := p.global(g.Name); shape != nil {
					c := p.newCall(path, nil, nil)
					values[i] = c.current(c.home(g.Name, shape), shape)
					now := c.read(nil, c.Global(g.Name), shape, 0)
					if before != nil && compare(path, before, now) != (difference{no, no}) {
						s.note("the global " + g.Name + " starts with different values in the two")
					}
					before = now
				}
			}
		})
		if end != machine.Returned && s.b != nil {
			s.note("the initial value of " + g.Name + " is not modelled")
		}
	}
	return values
}

func (s *search) newPath(forced []*term.Term) *machine.Path {
	return &machine.Path{Terms: &s.terms, MaxSteps: s.Steps, MaxBranches: maxBranches, Forced: forced}
}

// The sites at which the outputs are compared.
const (
	clearSite = -1 - iota
	minorSite
)

// execute runs an input, adds its path to the tree, and keeps it if it is what the search is for.
func (s *search) execute(l *layout, model []uint64, forced []*term.Term) {
	path := s.newPath(forced)
	end, clear, minor := s.call(path, l, model)
	s.steps += path.Steps + 8*len(path.Decisions) + 100
	for _, doubt := range path.Doubts {
		s.note(doubt)
	}
	fresh, further := s.grow(l, model, path.Decisions), false
	if forced != nil {
		if clear || minor {
			s.note(gaveUp)
		}
		return
	}
	s.returned = s.returned || end == machine.Returned
	if end != machine.Undefined {
		for edge := range path.Edges {
			further = further || !s.covered[edge]
			s.covered[edge] = true
		}
	}
	switch {
	case s.b == nil && (fresh && end != machine.Undefined && end != machine.Cut || further):
	case fresh && clear:
		s.clear++
	case fresh && minor:
		if s.minor++; s.minor > maxDifferences {
			return
		}
	default:
		return
	}
	s.result.Inputs = append(s.result.Inputs, s.input(l, model))
}

// call runs a, and then b if there is one, and says how their outputs differ.
func (s *search) call(path *machine.Path, l *layout, model []uint64) (end machine.Ending, clear, minor bool) {
	first := s.a.newCall(path, l, model)
	firstEnd := path.Try(func() { first.run(s.globals) })
	if s.b == nil || firstEnd > machine.Exited {
		return firstEnd, false, false
	}
	second := s.b.newCall(path, l, model)
	path.MaxSteps += path.Steps
	switch end = path.Try(func() { second.run(s.globals) }); {
	case end <= machine.Exited && end != firstEnd:
		path.Doubt("on some path only one of the two exits")
	case end == machine.Returned && path.Try(func() { clear, minor = s.differ(first, second) }) == machine.Undefined:
		path.Doubt("an output could not be read")
	}
	return end, clear, minor
}

func (s *search) differ(a, b *call) (clear, minor bool) {
	p := a.Path
	p.MaxSteps += s.Steps
	d, printed := compare(p, a.outputs(s.globals), b.outputs(s.globals)), comparePrinted(p, a.Printed, b.Printed)
	if p.Site = clearSite; p.Branch(p.Do(term.Or, d.clear, printed.clear)) {
		return true, false
	}
	p.Site = minorSite
	return false, p.Branch(p.Do(term.Or, d.minor, printed.minor))
}

func (s *search) input(l *layout, model []uint64) Input {
	var in Input
	for i, slot := range l.slots {
		if i -= len(s.a.Params); i < 0 {
			in.Args = append(in.Args, slot.value(model))
			continue
		}
		if in.Globals == nil {
			in.Globals = map[string]Value{}
		}
		in.Globals[s.globals[i].Name] = slot.value(model)
	}
	return in
}

// rank puts first the comparison of outputs, and the edges that no input has taken.
func (s *search) rank(q *queue) int {
	switch {
	case q.edge.Site == clearSite:
		return q.tries
	case s.covered[q.edge], q.edge.Site == minorSite:
		return 4*q.tries + 5
	}
	return 2 * q.tries
}

const gaveUp = "the solver gave up on a condition, such as one on floats, and the search went on with concrete values"

// expand takes open nodes until there are none, or a limit is met.
func (s *search) expand() error {
	for s.backstop.Err() == nil && s.clear < maxDifferences {
		n, from := s.next(s.rank)
		switch {
		case n == nil && len(s.undecided) == 0:
			return nil
		case len(s.result.Inputs) >= s.Paths:
			s.note("the limit on paths was reached")
			return nil
		case s.spent() >= s.Effort:
			s.note("the limit on effort was reached")
			return nil
		case n != nil:
			if err := s.attempt(n, from); err != nil {
				return err
			}
		case !s.force():
			s.note(gaveUp)
			return nil
		}
	}
	return nil
}

// attempt looks for an input that leaves n in a new way.
func (s *search) attempt(n *node, from *queue) error {
	q, before := n.query(&s.terms), s.spent()
	wanted := !s.covered[from.edge] && from.edge.Site != minorSite
	if q.Effort = s.Effort / 16; wanted && from.tries < 2 {
		q.Effort = s.Effort / 4
	}
	model, verdict, err := s.solver.Solve(q)
	if err != nil {
		return err
	}
	children := len(n.children)
	if verdict == solve.Found {
		s.execute(n.layout, model, nil)
	} else if wanted && from.tries < 2 {
		// An input that meets the condition alone often comes to it by another path.
		q.Path, q.Assumed, q.Effort = nil, nil, s.Effort/500
		if model, ok := s.solver.Guess(q); ok {
			s.execute(n.layout, model, nil)
		}
	}
	from.tries += 1 + (s.spent()-before)/(s.Effort/16+1)
	switch {
	case verdict == solve.Impossible:
	case len(n.children) == children:
		s.undecided = append(s.undecided, n)
	case n.open():
		s.add(n)
	}
	return nil
}

// force takes an undecided branch without an input for it. If the two functions give
// the same terms there too, it does not matter whether any input takes it.
// It reports false if that can no longer lead to a proof.
func (s *search) force() bool {
	n := s.undecided[0]
	s.undecided = s.undecided[1:]
	if !n.open() {
		return true
	}
	if s.b == nil || len(s.result.Notes)+s.clear+s.minor > 0 || n.children[0].Kind == machine.Pinned {
		return false
	}
	s.execute(n.layout, n.model, n.otherWay(&s.terms))
	return !n.open()
}
