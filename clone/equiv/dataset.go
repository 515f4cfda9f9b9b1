package equiv

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/scratch"
)

// ExportFormats lists what Export can write.
func ExportFormats() []string { return []string{"sqlite", "jsonl"} }

// dataGroup is functions that alike pairs link. Not every two of them need be such a pair.
type dataGroup struct {
	Version   int            `json:"version"`
	Group     int            `json:"group"`
	Functions []dataFunction `json:"functions"`
	Pairs     []dataPair     `json:"pairs"`
}

type dataFunction struct {
	ID int `json:"id"`
	subject.Place
	Source string `json:"source"`

	function *subject.Function
}

type dataPair struct {
	A        int        `json:"a"`
	B        int        `json:"b"`
	Verdict  Verdict    `json:"verdict"`
	Inputs   int        `json:"inputs"`
	Coverage [2]float64 `json:"coverage"`
	Review   string     `json:"review,omitempty"`
}

// groups joins the pairs that are equivalent and not rejected, or accepted on review.
func (r *Result) groups() []dataGroup {
	return r.linked(func(p Pair) bool { return p.Review == accepted || p.Verdict == Equivalent && p.Review != rejected })
}

func (r *Result) linked(takes func(Pair) bool) (groups []dataGroup) {
	pairs := map[*subject.Function][]Pair{}
	var functions []*subject.Function
	for _, p := range r.Pairs {
		if takes(p) {
			pairs[p.a], pairs[p.b], functions = append(pairs[p.a], p), append(pairs[p.b], p), append(functions, p.a)
		}
	}
	ids := map[*subject.Function]int{}
	for _, first := range functions {
		if ids[first] != 0 {
			continue
		}
		g := dataGroup{Version: version, Group: len(groups) + 1}
		members := []*subject.Function{first}
		ids[first] = len(ids) + 1
		for i := 0; i < len(members); i++ {
			f := members[i]
			g.Functions = append(g.Functions, dataFunction{ids[f], f.Place, f.Source, f})
			for _, p := range pairs[f] {
				for _, other := range []*subject.Function{p.a, p.b} {
					if ids[other] == 0 {
						ids[other], members = len(ids)+1, append(members, other)
					}
				}
				if p.a == f {
					g.Pairs = append(g.Pairs, dataPair{ids[p.a], ids[p.b], p.Verdict, p.Inputs, p.Coverage, p.Review})
				}
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// Export writes the groups of alike functions as a data set.
func (r *Result) Export(ctx context.Context, format, path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if format == "sqlite" {
			return writeSQLite(ctx, w, r.groups())
		}
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		for _, g := range r.groups() {
			if err := encoder.Encode(g); err != nil {
				return err
			}
		}
		return nil
	})
}

const schema = `
CREATE TABLE functions (id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL,
  name TEXT NOT NULL, source TEXT NOT NULL);
CREATE TABLE pairs (a INTEGER NOT NULL REFERENCES functions, b INTEGER NOT NULL REFERENCES functions,
  verdict TEXT NOT NULL, inputs INTEGER NOT NULL, coverage_a REAL NOT NULL, coverage_b REAL NOT NULL,
  review TEXT NOT NULL, PRIMARY KEY (a, b));`

func writeSQLite(ctx context.Context, w io.Writer, groups []dataGroup) error {
	dir, err := scratch.New()
	if err != nil {
		return err
	}
	defer dir.Remove()
	path := filepath.Join(dir.Path, "data.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1) // the transaction is the connection's
	exec := func(statement string, args ...any) {
		if err == nil {
			_, err = db.ExecContext(ctx, statement, args...)
		}
	}
	exec(fmt.Sprintf("BEGIN; PRAGMA user_version = %d; %s", version, schema))
	for _, g := range groups {
		for _, f := range g.Functions {
			exec(`INSERT INTO functions VALUES (?, ?, ?, ?, ?, ?)`, f.ID, g.Group, f.File, f.Line, f.Name, f.Source)
		}
		for _, p := range g.Pairs {
			exec(`INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?)`,
				p.A, p.B, string(p.Verdict), p.Inputs, p.Coverage[0], p.Coverage[1], p.Review)
		}
	}
	exec("COMMIT")
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	content, err := os.ReadFile(path)
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}
