package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/inject/detector"
)

// Plan is all that decides the mutant systems.
type Plan struct {
	Settings corpus.Settings `json:"settings"`
	// Subject and Repository are digests of their source files.
	Subject    string `json:"subject"`
	Repository string `json:"repository"`
}

// Sources holds files by their paths, which have forward slashes.
type Sources map[string][]byte

// Digest covers the paths and the contents.
func (s Sources) Digest() string {
	h := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(s)) {
		_, _ = fmt.Fprintf(h, "%d %s %d\n", len(path), path, len(s[path]))
		h.Write(s[path])
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:16])
}

// Digest is for the keys that a file holds, so it must not change.
func Digest(parts ...string) string {
	h := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(h, "%d %s", len(part), part)
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:16])
}

// System is a mutant system.
type System struct {
	// Number counts from 1.
	Number int `json:"-"`
	// Key covers what a tool sees, so that its runs outlast a change of the plan.
	Key string `json:"-"`
	corpus.System
}

// NewSystem numbers a generated system.
func NewSystem(plan Plan, number int, s corpus.System) System {
	made := System{Number: number, System: s}
	made.Key = Digest(plan.Subject, encode(made.Selected), encode(made.Mutant), encode(made.Edits))
	return made
}

// Corpus is the result of the generation phase.
type Corpus struct {
	Plan
	Summary corpus.Summary
	Files   Sources
	Systems []System
	// Digest is equal in the copies and shards of one experiment.
	Digest string
}

// Content returns a file of a mutant system. The caller must not change it.
func (c *Corpus) Content(s System, file string) []byte {
	edits := slices.DeleteFunc(slices.Clone(s.Edits), func(e corpus.Edit) bool { return e.File != file })
	if len(edits) == 0 {
		return c.Files[file]
	}
	return corpus.Patch(c.Files[file], edits)
}

// Text returns those lines of a place that a mutant system has.
func (c *Corpus) Text(s System, p detector.Fragment) []byte {
	var text []byte
	n := 0
	for line := range bytes.Lines(c.Content(s, p.File)) {
		if n++; n > p.End {
			break
		} else if n >= p.Start {
			text = append(text, line...)
		}
	}
	return text
}

// Mutator returns the one that made a system.
func (c *Corpus) Mutator(s System) corpus.Mutator {
	if i := slices.IndexFunc(c.Settings.Mutators, func(m corpus.Mutator) bool { return m.Name == s.Mutator }); i >= 0 {
		return c.Settings.Mutators[i]
	}
	return corpus.Mutator{}
}

// Operators returns those that made a system's mutant, in order.
func (c *Corpus) Operators(s System) []string {
	if len(s.Operators) > 0 {
		return s.Operators
	}
	return c.Mutator(s).Operators
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // it is plain data
	}
	return string(text)
}

func (tx *transaction) decode(text string, into any, what string) {
	if err := json.Unmarshal([]byte(text), into); err != nil {
		tx.fail(damaged("%s cannot be read (%v)", what, err))
	}
}

// Begin starts or resumes the generation of a plan, and reports whether it is already finished.
// A file with another plan is refused, unless it is to be replaced; its runs and reviews stay.
func (f *File) Begin(ctx context.Context, plan Plan, files Sources, replace bool) (finished bool, err error) {
	err = f.transact(ctx, true, func(tx *transaction) { finished = tx.begin(plan, files, replace) })
	return finished, err
}

func (tx *transaction) begin(plan Plan, files Sources, replace bool) (finished bool) {
	var stored string
	var version int
	tx.each(`SELECT plan, digest NOT NULL, user_version FROM experiment, pragma_user_version`,
		[]any{&stored, &finished, &version}, nil)
	switch {
	case stored == encode(plan) && !replace:
		return finished
	case stored != "" && !replace && version == 1:
		tx.fail(errors.New("it has format version 1, and other sources or settings; to go on with it, add " +
			"--mutants 1 --edits 1 to the command that made it, and --mutator all if that names none; " +
			"or add --replace"))
	case stored != "" && !replace:
		tx.fail(errors.New("it was generated from other sources or with other settings; give another file, " +
			"or add --replace, which keeps the detections on the systems that stay the same"))
	}
	tx.exec(fmt.Sprint("PRAGMA user_version = ", Version))
	tx.exec(`DELETE FROM experiment; DELETE FROM files; DELETE FROM systems`)
	tx.exec(`INSERT INTO experiment (id, plan) VALUES (1, ?)`, encode(plan))
	for _, path := range slices.Sorted(maps.Keys(files)) {
		tx.exec(`INSERT INTO files VALUES (?, coalesce(?, x''))`, path, files[path])
	}
	return false
}

