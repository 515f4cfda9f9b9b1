package symex

import (
	"slices"

	"github.com/bddup/bddup/clone/equiv/symex/machine"
	"github.com/bddup/bddup/clone/equiv/symex/solve"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// node is a point in the tree of all executions so far. The conditions of its children exclude each other.
// If at every node they also cover all inputs with defined behaviour, every path has been taken.
type node struct {
	machine.Decision // that led here
	parent           *node
	children         []*node
	depth            int
	layout           *layout
	// model is an input that comes here, unless the execution was forced.
	model []uint64
	leaf  bool
}

// open says whether an input might leave n in a new way.
func (n *node) open() bool {
	if len(n.children) == 2 {
		x, y := n.children[0].Cond, n.children[1].Cond
		return x.Negated() != y && y.Negated() != x
	}
	return n.children[0].Kind != machine.Assumed
}

// query asks for an input that leaves n in a new way.
func (n *node) query(terms *term.Builder) solve.Query {
	q := solve.Query{Variables: n.layout.variables, Model: n.model}
	for _, child := range n.children {
		q.Goals = append(q.Goals, terms.Not(child.Cond))
	}
	for ; n.parent != nil; n = n.parent {
		if n.Kind == machine.Assumed {
			q.Assumed = append(q.Assumed, n.Cond)
		} else {
			q.Path = append(q.Path, n.Cond)
		}
	}
	return q
}

// otherWay lists the conditions that lead to n, and then out of it by the branch that is not yet taken.
func (n *node) otherWay(terms *term.Builder) []*term.Term {
	conds := []*term.Term{terms.Not(n.children[0].Cond)}
	for ; n.parent != nil; n = n.parent {
		conds = append(conds, n.Cond)
	}
	slices.Reverse(conds)
	return conds
}

// queue has the open nodes that could lead along one edge of the program, the shallowest first.
type queue struct {
	edge  machine.Edge
	nodes []*node
	tries int
}

// frontier shares the effort among the edges, so that no loop takes all of it.
type frontier struct {
	queues []*queue
	byEdge map[machine.Edge]*queue
}

func (f *frontier) add(n *node) {
	edge := n.children[0].Edge
	edge.Taken = !edge.Taken
	q := f.byEdge[edge]
	if q == nil {
		q = &queue{edge: edge}
		f.queues, f.byEdge[edge] = append(f.queues, q), q
	}
	at, _ := slices.BinarySearchFunc(q.nodes, n.depth, func(m *node, depth int) int { return 2*(m.depth-depth) - 1 })
	q.nodes = slices.Insert(q.nodes, at, n)
}

// next removes an open node from the queue of least rank, or returns nil.
func (f *frontier) next(rank func(*queue) int) (*node, *queue) {
	var best *queue
	for _, q := range f.queues {
		for len(q.nodes) > 0 && !q.nodes[0].open() {
			q.nodes = q.nodes[1:]
		}
		if len(q.nodes) > 0 && (best == nil || rank(q) < rank(best)) {
			best = q
		}
	}
	if best == nil {
		return nil, nil
	}
	n := best.nodes[0]
	best.nodes = best.nodes[1:]
	return n, best
}

// grow adds an execution to the tree, and reports whether its path is new.
func (f *frontier) grow(l *layout, model []uint64, decisions []machine.Decision) bool {
	n := l.root
	n.layout = l
	for _, d := range decisions {
		i := slices.IndexFunc(n.children, func(c *node) bool { return c.Cond == d.Cond })
		if i < 0 {
			i = len(n.children)
			n.children = append(n.children, &node{Decision: d, parent: n, depth: n.depth + 1, layout: l})
			if n.model = model; i == 0 && n.open() {
				f.add(n)
			}
		}
		n = n.children[i]
	}
	fresh := !n.leaf
	n.leaf = true
	return fresh
}
