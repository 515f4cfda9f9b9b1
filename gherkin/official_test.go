//go:build shared

package gherkin

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	messages "github.com/cucumber/messages/go/v34"
)

const official = "../../shared/gherkin/official"

func officialFiles(t *testing.T, folder string, want int) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(official, folder, "*.feature"))
	if err != nil || len(paths) != want {
		t.Fatalf("found %d files in %s/%s (%v), want %d", len(paths), official, folder, err, want)
	}
	return paths
}

func envelopes(t *testing.T, path string) (all []messages.Envelope) {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	for d := json.NewDecoder(f); d.More(); {
		var e messages.Envelope
		if err := d.Decode(&e); err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	return all
}

// warnings are due for text after a row's last |.
var warnings = map[string]int{"extra_table_content.feature": 2}

func TestOfficialGood(t *testing.T) {
	total := 0
	for _, path := range officialFiles(t, "good", 50) {
		file, err := Load(path)
		pickles := envelopes(t, path+".pickles.ndjson")
		if err != nil || len(file.Warnings) != warnings[filepath.Base(path)] || len(file.Scenarios) != len(pickles) {
			t.Errorf("%s: %d scenarios, want %d; %v %v", path, len(file.Scenarios), len(pickles), err, file.Warnings)
			continue
		}
		for i, got := range file.Scenarios {
			total++
			for j, step := range got.Steps {
				got.Steps[j] = Step{Text: step.Text, DocString: step.DocString, Table: step.Table}
			}
			want := fromPickle(pickles[i].Pickle)
			if got.Name != want.Name || got.Line != want.Line || !slices.Equal(got.Tags, want.Tags) ||
				!reflect.DeepEqual(got.Steps, want.Steps) || got.Key() != want.Key() {
				t.Errorf("%s:\ngot  %+v\nwant %+v", path, got, want)
			}
		}
	}
	if total != 199 {
		t.Errorf("got %d scenarios, want 199", total)
	}
}

func fromPickle(p *messages.Pickle) Scenario {
	s := Scenario{Name: p.Name, Line: int(p.Location.Line)}
	for _, tag := range p.Tags {
		s.Tags = append(s.Tags, tag.Name)
	}
	for _, ps := range p.Steps {
		step := Step{Text: ps.Text}
		if arg := ps.Argument; arg != nil && arg.DocString != nil {
			step.DocString = &DocString{arg.DocString.MediaType, arg.DocString.Content}
		}
		if arg := ps.Argument; arg != nil && arg.DataTable != nil {
			for _, r := range arg.DataTable.Rows {
				cells := []string{}
				for _, cell := range r.Cells {
					cells = append(cells, cell.Value)
				}
				step.Table = append(step.Table, cells)
			}
		}
		s.Steps = append(s.Steps, step)
	}
	return s
}

func TestOfficialBad(t *testing.T) {
	for _, path := range officialFiles(t, "bad", 12) {
		_, err := Load(path)
		want := int(envelopes(t, path+".errors.ndjson")[0].ParseError.Source.Location.Line)
		if p, ok := errors.AsType[*Problem](err); !ok || p.File != filepath.Base(path) || p.Line != want {
			t.Errorf("%s: got %v, want a problem on line %d", path, err, want)
		}
		t.Log(err)
	}
}
