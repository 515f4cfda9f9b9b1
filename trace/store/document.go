package store

import (
	"bytes"
	"fmt"
	"io"

	"github.com/antchfx/xmlquery"

	"github.com/bddup/bddup/trace"
)

// A document tree takes about 1 kB for each element, so its limits are lower than
// those of trace.Read. docs/limits.md lists them.
const (
	maxDocumentBytes    = 1 << 30
	maxDocumentElements = 10_000_000
)

// Document loads a trace file as a tree for XPath. It builds that only once
// trace.Read has accepted the file, and it is known to be within the limits.
func Document(path string) (*xmlquery.Node, error) {
	return document(path, maxDocumentBytes, maxDocumentElements)
}

const queryInParts = "record the traces in parts with bddup trace --shard, and query each"

func document(path string, maxBytes, maxElements int) (*xmlquery.Node, error) {
	kept := &recording{room: maxBytes}
	var set *trace.Set
	err := Open(path, func(r io.Reader) (err error) {
		set, err = trace.Read(path, io.TeeReader(r, kept))
		return err
	})
	switch {
	case kept.room < 0:
		return nil, fmt.Errorf("%s: a query takes up to %d MiB of XML; "+queryInParts, path, maxBytes>>20)
	case err != nil:
		return nil, err
	case elements(set) > maxElements:
		return nil, fmt.Errorf("%s: a query takes up to %d scenarios, steps, calls and events; "+queryInParts,
			path, maxElements)
	}
	root, err := xmlquery.Parse(io.MultiReader(kept.pieces...))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, damaged(err))
	}
	return root, nil
}

func elements(set *trace.Set) int {
	n := len(set.Scenarios)
	for _, s := range set.Scenarios {
		for _, step := range s.Steps {
			n += 1 + len(step.Calls) + len(step.Events) + len(step.Requests)
		}
	}
	return n
}

// recording keeps what was read, since a pipe cannot be read again. io.MultiReader
// lets go of each piece when it is through with it.
type recording struct {
	pieces []io.Reader
	room   int
}

func (r *recording) Write(p []byte) (int, error) {
	if r.room -= len(p); r.room < 0 {
		return 0, io.ErrShortWrite
	}
	r.pieces = append(r.pieces, bytes.NewReader(bytes.Clone(p)))
	return len(p), nil
}
