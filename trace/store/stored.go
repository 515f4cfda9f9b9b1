// Package store keeps traces in files, compressed or not, and puts the parts of
// a split run together again. What it merges is whole: no shard is missing or
// repeated, and all come from the same sources and are under one key.
package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/input"
	"github.com/bddup/bddup/trace"
)

// Write stores a set, compressed if the path ends in .gz.
func Write(path string, set *trace.Set) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if !strings.HasSuffix(path, ".gz") {
			return trace.Write(w, set)
		}
		compressed, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
		if err != nil {
			return err
		}
		return errors.Join(trace.Write(compressed, set), compressed.Close())
	})
}

// Open gives read the XML of a trace file.
func Open(path string, read func(io.Reader) error) error {
	f, err := input.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; make traces with bddup trace --out", err)
	} else if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // it was only read
	buffered := bufio.NewReaderSize(f, 64<<10)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return read(buffered)
	}
	plain, err := gzip.NewReader(buffered)
	if err != nil {
		return fmt.Errorf("%s: %w", path, damaged(err))
	}
	return read(unpacking{plain})
}

// unpacking explains gzip's errors.
type unpacking struct{ io.Reader }

func (u unpacking) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	return fmt.Errorf("the traces are cut off or damaged (%w); record them again with bddup trace", err)
}

// Part is one trace file.
type Part struct {
	Path string
	*trace.Set
}

// Read loads trace files. Shards must be all those of one run.
func Read(paths []string) ([]Part, error) {
	parts := make([]Part, len(paths))
	for i, path := range paths {
		err := Open(path, func(r io.Reader) (err error) {
			parts[i].Path = path
			parts[i].Set, err = trace.Read(path, r)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return a.Shard.Index - b.Shard.Index })
	if err := underOneKey(parts); err != nil {
		return nil, err
	}
	return parts, whole(parts)
}

// Merge joins the scenarios and warnings of the parts.
func Merge(parts []Part) *trace.Set {
	all := &trace.Set{Sources: parts[0].Sources, Basis: mergeBases(parts)}
	warned := map[string]bool{}
	for _, p := range parts {
		all.Scenarios = append(all.Scenarios, p.Scenarios...)
		all.Runner, all.Aborted = p.Runner, cmp.Or(all.Aborted, p.Aborted)
		for _, w := range p.Warnings {
			if !warned[w] {
				warned[w], all.Warnings = true, append(all.Warnings, w)
			}
		}
	}
	return all
}

// mergeBases returns no basis for several whole runs, which may have had other code.
func mergeBases(parts []Part) trace.Basis {
	if len(parts) > 1 && parts[0].Shard.Count == 0 {
		return trace.Basis{}
	}
	b := parts[0].Basis
	b.Files, b.Variables = map[string]string{}, map[string]string{}
	for _, p := range parts {
		b.Between = b.Between.Union(p.Basis.Between)
		mergeDigests(b.Files, p.Basis.Files)
		mergeDigests(b.Variables, p.Basis.Variables)
	}
	return b
}

// mergeDigests gives what two shards found otherwise a digest that nothing has.
func mergeDigests(all, more map[string]string) {
	for name, digest := range more {
		if other, known := all[name]; known && other != digest {
			digest = "mixed"
		}
		all[name] = digest
	}
}