// Add stores the systems that the file does not have yet. With a summary, they are the last.
func (f *File) Add(ctx context.Context, plan Plan, systems []System, summary *corpus.Summary) error {
	return f.transact(ctx, true, func(tx *transaction) { tx.add(plan, systems, summary) })
}

func (tx *transaction) add(plan Plan, systems []System, summary *corpus.Summary) {
	var stored string
	if tx.each(`SELECT plan FROM experiment`, []any{&stored}, nil); stored != encode(plan) {
		tx.fail(errors.New("another run has replaced the experiment; give each its own file"))
	}
	for _, s := range systems {
		tx.exec(`INSERT OR IGNORE INTO systems VALUES (?, ?, ?)`, s.Number, s.Key, encode(s))
		if tx.each(`SELECT key FROM systems WHERE number = ?`, []any{&stored}, nil, s.Number); stored != s.Key {
			tx.fail(fmt.Errorf("its system %d is not the one that this bddup generates; add --replace", s.Number))
		}
	}
	if summary != nil {
		tx.exec(`UPDATE experiment SET summary = ?, digest = ?`, encode(summary), tx.digest())
	}
}

// digest is of the rows as they are stored.
func (tx *transaction) digest() (digest string) {
	var row string
	chain := func() { digest = Digest(digest, row) }
	tx.each(`SELECT plan FROM experiment`, []any{&row}, chain)
	tx.each(`SELECT number || key || system FROM systems ORDER BY number`, []any{&row}, chain)
	return digest
}

// Corpus loads and checks a finished generation.
func (f *File) Corpus(ctx context.Context) (c *Corpus, err error) {
	err = f.transact(ctx, false, func(tx *transaction) { c = tx.corpus() })
	return c, err
}

func (tx *transaction) corpus() *Corpus {
	c := &Corpus{Files: Sources{}}
	var plan, path, text string
	var summary, digest sql.NullString
	if tx.each(`SELECT plan, summary, digest FROM experiment`, []any{&plan, &summary, &digest}, nil); !digest.Valid {
		tx.fail(errUnfinished)
	}
	c.Settings.Mutants, c.Settings.Edits = 1, 1
	tx.decode(plan, &c.Plan, "its plan")
	tx.decode(summary.String, &c.Summary, "its summary")
	if err := c.Settings.Validate(); err != nil {
		tx.fail(damaged("%v", err))
	}
	var content []byte
	tx.each(`SELECT path, content FROM files`, []any{&path, &content}, func() {
		if c.Files[path] = content; !Portable(path) {
			tx.fail(damaged("the path %q is not within the subject", path))
		}
	})
	var s System
	tx.each(`SELECT number, key, system FROM systems ORDER BY number`, []any{&s.Number, &s.Key, &text}, func() {
		tx.decode(text, &s, fmt.Sprint("system ", s.Number))
		if c.Systems = append(c.Systems, s); s.Number != len(c.Systems) || !c.fits(s) {
			tx.fail(damaged("system %d does not fit the subject", s.Number))
		}
		s = System{}
	})
	if c.Digest = digest.String; c.Digest != tx.digest() || c.Subject != c.Files.Digest() {
		tx.fail(damaged("its sources or patches do not match their checksum"))
	}
	return c
}

// Portable reports whether a path stays within its folder on every system.
func Portable(path string) bool {
	return fs.ValidPath(path) && path != "." && filepath.IsLocal(path) && !strings.ContainsAny(path, "\\\x00")
}

func (c *Corpus) fits(s System) bool {
	misplaced := func(e corpus.Edit) bool {
		content, ok := c.Files[e.File]
		return !ok || e.Offset < 0 || e.Offset > len(content)
	}
	return c.has(s.Selected) && c.has(s.Mutant) && c.Mutator(s).Name != "" && !slices.ContainsFunc(s.Edits, misplaced)
}

func (c *Corpus) has(p detector.Fragment) bool {
	_, ok := c.Files[p.File]
	return ok && p.Start >= 1 && p.End >= p.Start
}
