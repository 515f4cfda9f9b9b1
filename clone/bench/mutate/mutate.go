// Package mutate edits a copy of a fragment as a programmer might. Each operator makes
// a random edit. Every result parses and differs from the original as its type says; it need
// not compile, since no name is resolved.
package mutate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// Why no mutant could be made, from the earliest obstacle to the latest.
var (
	ErrNoPlace    = errors.New("the fragment has nothing that the operator can edit")
	ErrNearEnds   = errors.New("every edit is too near the fragment's ends")
	ErrWrongType  = errors.New("no edit gave a well-formed clone of the stated type")
	ErrNotAllowed = errors.New("every edit breaks the limits on size or similarity")
)

const (
	// maxParses bounds the edits that one operator tries, and maxRounds the restarts of a sequence.
	// An edit that may be left out gets only fewParses.
	maxParses, fewParses = 60, 8
	maxRounds            = 8
)

// Options are the constraints on a mutant, and what it is made from.
type Options struct {
	Random *rand.Rand
	// Stock supplies the code that is inserted.
	Stock *Stock
	// Containment is the share of the original's lines, at each end, that stays as it is.
	Containment float64
	// Throughout makes an operator of type 2 edit a random share of all its places at once, as in
	// Figure 1 of the 2009 paper.
	Throughout bool
	// Allow, if set, can refuse the result of any operator, which then tries another edit.
	Allow func(*Fragment) bool
}

// Apply runs the operators one after the other. No operator undoes an earlier one so far that
// the clone would be of a lower type.
func Apply(original *Fragment, operators []string, o Options) (mutant *Fragment, err error) {
	for range maxRounds {
		mutant = original
		reached := identical
		for i, name := range operators {
			if mutant, reached, err = step(original, mutant, reached, name, o, maxParses); err != nil {
				if i == 0 {
					return nil, err
				}
				break
			}
		}
		if err == nil {
			return mutant, nil
		}
	}
	return nil, err
}

// Extend applies to a mutant those of the operators that find an edit within the constraints, and names them.
func Extend(original, mutant *Fragment, operators []string, o Options) (_ *Fragment, applied []string) {
	reached, failed := original.distance(mutant), ""
	for _, name := range operators {
		if name == failed {
			continue
		}
		if next, further, err := step(original, mutant, reached, name, o, fewParses); err == nil {
			mutant, reached, applied = next, further, append(applied, name)
		} else {
			failed = name
		}
	}
	return mutant, applied
}

func step(original, from *Fragment, reached distance, name string, o Options, tries int) (*Fragment, distance, error) {
	operator, known := Lookup(name)
	if !known {
		return nil, 0, fmt.Errorf("no operator is called %q", name)
	}
	want := min(distance(operator.Type), inShape)
	if name == "mRPE" {
		want = inShape
	}
	reached = max(reached, want)
	head, tail := margins(original.Text(), o.Containment)
	head, tail = from.before+head, tail+from.after
	obstacle, parses := 0, 0
	edits := operator.propose(newEditor(from, o))
	if o.Throughout && operator.Type == 2 {
		edits = append(joined(o.Random, edits, len(head), len(from.file.Source)-len(tail)), edits...)
	}
	for _, e := range edits {
		source := e.apply(from.file.Source, 0)
		obstacle = max(obstacle, 1)
		if len(source) < len(head)+len(tail) || !strings.HasPrefix(source, head) || !strings.HasSuffix(source, tail) {
			continue
		}
		if parses++; parses > tries {
			break
		}
		obstacle = max(obstacle, 2)
		next, err := Parse(from.file.Language, from.granularity, source[len(from.before):len(source)-len(from.after)])
		if err != nil || from.distance(next) != want || original.distance(next) != reached {
			continue
		}
		obstacle = 3
		if o.Allow == nil || o.Allow(next) {
			return next, reached, nil
		}
	}
	return nil, 0, []error{ErrNoPlace, ErrNearEnds, ErrWrongType, ErrNotAllowed}[obstacle]
}

