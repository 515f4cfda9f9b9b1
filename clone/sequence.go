package clone

// There are too many sequences of statements to compare all. So two statements of one shape are a
// seed, which grows over the like statements around it and then around those that hold it. The
// judge gets what has grown. A statement has few seeds, and a pair of statements grows only once.

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

const (
	maxGap   = 3  // statements that a sequence may pass over, on each side
	maxSeeds = 10 // earlier statements of one text or shape, beyond which they are a crowd
	// A statement is a seed by its text from plainWords on, and by its shape from shapeWords on.
	plainWords, shapeWords = 3, 8
)

type statement struct {
	*printer
	node                  int
	id                    int // its rank by place
	before, after, holder *statement
	exact, blind          uint64
	words                 []uint32
}

func (p *printer) statementsOf() (all []*statement, lists int) {
	byNode, depth := map[int]*statement{}, map[*statement]int{}
	for n, node := range p.Nodes {
		list := p.Statements(n)
		if len(list) == 0 || node.Broken {
			continue
		}
		var holder, before *statement
		for up := n; up >= 0 && holder == nil; up = p.Nodes[up].Parent {
			holder = byNode[up]
		}
		if depth[holder] >= maxNesting {
			continue
		}
		for _, child := range list {
			s := &statement{printer: p, node: child, before: before, holder: holder}
			s.exact, s.blind = p.hashes(child, child)
			for _, it := range p.tokens[p.Nodes[child].FirstToken:p.Nodes[child].EndToken] {
				if it.class != ignored && it.class != punctuation && len(s.words) < maxLine {
					s.words = append(s.words, it.hash)
				}
			}
			if before != nil {
				before.after = s
			}
			all, byNode[child], depth[s], before = append(all, s), s, depth[holder]+1, s
		}
		lists++
	}
	slices.SortFunc(all, func(a, b *statement) int { return a.node - b.node })
	return all, lists
}

// run is statements that follow each other.
type run struct{ first, last *statement }

func (r run) start() int { return r.first.node }
func (r run) end() int   { return r.last.Nodes[r.last.node].Next }

func (r run) covers(o run) bool {
	return r.first.printer == o.first.printer && r.start() <= o.start() && o.end() <= r.end()
}

// twins are two runs, the earlier first.
type twins [2]run

func (t twins) apart() bool {
	return t[0].first.printer != t[1].first.printer || t[0].end() <= t[1].start()
}

// A likeness says whether runs grow over two statements, which lie gap statements further on.
type likeness func(a, b *statement, gap int) bool

// likenesses are both tried, since the loose one may take in so much that the judge refuses the whole.
var likenesses = [...]likeness{
	func(a, b *statement, gap int) bool {
		return a.blind == b.blind && (gap == 0 || len(a.words) >= shapeWords) ||
			judge{common: commonInOrder}.inOrder(a.words, b.words, 0.5) > 0
	},
	func(a, b *statement, gap int) bool { return gap == 0 && a.exact == b.exact },
}

// grower grows seeds by one likeness.
type grower struct {
	alike likeness
	grown map[[2]int]bool
}

// extend grows twins at one end, always to the nearest like statements.
func (g grower) extend(t twins, end func(*run) **statement, next func(*statement) *statement) twins {
	ahead := func(r run) (list []*statement) {
		for s := next(*end(&r)); s != nil && len(list) <= maxGap; s = next(s) {
			list = append(list, s)
		}
		return list
	}
	for {
		best, least := t, 2*maxGap+1
		left, right := ahead(t[0]), ahead(t[1])
		for i, a := range left {
			for k, b := range right {
				wider := t
				*end(&wider[0]), *end(&wider[1]) = a, b
				if i+k < least && wider.apart() && g.alike(a, b, i+k) {
					best, least = wider, i+k
				}
			}
		}
		if best == t {
			return t
		}
		t = best
		g.grown[[2]int{(*end(&t[0])).id, (*end(&t[1])).id}] = true
	}
}

func (g grower) grow(a, b *statement, found func(twins)) {
	for ; a != nil && b != nil && !g.grown[[2]int{a.id, b.id}]; a, b = a.holder, b.holder {
		t := twins{{a, a}, {b, b}}
		if !t.apart() || !g.alike(a, b, 0) {
			return
		}
		g.grown[[2]int{a.id, b.id}] = true
		t = g.extend(t, func(r *run) **statement { return &r.last }, func(s *statement) *statement { return s.after })
		t = g.extend(t, func(r *run) **statement { return &r.first }, func(s *statement) *statement { return s.before })
		found(t)
	}
}

// eachSeed pairs each statement with the earlier ones of its text or shape, or with the last few of a crowd.
func eachSeed(ctx context.Context, all []*statement, seed func(a, b *statement)) error {
	byText, byShape := map[uint64][]*statement{}, map[uint64][]*statement{}
	pair := func(s *statement, earlier []*statement) []*statement {
		from := 0
		if len(earlier) > maxSeeds {
			from = len(earlier) - closest
		}
		for _, other := range earlier[from:] {
			seed(other, s)
		}
		return append(earlier, s)
	}
	for _, s := range all {
		if ctx.Err() != nil {
			break
		}
		if len(s.words) >= plainWords {
			byText[s.exact] = pair(s, byText[s.exact])
		}
		if len(s.words) >= shapeWords {
			byShape[s.blind] = pair(s, byShape[s.blind])
		}
	}
	return ctx.Err()
}

// searchSequences finds the pairs of runs that are clones and lie within no other such pair.
func (s settings) searchSequences(ctx context.Context, all []*statement, j judge) ([]*fragment, []link, error) {
	for i, each := range all {
		each.id = i
	}
	ready, matches := map[run]*fragment{}, map[twins]match{}
	prepare := func(r run) *fragment {
		if _, ok := ready[r]; !ok {
			ready[r] = s.fragmentAt(r.first.printer, r.first.Stretch(r.first.node, r.last.node))
		}
		return ready[r]
	}
	try := func(t twins) {
		if a, b := prepare(t[0]), prepare(t[1]); a != nil && b != nil {
			if m := j.compare(&a.profile, &b.profile); m.kind > 0 {
				matches[t] = m
			}
		}
	}
	for _, alike := range likenesses {
		g := grower{alike, map[[2]int]bool{}}
		if err := eachSeed(ctx, all, func(a, b *statement) { g.grow(a, b, try) }); err != nil {
			return nil, nil, err
		}
	}
	var links []link
	var runs []run
	for _, t := range widest(slices.Collect(maps.Keys(matches))) {
		links, runs = append(links, link{match: matches[t], from: ready[t[1]], to: ready[t[0]]}), append(runs, t[:]...)
	}
	slices.SortFunc(runs, outerFirst)
	var fragments []*fragment
	for i, r := range slices.Compact(runs) {
		ready[r].id, fragments = int32(i), append(fragments, ready[r])
	}
	return fragments, links, nil
}

func outerFirst(a, b run) int { return cmp.Or(a.first.id-b.first.id, b.last.id-a.last.id) }

// widest drops the twins that lie within others.
func widest(all []twins) (kept []twins) {
	slices.SortFunc(all, func(a, b twins) int { return slices.CompareFunc(a[:], b[:], outerFirst) })
	var open []twins
	for _, t := range all {
		open = slices.DeleteFunc(open, func(o twins) bool {
			return o[0].first.printer != t[0].first.printer || o[0].end() <= t[0].start()
		})
		if !slices.ContainsFunc(open, func(o twins) bool { return o[0].covers(t[0]) && o[1].covers(t[1]) }) {
			open, kept = append(open, t), append(kept, t)
		}
	}
	return kept
}
