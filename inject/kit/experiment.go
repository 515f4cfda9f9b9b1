// Package kit keeps an injection experiment as a plain folder: task sheets
// for the three protocols of Binamungu, Embury and Konstantinou (2018), and the
// scenarios, glue and mapping that come back.
//
// The sheets never show what a protocol hides. An original is remembered by its
// steps, so an experiment survives moved lines, and refuses a changed original.
package kit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/internal/sys/input"
)

// The parts of the folder.
const (
	manifestName = "experiment.json"
	mappingName  = "mapping.tsv"
	scenariosDir = "scenarios"
	glueDir      = "glue"
)

var format = input.Format{
	Name: "experiment", Version: 1, MaxBytes: 64 << 20,
	Remedy: "restore it, or make the kit again with the same seed",
}

// maxFileBytes bounds a feature file or a file of glue that comes back.
const maxFileBytes = 32 << 20

var protocols = []string{"titles", "samples", "rewrite", labels.LookAlike}

type manifest struct {
	Version int   `json:"version"`
	Seed    int64 `json:"seed"`
	// Originals are the scenarios on the sheets, by the codes that stand for them there.
	Originals map[string]original `json:"originals"`
}

type original struct {
	File  string `json:"file"`
	Name  string `json:"name"`
	Steps string `json:"steps"`
}

func describe(s gherkin.Scenario) original { return original{s.File, s.Name, s.Key()} }

func (m *manifest) Check() error {
	if m.Originals == nil {
		return errors.New("it lists no originals")
	}
	for _, code := range slices.Sorted(maps.Keys(m.Originals)) {
		if o := m.Originals[code]; o.File == "" || o.Steps == "" {
			return fmt.Errorf("the original %.80q has no file or no steps", code)
		}
	}
	return nil
}

func readManifest(dir string) (*manifest, error) {
	var m manifest
	err := format.Read(filepath.Join(dir, manifestName), &m)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is no experiment: it has no %s; start one with bddup inject kit --out", dir, manifestName)
	}
	return &m, err
}
