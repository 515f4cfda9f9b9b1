package steps

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
)

// A matcher looks each text up once, and tries only the patterns whose literal parts it has.
type matcher struct {
	definitions []*glue.Definition
	literals    map[*glue.Definition][]string
	known       map[lookup][]*glue.Definition
}

type lookup struct {
	text  string
	phase gherkin.Phase
}

func newMatcher(definitions []*glue.Definition) *matcher {
	m := &matcher{definitions, map[*glue.Definition][]string{}, map[lookup][]*glue.Definition{}}
	for _, d := range definitions {
		m.literals[d], _ = d.Literals()
	}
	return m
}

// resembles reports whether a text has the literal parts of a definition's pattern.
func (m *matcher) resembles(d *glue.Definition, text string) bool {
	return !slices.ContainsFunc(m.literals[d], func(part string) bool { return !strings.Contains(text, part) })
}

func (m *matcher) serves(d *glue.Definition, u use) (ok bool) {
	if d.IsLoaded() || m.resembles(d, u.Text) {
		_, ok = d.Match(gherkin.Step{Text: u.Text, Phase: u.phase})
	}
	return ok
}

func (m *matcher) match(u use) []*glue.Definition {
	key := lookup{u.Text, u.phase}
	found, ok := m.known[key]
	if !ok {
		for _, d := range m.definitions {
			if m.serves(d, u) {
				found = append(found, d)
			}
		}
		m.known[key] = found
	}
	return found
}
