package mutate

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// Stock is a sample of real statements, conditions and names, for the operators that add code.
// With an empty one they invent a little.
type Stock struct {
	actions, conditions, names sample
}

const (
	sampleSize = 2000
	// smallTokens is the most that counts as a small change within a line.
	smallTokens = 8
	lineTokens  = 30
)

// snippet is code cut at its variables, which are the odd items.
type snippet []string

// sample keeps each snippet that it is offered with the same chance.
type sample struct {
	kept    []snippet
	offered int
}

func (s *sample) offer(random *rand.Rand, f *syntax.File, n int) {
	s.offered++
	if len(s.kept) < sampleSize {
		s.kept = append(s.kept, cut(f, n))
	} else if i := random.IntN(s.offered); i < sampleSize {
		s.kept[i] = cut(f, n)
	}
}

func cut(f *syntax.File, n int) (s snippet) {
	done := f.Nodes[n].Start
	for d := n; d < f.Nodes[n].Next; d++ {
		node := f.Nodes[d]
		if isRead(f, d) || node.Role == syntax.Name && node.Field == "left" {
			s, done = append(s, strings.Clone(f.Source[done:node.Start]), strings.Clone(f.Text(d))), node.End
		}
	}
	return append(s, strings.Clone(f.Source[done:f.Nodes[n].End]))
}

// Add samples the code of a file.
func (s *Stock) Add(random *rand.Rand, f *syntax.File) {
	for n, node := range f.Nodes {
		switch {
		case node.Broken:
		case isRead(f, n):
			s.names.offer(random, f, n)
		case node.Role == syntax.If:
			if c := condition(f, n); c >= 0 && oneLine(f, c) && tokenCount(f, c) <= smallTokens {
				s.conditions.offer(random, f, c)
			}
		default:
			for _, statement := range f.Statements(n) {
				if isAction(f, statement) && oneLine(f, statement) && tokenCount(f, statement) <= lineTokens {
					s.actions.offer(random, f, statement)
				}
			}
		}
	}
}

// draw returns a snippet whose variables are ones that the fragment uses near an offset.
func (e *editor) draw(from sample, otherwise snippet, at int) string {
	s := slices.Clone(otherwise)
	if len(from.kept) > 0 {
		s = slices.Clone(from.kept[e.random.IntN(len(from.kept))])
	}
	bound := map[string]string{}
	var taken []string
	for i := 1; i < len(s); i += 2 {
		if _, done := bound[s[i]]; !done {
			name := cmp.Or(e.variable(at, taken...), s[i])
			bound[s[i]], taken = name, append(taken, name)
		}
		s[i] = bound[s[i]]
	}
	return strings.Join(s, "")
}

func (e *editor) drawAction(at int) string {
	return e.draw(e.stock.actions, snippet{"record(", "state", ")" + e.semicolon()}, at)
}

func (e *editor) drawCondition(at int) string {
	return e.draw(e.stock.conditions, snippet{"", "count", " > 0"}, at)
}

// variable picks one of the last variables that were read before an offset, or "".
func (e *editor) variable(at int, but ...string) string {
	const recent = 6
	var near []string
	for _, n := range slices.Backward(e.reads) {
		if name := e.Text(n); e.Nodes[n].End <= at && !slices.Contains(near, name) && !slices.Contains(but, name) {
			if near = append(near, name); len(near) == recent {
				break
			}
		}
	}
	if len(near) == 0 {
		return ""
	}
	return e.pick(near...)
}

// freshName is a name to replace old that the fragment does not have yet.
func (e *editor) freshName(old string, used map[string]bool) string {
	name := old + e.pick("2", "New", "Copy", "Alt")
	if old == strings.ToUpper(old) {
		name = old + e.pick("2", "_NEW", "_ALT")
	} else if kept := e.stock.names.kept; len(kept) > 0 && old[:1] == strings.ToLower(old[:1]) {
		if other := strings.Join(kept[e.random.IntN(len(kept))], ""); !used[other] {
			name = other
		}
	}
	for used[name] {
		name += "2"
	}
	return name
}

func (e *editor) semicolon() string {
	if e.Language == syntax.Go {
		return ""
	}
	return ";"
}
