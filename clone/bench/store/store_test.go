package store_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/inject/detector"
)

func sample(t *testing.T) (path string, content []byte) {
	t.Helper()
	content, err := os.ReadFile("testdata/v1.db")
	path = filepath.Join(t.TempDir(), "x.db")
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path, content
}

func TestVersion1Loads(t *testing.T) {
	path, _ := sample(t)
	e, err := store.Load(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	if len(e.Files) != 3 || len(e.Systems) != 2 || len(e.Tools) != 2 || len(e.Runs) != 4 || len(e.Reviews) != 1 ||
		e.Settings.Language != "go" {
		t.Fatalf("got %+v", e)
	}
	s := e.Systems[1]
	if text := string(e.Text(s, s.Mutant)); !strings.HasPrefix(text, "func wrap") || !strings.HasSuffix(text, "]\n}\n") {
		t.Errorf("the mutant is %q", text)
	}
	found, failed := e.Runs[store.RunKey{Tool: e.Tools[0].Key, System: s.Key}], e.Runs[store.RunKey{Tool: e.Tools[1].Key, System: s.Key}]
	if found.Status != detector.Finished || len(found.Pairs) != 3 || failed.Status != detector.Crashed {
		t.Errorf("got %+v and %+v", found, failed)
	}

	// If the keys changed, stored runs would be repeated and shards would not merge.
	again := store.NewSystem(e.Plan, s.Number, corpus.System{Selected: s.Selected, Mutant: s.Mutant, Edits: s.Edits})
	if tool := e.Tools[0]; again.Key != s.Key || store.NewTool("", tool.Command, tool.Version).Key != tool.Key {
		t.Error("a key is not computed as it was")
	}
	f, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if _, err := f.Merge(t.Context(), e, "itself"); err != nil {
		t.Error(err)
	}
	if finished, err := f.Begin(t.Context(), e.Plan, e.Files, false); !finished || e.Settings.Mutants != 1 || e.Settings.Edits != 1 {
		t.Errorf("its own plan, %+v, is taken for another: %v", e.Settings, err)
	}
}

func TestVersion2Loads(t *testing.T) {
	e, err := store.Load(t.Context(), "testdata/v2.db")
	if err != nil {
		t.Fatal(err)
	}
	if s := e.Settings; s.Mutants != 2 || s.Edits != 10 || s.Granularity != "sequence" || !s.Mutators[0].Random ||
		len(e.Systems) != 2 || len(e.Runs) != 2 || len(e.Operators(e.Systems[0])) > 10 {
		t.Errorf("got %+v", e)
	}
}

func TestAnAlteredFileIsRefused(t *testing.T) {
	for change, want := range map[string]string{
		`PRAGMA user_version = 3`:   "format version 3, and this bddup reads up to 2; upgrade",
		`PRAGMA application_id = 0`: "not an experiment",
		`DROP TABLE reviews`:        "its tables are not",
		`CREATE TRIGGER t AFTER INSERT ON runs BEGIN DELETE FROM reviews; END`:         "its tables are not",
		`UPDATE experiment SET digest = NULL`:                                          "did not finish",
		`UPDATE experiment SET plan = '{'`:                                             "its plan cannot be read",
		`UPDATE experiment SET plan = replace(plan, '"go"', '"../go"')`:                "unknown language",
		`UPDATE files SET content = x'00' WHERE path = 'subject.go'`:                   "checksum",
		`INSERT INTO files VALUES ('../out.go', x'')`:                                  "not within the subject",
		`INSERT INTO files VALUES ('/out.go', x'')`:                                    "not within the subject",
		`INSERT INTO files VALUES ('..\out.go', x'')`:                                  "not within the subject",
		`DELETE FROM systems WHERE number = 2`:                                         "checksum",
		`UPDATE systems SET system = json_set(system, '$.edits[0].file', '../out.go')`: "system 1 does not fit",
		`UPDATE systems SET system = json_set(system, '$.edits[0].offset', -1)`:        "system 1 does not fit",
		`UPDATE runs SET status = 'great'`:                                             "a run does not fit",
		`UPDATE runs SET pairs = replace(pairs, 'subject.go', '../out.go')`:            "a run does not fit",
	} {
		path, _ := sample(t)
		db, err := sql.Open("sqlite", path)
		if err == nil {
			_, err = db.Exec(change)
		}
		if err != nil || db.Close() != nil {
			t.Fatal(change, err)
		}
		if _, err := store.Load(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.HasPrefix(err.Error(), path) {
			t.Errorf("%s: got %v, want %s", change, err, want)
		}
	}
}

func TestAFileCutShortIsRefused(t *testing.T) {
	path, content := sample(t)
	rapid.Check(t, func(r *rapid.T) {
		// Within the last page, a cut may take only unused bytes.
		if err := os.WriteFile(path, content[:rapid.IntRange(100, len(content)-4096).Draw(r, "size")], 0o600); err != nil {
			r.Fatal(err)
		}
		if _, err := store.Load(t.Context(), path); err == nil || !strings.Contains(err.Error(), "it is damaged") {
			r.Fatalf("got %v", err)
		}
	})
}
