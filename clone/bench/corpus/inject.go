package corpus

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/inject/detector"
)

// maxDraws bounds the places that are tried for one mutant system.
const maxDraws = 50

// injection is a fragment at a place.
type injection struct {
	host   *host
	offset int
	// lead are the line ends before the fragment's first line.
	lead, text string
}

// draw picks a file and then a place in it, as the 2009 paper does.
func (g *generator) draw(random *rand.Rand, fragment string) injection {
	h := g.hosts[random.IntN(len(g.hosts))]
	in := injection{host: h, offset: h.places[random.IntN(len(h.places))], text: fragment + "\n"}
	if g.granularity == syntax.Functions {
		in.lead = "\n"
	}
	if h.source[in.offset-1] != '\n' {
		in.lead += "\n"
	}
	if 2*strings.Count(h.source, "\r\n") > strings.Count(h.source, "\n") {
		in.lead, in.text = strings.ReplaceAll(in.lead, "\n", "\r\n"), strings.ReplaceAll(in.text, "\n", "\r\n")
	}
	return in
}

// line is the line of the unchanged file on which the injection begins.
func (in injection) line() int { return 1 + strings.Count(in.host.source[:in.offset], "\n") }

// height is the number of lines that the injection adds.
func (in injection) height() int { return strings.Count(in.lead+in.text, "\n") }

func (in injection) lines() detector.Fragment {
	start := in.line() + strings.Count(in.lead, "\n")
	return detector.Fragment{File: in.host.name, Start: start, End: in.line() + in.height() - 1}
}

func (in injection) edit() Edit {
	return Edit{File: in.host.name, Offset: in.host.mark + in.offset, Text: in.lead + in.text}
}

func shift(f detector.Fragment, lines int) detector.Fragment {
	return detector.Fragment{File: f.File, Start: f.Start + lines, End: f.End + lines}
}

// inject makes a mutant system that is none of those made before, if it finds places for one.
func (g *generator) inject(
	random *rand.Rand, origin detector.Fragment, selected, mutant string, before []System,
) (System, bool) {
	for range maxDraws {
		m := g.draw(random, mutant)
		system := System{Origin: origin, Selected: origin, Mutant: m.lines(), Edits: []Edit{m.edit()}}
		hosts := []*host{m.host}
		if !g.InPlace {
			s := g.draw(random, selected)
			system.Selected, system.Edits = s.lines(), []Edit{s.edit(), m.edit()}
			switch {
			case s.host != m.host:
				hosts = append(hosts, s.host)
			case s.offset <= m.offset:
				system.Mutant = shift(system.Mutant, s.height())
			default:
				system.Selected = shift(system.Selected, m.height())
			}
		} else if m.host.name == origin.File {
			if m.line() <= origin.Start {
				system.Selected = shift(origin, m.height())
			} else if m.lines().Start <= origin.End {
				continue
			}
		}
		repeated := slices.ContainsFunc(before, func(other System) bool {
			return other.Mutant == system.Mutant && other.Selected == system.Selected
		})
		if !repeated && !slices.ContainsFunc(hosts, func(h *host) bool { return !g.sound(h, system) }) {
			return system, true
		}
	}
	return System{}, false
}

// sound parses a patched file, which must have no new error and the fragments at their lines.
func (g *generator) sound(h *host, system System) bool {
	var edits []Edit
	for _, e := range system.Edits {
		if e.File == h.name {
			edits = append(edits, Edit{Offset: e.Offset - h.mark, Text: e.Text})
		}
	}
	f, err := syntax.Parse(g.language, string(Patch([]byte(h.source), edits)))
	if err != nil || len(f.Errors) > h.errors {
		return false
	}
	for _, want := range []detector.Fragment{system.Selected, system.Mutant} {
		if want.File == h.name && !hasFragment(f, g.granularity, want) {
			return false
		}
	}
	return true
}

func hasFragment(f *syntax.File, g syntax.Granularity, want detector.Fragment) bool {
	if g != syntax.Sequences {
		fragments, _ := f.Fragments(g)
		return slices.ContainsFunc(fragments, func(got syntax.Fragment) bool {
			return got.StartLine == want.Start && got.EndLine == want.End
		})
	}
	starts := func(n int) bool { return f.Line(f.Nodes[n].Start) == want.Start }
	ends := func(n int) bool { return f.Line(f.Nodes[n].End-1) == want.End }
	for n := range f.Nodes {
		if list := f.Statements(n); slices.ContainsFunc(list, starts) && slices.ContainsFunc(list, ends) {
			return true
		}
	}
	return false
}
