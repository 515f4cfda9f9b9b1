package steps

import (
	"cmp"
	"fmt"

	"github.com/bddup/bddup/glue"
)

// unused parts the definitions that no step of the project matches by whether there is a doubt.
func (s *survey) unused() (unused, doubtful []Definition) {
	used, busy := map[*glue.Definition]bool{}, map[string]bool{}
	var undefined []use
	for _, u := range s.features.own {
		matches := s.matcher.match(u)
		for _, d := range matches {
			used[d], busy[s.Facts[d].Module] = true, true
		}
		if len(matches) == 0 {
			undefined = append(undefined, u)
		}
	}
	unused, doubtful = []Definition{}, []Definition{}
	for _, d := range s.included(s.definitions) {
		if used[d] {
			continue
		}
		entry := describe(d)[0]
		if entry.Reason = s.doubt(d, undefined); !busy[s.Facts[d].Module] {
			entry.Reason = cmp.Or(entry.Reason,
				"no step here uses any definition of its module, which may serve others")
		}
		if entry.Reason == "" {
			unused = append(unused, entry)
		} else {
			doubtful = append(doubtful, entry)
		}
	}
	return unused, doubtful
}

// doubt says what might need a definition, if anything.
func (s *survey) doubt(d *glue.Definition, undefined []use) string {
	matches := func(u use) bool { return s.matcher.serves(d, u) }
	for _, source := range []struct {
		uses   []use
		needs  func(use) bool
		reason string
	}{
		{s.features.others, matches, "%s uses it, in a file that is excluded, ignored or outside the project"},
		{s.features.lines, matches, "%s matches it, though no scenario has that line as a step"},
		// A hook may fill the step in, or the runner's regular expressions may take more than Go's.
		{undefined, func(u use) bool { return s.matcher.resembles(d, u.Text) }, "%s has its words, and no definition"},
		{s.features.open, func(u use) bool { return d.MayStartWith(u.Text) }, "the nested step at %s may use it"},
	} {
		for _, u := range source.uses {
			if source.needs(u) {
				return fmt.Sprintf(source.reason, u.where())
			}
		}
	}
	if s.features.blind != "" {
		return s.features.blind + " could not be read"
	}
	return ""
}
