// Package experiment keeps an injection experiment as a plain folder: task sheets
// for the three protocols of Binamungu, Embury and Konstantinou (2018), and the
// scenarios, glue and mapping that come back.
//
// The sheets never show what a protocol hides. An original is remembered by its
// steps, so an experiment survives moved lines, and refuses a changed original.
package experiment

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/charset"
)

// The parts of the folder.
const (
	manifestName = "experiment.json"
	mappingName  = "mapping.tsv"
	scenariosDir = "scenarios"
	glueDir      = "glue"
)

const version = 1

var protocols = []string{"titles", "samples", "rewrite"}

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

func readManifest(dir string) (*manifest, error) {
	path := filepath.Join(dir, manifestName)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is no experiment: it has no %s; start one with bddup inject kit --out", dir, manifestName)
	} else if err != nil {
		return nil, err
	}
	text, _, _ := charset.Decode(content) // what it refuses is no JSON either
	var m manifest
	switch err := json.Unmarshal([]byte(text), &m); {
	case m.Version > version:
		return nil, fmt.Errorf("%s has format version %d, and this bddup reads up to %d; upgrade bddup", path, m.Version, version)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged (%w); restore it, or make the kit again with the same seed", path, err)
	case m.Version < 1:
		return nil, fmt.Errorf("%s has no version; restore it, or make the kit again with the same seed", path)
	}
	return &m, nil
}