// joined makes one edit of a random share of those between two offsets, and then of half as many, and so on.
func joined(random *rand.Rand, edits []edit, from, to int) (wide []edit) {
	var apart []edit
	places, texts := map[int]bool{}, map[string]bool{}
	for _, e := range edits {
		if !texts[e[0].text] && !slices.ContainsFunc(e, func(s splice) bool {
			return s.start < from || s.end > to || places[s.start]
		}) {
			apart, texts[e[0].text] = append(apart, e), true
			for _, s := range e {
				places[s.start] = true
			}
		}
	}
	for n := int(math.Ceil(random.Float64() * float64(len(apart)))); n > 1; n /= 2 {
		wide = append(wide, slices.Concat(apart[:n]...))
	}
	return wide
}

// margins are the lines at the ends that must stay, each with the line feed on its inner side.
func margins(text string, containment float64) (head, tail string) {
	lines := strings.Split(text, "\n")
	n := min(int(math.Ceil(containment*float64(len(lines))-1e-9)), len(lines))
	if n <= 0 {
		return "", ""
	}
	return strings.Join(lines[:n], "\n") + "\n", "\n" + strings.Join(lines[len(lines)-n:], "\n")
}

// splice replaces the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

// edit is splices that do not overlap.
type edit []splice

func insert(at int, text string) edit { return edit{{at, at, text}} }

// apply edits a piece of the source that starts at the offset base.
func (e edit) apply(source string, base int) string {
	slices.SortStableFunc(e, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, s := range e {
		out.WriteString(source[done : s.start-base])
		out.WriteString(s.text)
		done = s.end - base
	}
	return out.String() + source[done:]
}

// editor proposes edits to one fragment.
type editor struct {
	*syntax.File
	root   int
	random *rand.Rand
	stock  *Stock
	// directive marks the lines of the preprocessor, which no edit touches.
	directive map[int]bool
	// reads are the nodes that read a variable, in order.
	reads []int
}

func newEditor(f *Fragment, o Options) *editor {
	e := &editor{File: f.file, root: f.root, random: o.Random, stock: cmp.Or(o.Stock, &Stock{})}
	e.directive = map[int]bool{}
	continued, preprocessed := false, e.Language != syntax.Go && e.Language != syntax.Java
	for i, line := range strings.Split(e.Source, "\n") {
		line = strings.TrimSpace(line)
		e.directive[i+1] = continued || preprocessed && strings.HasPrefix(line, "#")
		continued = e.directive[i+1] && strings.HasSuffix(line, `\`)
	}
	e.reads = e.find(func(n int) bool { return isRead(e.File, n) })
	return e
}

// find lists the fragment's nodes that match and do not start on a line of the preprocessor.
func (e *editor) find(match func(n int) bool) (found []int) {
	for n := e.root; n < e.Nodes[e.root].Next; n++ {
		if match(n) && !e.directive[e.Line(e.Nodes[n].Start)] {
			found = append(found, n)
		}
	}
	return found
}

// tokensOf lists the fragment's tokens of one kind, but for the preprocessor's.
func (e *editor) tokensOf(kind syntax.Kind) (found []int) {
	for t := e.Nodes[e.root].FirstToken; t < e.Nodes[e.root].EndToken; t++ {
		if e.Tokens[t].Kind == kind && !e.directive[e.Tokens[t].Line] {
			found = append(found, t)
		}
	}
	return found
}

func (e *editor) replaceToken(t int, text string) splice {
	return splice{e.Tokens[t].Start, e.Tokens[t].End, text}
}

func (e *editor) replace(n int, text string) splice {
	return splice{e.Nodes[n].Start, e.Nodes[n].End, text}
}

func (e *editor) pick(choices ...string) string { return choices[e.random.IntN(len(choices))] }

// mix orders edits at random, so that each group is as likely to come next, whatever its size.
func (e *editor) mix(groups ...[]edit) (mixed []edit) {
	for {
		groups = slices.DeleteFunc(groups, func(g []edit) bool { return len(g) == 0 })
		if len(groups) == 0 {
			return mixed
		}
		i := e.random.IntN(len(groups))
		g := groups[i]
		j := e.random.IntN(len(g))
		mixed = append(mixed, g[j])
		g[j] = g[0]
		groups[i] = g[1:]
	}
}
