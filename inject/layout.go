package inject

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/internal/alias"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/inject/plant"
	"github.com/bddup/bddup/trace/record"
)

// A layout is the project with some mutants in it.
type layout struct {
	changes *plant.Changes
	// mutants and originals say where each one is now.
	mutants   map[*mutant]record.Site
	originals map[*original]record.Site
}

// layOut puts mutants and their glue into the project's files. They go in the order
// of their titles, which are random, so that their place tells nothing.
func (e *experiment) layOut(mutants []*mutant) (*layout, error) {
	l := &layout{e.site.Changes(), map[*mutant]record.Site{}, map[*original]record.Site{}}
	mutants = slices.SortedFunc(slices.Values(mutants), func(a, b *mutant) int { return cmp.Compare(a.title, b.title) })
	e.addGlue(l.changes, mutants)
	byTitle, beside := map[string]*mutant{}, map[string][]*mutant{}
	var added []string
	for _, m := range mutants {
		if byTitle[m.title] = m; !m.apart {
			beside[m.host.File] = append(beside[m.host.File], m)
		}
		name, err := m.bind(l.changes)
		if err != nil {
			return nil, err
		}
		if m.apart {
			added = append(added, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(beside)) {
		if err := e.append(l.changes, name, beside[name]); err != nil {
			return nil, err
		}
	}
	lines := map[string][]int{}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(e.suite.files)), added) {
		for _, s := range e.parse(l.changes, name) {
			if m := byTitle[s.Name]; m == nil {
				lines[name] = append(lines[name], s.Line)
			} else if l.mutants[m] = (record.Site{File: name, Line: s.Line}); !m.is(s) {
				return nil, fmt.Errorf("%s:%d: a copy of this scenario does not read back as it was written; "+
					"please report it", name, m.host.Line)
			}
		}
	}
	for _, o := range e.suite.passing {
		l.originals[o] = record.Site{File: o.File, Line: lines[o.File][o.index]}
	}
	return l, nil
}

// parse returns no scenarios for a file that readSuite has warned of.
func (e *experiment) parse(c *plant.Changes, name string) []gherkin.Scenario {
	content, _ := c.Read(name)
	file, _ := e.site.Features.Parse(name, content)
	return file.Scenarios
}

// append adds mutants to a file, each in the Feature or Rule of its host.
func (e *experiment) append(c *plant.Changes, name string, mutants []*mutant) error {
	scopes := map[scope][]*mutant{}
	for _, m := range mutants {
		s, err := e.scopeOf(m.host)
		if err != nil {
			return err
		}
		scopes[s] = append(scopes[s], m)
	}
	// From the end of the file, so that the scenarios before keep their numbers.
	for _, s := range slices.SortedFunc(maps.Keys(scopes), func(a, b scope) int { return b.end - a.end }) {
		var texts []string
		inherited := func(tag string) bool { return slices.Contains(strings.Fields(s.tags), tag) }
		for _, m := range scopes[s] {
			texts = append(texts, m.scenario(slices.DeleteFunc(slices.Clone(m.host.Tags), inherited)))
		}
		if _, err := c.Append(name, s.end-1, strings.Join(texts, "\n")); err != nil {
			return err
		}
	}
	return nil
}

// A scope is a Feature's own scenarios or a Rule: how many scenarios there are up to its end, and its tags.
type scope struct {
	end  int
	tags string
}

func (e *experiment) scopeOf(o *original) (scope, error) {
	if s, ok := e.scopes[o]; ok {
		return s, nil
	}
	c := e.site.Changes()
	end, err := c.Append(o.File, o.index, keyword(o.language, "scenario")+": where it would go")
	if err == nil {
		e.scopes[o] = scope{end, strings.Join(e.parse(c, o.File)[end].Tags, " ")}
	}
	return e.scopes[o], err
}

// bind gives a mutant its own file, if it needs one, and binds it as its host is bound.
func (m *mutant) bind(c *plant.Changes) (file string, err error) {
	if file = m.host.File; m.apart {
		if file, err = c.AddFeature(file, m.feature()); err != nil {
			return "", err
		}
	}
	return file, c.Bind(m.host.Scenario, file, m.title)
}

func (e *experiment) addGlue(c *plant.Changes, mutants []*mutant) {
	var definitions []*definition
	for _, m := range mutants {
		definitions = append(definitions, m.glue...)
	}
	slices.SortFunc(definitions, func(a, b *definition) int { return a.serial - b.serial })
	edits := map[string][]alias.Edit{}
	for _, d := range definitions {
		for _, edit := range d.edits {
			edits[edit.File] = append(edits[edit.File], edit)
		}
	}
	for name, list := range edits {
		slices.SortStableFunc(list, func(a, b alias.Edit) int { return cmp.Compare(a.At, b.At) })
		source, done := e.suite.index.Source(name), 0
		var changed []byte
		for _, edit := range list {
			if bytes.Contains(source, []byte("\r\n")) {
				edit.Text = strings.ReplaceAll(strings.ReplaceAll(edit.Text, "\r\n", "\n"), "\n", "\r\n")
			}
			changed, done = append(append(changed, source[done:edit.At]...), edit.Text...), edit.At
		}
		c.Write(name, append(changed, source[done:]...))
	}
}

// plainTitle matches the titles that mean the same in a label, in any spreadsheet.
var plainTitle = regexp.MustCompile(`^\pL[^\t":]*$`)

func (e *experiment) labels(l *layout, planted []*mutant) (all []labels.Label) {
	titles := map[string]int{}
	for _, s := range e.suite.all {
		titles[norm.NFC.String(s.Name)]++
	}
	for _, m := range planted {
		name := m.of.Name
		if at := l.originals[m.of]; titles[norm.NFC.String(name)] != 1 || !plainTitle.MatchString(name) {
			name = fmt.Sprintf("%s:%d", path.Join(e.site.Project, at.File), at.Line)
		}
		label := labels.Label{Relation: m.maker.relation, A: name, B: m.title, Why: m.why, Source: m.maker.name}
		if label.Relation == labels.Subsumed {
			label.A, label.B, label.InjectedA = label.B, label.A, true
		}
		all = append(all, label)
	}
	return all
}
