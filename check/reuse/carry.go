package reuse

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// carryOver returns the earlier executions with the lines that their scenarios have now. In an
// edited feature, one that cannot stand for any scenario of today gets a line below 0.
func (r *Recording) carryOver() []trace.Scenario {
	scenarios := slices.Clone(r.Set.Scenarios)
	type claimant struct {
		site
		spelling string
	}
	unclaimed, claimed := r.writtenNow(), map[claimant]*gherkin.Scenario{}
	for i := range scenarios {
		s := &scenarios[i]
		if !r.change.features[s.File] {
			continue
		}
		c := claimant{siteOf(s), spellTraced(s)}
		if alike := unclaimed[c.spelling]; claimed[c] == nil && len(alike) > 0 {
			claimed[c], unclaimed[c.spelling] = alike[0], alike[1:]
		}
		if now := claimed[c]; now != nil && s.Status == trace.Passed && s.Used.Known && !isRemote(s) {
			place(s, now)
		} else {
			s.Line = -s.Line
		}
	}
	return scenarios
}

// writtenNow has the scenarios of the edited features, by their spelling. It is empty unless
// that is all which the glue sees, and the scenarios of a feature can share nothing unnoticed.
func (r *Recording) writtenNow() map[string][]*gherkin.Scenario {
	argument, written := r.runner().Argument, map[string][]*gherkin.Scenario{}
	if argument == nil || !isClear(r.Set.Basis.Between) || builder(&r.Set.Basis) != "" {
		return written
	}
	project := gherkin.Open(r.Project.Dir, gherkin.Options{})
	for file := range r.change.features {
		content, _ := os.ReadFile(filepath.Join(r.Project.Dir, file))
		parsed, _ := project.Parse(file, content) // what is missing or wrong here runs again, if at all
		for i, s := range parsed.Scenarios {
			key := spellHead(file, s.Name, s.Tags)
			for _, step := range s.Steps {
				key += spellStep(step.Background, step.Keyword, step.Text, argument(step))
			}
			written[key] = append(written[key], &parsed.Scenarios[i])
		}
	}
	return written
}

func spellTraced(s *trace.Scenario) string {
	key := spellHead(s.File, s.Name, s.Tags)
	for _, step := range s.Steps {
		if step.IsGherkin() {
			key += spellStep(step.Role == trace.Background, step.Keyword, step.Text, step.Argument)
		}
	}
	return key
}

func spellHead(file, title string, tags []string) string {
	return fmt.Sprintf("%q %q %q", file, title, tags)
}

func spellStep(background bool, keyword, text, argument string) string {
	return fmt.Sprintf("%t %q %q %q", background, keyword, text, argument)
}

// place takes a scenario that is spelt as the execution is. It changes no slice which that shares with another.
func place(s *trace.Scenario, now *gherkin.Scenario) {
	s.Line, s.Steps = now.Line, slices.Clone(s.Steps)
	written := now.Steps
	for i := range s.Steps {
		if s.Steps[i].IsGherkin() {
			s.Steps[i].Line, written = written[0].Line, written[1:]
		}
	}
}
