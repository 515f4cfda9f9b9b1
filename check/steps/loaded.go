package steps

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/wire"
)

// askRunner examines a project whose runner loads and matches the definitions itself.
func askRunner(ctx context.Context, o Options) (*Report, error) {
	s := &survey{
		Code: &glue.Code{Facts: map[*glue.Definition]glue.Facts{}}, dir: o.Suite.Dir,
		libraries: map[string]bool{},
	}
	var err error
	if s.features, err = readFeatures(s.dir, o, s.Code); err != nil {
		return nil, err
	}
	var texts []string
	for _, u := range slices.Concat(s.features.own, s.features.others, s.features.lines) {
		texts = append(texts, u.Text)
	}
	slices.Sort(texts)
	loaded, err := record.Survey(ctx, o.Suite, slices.Compact(texts))
	if err != nil {
		return nil, err
	}
	s.addDefinitions(loaded.Suites)
	s.features.addUses(loaded.Uses)
	r := s.report(o, loaded.Warnings)
	if r.Definitions == 0 {
		return nil, fmt.Errorf("the suite loads no step definition from %s; "+
			"give the folder of both glue and features, and the test command after --", s.dir)
	}
	return r, nil
}

// addDefinitions takes a definition that several suites or scopes load for one.
func (s *survey) addDefinitions(suites [][]*wire.Definition) {
	known := map[string]*glue.Definition{}
	for n, suite := range suites {
		own := func(key string) string { // keys mean something only within a process
			if key == "" {
				return ""
			}
			return fmt.Sprint(n, ":", key)
		}
		for _, w := range suite {
			key := fmt.Sprintf("%q %d %q %q", w.File, w.Line, w.Pattern, w.Phase)
			d := known[key]
			if d == nil {
				d = glue.Loaded(w.File, w.Line, w.Pattern, gherkin.Phase(w.Phase))
				known[key], s.definitions = d, append(s.definitions, d)
				s.Facts[d] = glue.Facts{
					Handler: own(w.Handler), Body: own(w.Body), Forwards: own(w.Forwards), Module: ".",
				}
			}
			facts := s.Facts[d]
			facts.Suites = append(facts.Suites, fmt.Sprint(n, ":", w.Scope))
			s.Facts[d], s.libraries[w.File] = facts, w.Library || !filepath.IsLocal(w.File)
			d.Serve(w.Matches)
		}
	}
	slices.SortStableFunc(s.definitions, glue.ByPlace)
}

// addUses adds the steps that only the runner knows of.
func (f *features) addUses(uses []wire.Use) {
	seen := map[use]bool{}
	for _, u := range f.own {
		seen[u] = true
	}
	for _, w := range uses {
		u := use{Step{w.File, w.Line, w.Text}, gherkin.Phase(w.Phase)}
		if !seen[u] {
			seen[u] = true
			f.addNested(u, w.Open)
		}
	}
}
