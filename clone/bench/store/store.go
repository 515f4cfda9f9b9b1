// Package store keeps an experiment in one SQLite file: the subject's source, the patches that
// make its mutant systems, what each tool reported on each, and the reviewed pairs.
//
// Every change is one transaction, so a run may be killed at any point and several may share a
// file. A file is taken for a stranger's: all of it is checked before any of it is used.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	// Version is that of the file format.
	Version = 2
	// applicationID is "bdup" in ASCII.
	applicationID = 0x62647570
)

// schema is in the order of the tables' names, in which check compares it.
var schema = []string{
	`CREATE TABLE experiment (id INTEGER PRIMARY KEY CHECK (id = 1), plan TEXT NOT NULL, summary TEXT, digest TEXT) STRICT`,
	`CREATE TABLE files (path TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT`,
	`CREATE TABLE reviews (pair TEXT PRIMARY KEY, valid INTEGER NOT NULL, reviewer TEXT NOT NULL) STRICT`,
	`CREATE TABLE runs (tool TEXT NOT NULL, system TEXT NOT NULL, status TEXT NOT NULL, detail TEXT NOT NULL, ` +
		`nanoseconds INTEGER NOT NULL, peak_bytes INTEGER NOT NULL, pairs TEXT NOT NULL, PRIMARY KEY (tool, system)) STRICT`,
	`CREATE TABLE systems (number INTEGER PRIMARY KEY, key TEXT NOT NULL, system TEXT NOT NULL) STRICT`,
	`CREATE TABLE tools (name TEXT PRIMARY KEY, key TEXT NOT NULL, command TEXT NOT NULL, version TEXT NOT NULL) STRICT`,
}

// File is an open experiment. Its methods may be called at the same time.
type File struct {
	Path string
	db   *sql.DB
}

// Open opens a file that exists.
func Open(ctx context.Context, path string) (*File, error) {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist; make it with bddup bench generate", path)
	}
	return open(ctx, path, "rw")
}

// Create opens a file, and makes it if it is missing or empty.
func Create(ctx context.Context, path string) (*File, error) { return open(ctx, path, "rwc") }

func open(ctx context.Context, path, mode string) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file; give the experiment's file, such as experiment.db", path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// The default rollback journal leaves one file at rest, and needs no shared memory.
	name := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=" + mode + "&_txlock=immediate&_pragma=busy_timeout(120000)&_pragma=trusted_schema(0)",
	}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	f := &File{path, db}
	if err := f.transact(ctx, mode == "rwc", func(tx *transaction) { tx.check(mode == "rwc") }); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close cannot lose anything, since each change was committed.
func (f *File) Close() { _ = f.db.Close() }

func (tx *transaction) check(create bool) {
	var id, version int
	var found []string
	tx.each(`SELECT * FROM pragma_application_id, pragma_user_version`, []any{&id, &version}, nil)
	var statement string
	tx.each(`SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name`, []any{&statement},
		func() { found = append(found, statement) })
	switch empty := id == 0 && len(found) == 0; {
	case empty && create:
		tx.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
			applicationID, Version, strings.Join(schema, "; ")))
	case empty:
		tx.fail(errUnfinished)
	case id != applicationID:
		tx.fail(errForeign)
	case version > Version:
		tx.fail(fmt.Errorf("it has format version %d, and this bddup reads up to %d; upgrade bddup", version, Version))
	case version < 1 || !slices.Equal(found, schema): // so no trigger or view of a stranger's ever runs
		tx.fail(damaged("its tables are not those of an experiment"))
	default:
		tx.each(`PRAGMA quick_check(1)`, []any{&statement}, func() {
			if statement != "ok" {
				tx.fail(damaged("SQLite's check of its pages fails"))
			}
		})
	}
}

var (
	errForeign    = errors.New("it is not an experiment; give a file that bddup bench generate wrote")
	errUnfinished = errors.New("its generation did not finish; run the same bddup bench generate again")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("it is damaged: %s; get a new copy, or generate it again under another name", fmt.Sprintf(format, args...))
}

// transaction keeps its first error, and does nothing after it.
type transaction struct {
	tx  *sql.Tx
	err error
}

func (f *File) transact(ctx context.Context, write bool, do func(*transaction)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// What has begun is short, and is let finish.
	begun, err := f.db.BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{ReadOnly: !write})
	if err == nil {
		tx := &transaction{tx: begun}
		if do(tx); tx.err == nil {
			tx.err = begun.Commit()
		}
		_ = begun.Rollback() // it does nothing after a commit
		err = tx.err
	}
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		switch e.Code() & 0xff {
		case codes.SQLITE_NOTADB:
			err = errForeign
		case codes.SQLITE_CORRUPT:
			err = damaged("SQLite cannot read its pages")
		case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN:
			err = fmt.Errorf("%w; check the permissions of the file and its folder", err)
		case codes.SQLITE_FULL:
			err = errors.New("its disk is full; what it held is kept, so make room and run this again")
		case codes.SQLITE_BUSY:
			err = errors.New("another program has kept it locked for two minutes; end that, and run this again")
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	return nil
}

func (tx *transaction) fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

func (tx *transaction) exec(query string, args ...any) {
	if tx.err == nil {
		_, tx.err = tx.tx.Exec(query, args...)
	}
}

// each scans every row into the columns, and calls visit, if there is one, after each.
func (tx *transaction) each(query string, columns []any, visit func(), args ...any) {
	if tx.err != nil {
		return
	}
	rows, err := tx.tx.Query(query, args...)
	if tx.fail(err); err != nil {
		return
	}
	for tx.err == nil && rows.Next() {
		if tx.fail(rows.Scan(columns...)); tx.err == nil && visit != nil {
			visit()
		}
	}
	tx.fail(errors.Join(rows.Err(), rows.Close()))
}
