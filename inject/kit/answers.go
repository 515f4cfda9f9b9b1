package kit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/pat"
)

// Answers is an experiment that has been checked against a project.
type Answers struct {
	files     *gherkin.Project
	dir       string
	originals []gherkin.Scenario
	written   []gherkin.Scenario
	rows      []row
	// Unmapped scenarios are left out of the copy, where they would count as originals.
	Unmapped []pat.Place
	Warnings []string
}

// row maps a new scenario, placed within the scenarios folder, to an original.
type row struct {
	labels.Label
	written, original pat.Place
}

// Load reads an experiment, and finds its originals in the project.
func Load(dir string, project *gherkin.Project) (*Answers, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	suite, err := project.Load()
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(dir, scenariosDir)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing; put the feature files that came back there", folder)
	}
	var reading gherkin.Options
	if len(suite.Scenarios) > 0 { // the answers are in the suite's dialect
		reading.Language = suite.Scenarios[0].Language
	}
	answered := gherkin.Open(folder, reading)
	written, err := answered.Load()
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", folder, err)
	}
	a := &Answers{dir: dir, files: answered, originals: suite.Scenarios, written: written.Scenarios}
	for _, w := range written.Warnings {
		a.Warnings = append(a.Warnings, folder+"/"+w.Error())
	}
	required, optional := []string{"protocol", "scenario", "original"}, []string{"relation", "why"}
	table, err := labels.ReadTable(filepath.Join(dir, mappingName), required, optional)
	if err != nil {
		return nil, err
	}
	mapped := newMapping(a, m)
	for _, r := range table {
		if err := mapped.add(r); err != nil {
			return nil, fmt.Errorf("%s: %w", r.Where, err)
		}
	}
	if len(a.rows) == 0 {
		return nil, fmt.Errorf("%s maps no scenario; add a row for each new one", filepath.Join(dir, mappingName))
	}
	for _, p := range labels.Places(a.written) {
		if mapped.pairs[p] == nil {
			a.Unmapped = append(a.Unmapped, p)
		}
	}
	return a, nil
}

var relations = map[string]labels.Relation{
	"": labels.Duplicate, "duplicate": labels.Duplicate,
	"within": labels.Subsumed, "contains": labels.Subsumed, "distinct": labels.Distinct,
}

// mapping is the answer form being read.
type mapping struct {
	*Answers
	manifest                    *manifest
	writtenIndex, originalIndex labels.Index
	bySteps                     map[string][]pat.Place
	// pairs has the originals of each written scenario.
	pairs map[pat.Place]map[pat.Place]bool
}

func newMapping(a *Answers, m *manifest) *mapping {
	places, bySteps := labels.Places(a.originals), map[string][]pat.Place{}
	for i, s := range a.originals {
		key := s.Key()
		bySteps[key] = append(bySteps[key], places[i])
	}
	written := labels.NewIndex(labels.Places(a.written))
	return &mapping{a, m, written, labels.NewIndex(places), bySteps, map[pat.Place]map[pat.Place]bool{}}
}

func (m *mapping) add(cells labels.Row) (err error) {
	protocol, relation := strings.ToLower(cells.Cells["protocol"]), strings.ToLower(cells.Cells["relation"])
	r := row{Label: labels.Label{Relation: relations[relation], Why: cells.Cells["why"], Where: cells.Where}}
	r.Source, r.InjectedA = protocol, relation == "within"
	switch {
	case !slices.Contains(protocols, protocol):
		return fmt.Errorf("%q is no protocol; write one of %s", protocol, strings.Join(protocols, ", "))
	case r.Relation == "":
		return fmt.Errorf("%q is no relation; write duplicate, within, contains or distinct", relation)
	}
	if r.written, err = m.writtenIndex.Find(cells.Cells["scenario"]); err != nil {
		return fmt.Errorf("in %s: %w", scenariosDir, err)
	}
	if cells.Cells["original"] == "" {
		return nil
	}
	if r.original, err = m.original(cells.Cells["original"]); err != nil {
		return err
	}
	if m.pairs[r.written][r.original] {
		return errors.New("an earlier row maps the same two scenarios; keep one")
	} else if m.pairs[r.written] == nil {
		m.pairs[r.written] = map[pat.Place]bool{}
	}
	m.pairs[r.written][r.original], m.rows = true, append(m.rows, r)
	return nil
}

// original finds a scenario of the project by its code, name or place.
func (m *mapping) original(cell string) (pat.Place, error) {
	wanted, isCode := m.manifest.Originals[strings.ToUpper(cell)]
	if !isCode {
		return m.originalIndex.Find(cell)
	}
	// Of those with its steps, take the first that has kept both its name and its file, or else one of the two.
	candidates := m.bySteps[wanted.Steps]
	for _, fits := range []func(pat.Place) bool{
		func(p pat.Place) bool { return p.Name == wanted.Name && p.File == wanted.File },
		func(p pat.Place) bool { return p.Name == wanted.Name || p.File == wanted.File },
	} {
		if i := slices.IndexFunc(candidates, fits); i >= 0 {
			return candidates[i], nil
		}
	}
	const layout = "%s (%q in %s) has changed or gone since the kit was made; use the project as it was then"
	return pat.Place{}, fmt.Errorf(layout, cell, wanted.Name, wanted.File)
}
