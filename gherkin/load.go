package gherkin

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bddup/bddup/internal/sys/input"
)

// Load reads the feature files below root, or that one file, with the default Options.
func Load(root string) (File, error) { return Open(root, Options{}).Load() }

// Load reads the files that Find lists and labels the results with those paths.
// The error wraps the problems of every file or folder that was refused; the
// File then holds what the others gave. Finding no file is not an error.
func (p *Project) Load() (File, error) {
	found, findErr := p.search()
	paths := found.paths
	files := make([]File, len(paths))
	errs := make([]error, len(paths))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(paths)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(paths)); i = next.Add(1) - 1 {
				files[i], errs[i] = p.loadFile(paths[i])
			}
		})
	}
	workers.Wait()

	var all File
	scenarios := make([][]Scenario, len(files))
	for i, file := range files {
		scenarios[i] = file.Scenarios
		all.Warnings = append(all.Warnings, file.Warnings...)
	}
	all.Scenarios = slices.Concat(scenarios...)
	return all, joinFlat(append([]error{findErr}, errs...))
}

func (p *Project) loadFile(name string) (File, error) {
	content, err := p.Read(name)
	if err != nil {
		return File{}, err
	}
	return p.Parse(name, content)
}

// Read returns the content of a feature file, or as much of it as Parse needs to refuse it.
func (p *Project) Read(name string) ([]byte, error) {
	f, err := input.Open(filepath.Join(p.dir, filepath.FromSlash(name)))
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = f.Close() }()
	var content bytes.Buffer
	// One byte over the limit is enough for Parse to refuse the file.
	if _, err := content.ReadFrom(io.LimitReader(f, maxFileBytes+1)); err != nil {
		return nil, unreadable(name, err)
	}
	return content.Bytes(), nil
}

// An ioProblem lets errors.Is find the cause, such as fs.ErrNotExist.
type ioProblem struct {
	problem *Problem
	cause   error
}

func (e ioProblem) Error() string      { return e.problem.Error() }
func (e ioProblem) Unwrap() error      { return e.problem }
func (e ioProblem) Is(want error) bool { return errors.Is(e.cause, want) }

func unreadable(name string, err error) error {
	message := "cannot be read: " + input.Reason(err)
	if _, refused := errors.AsType[*input.Refusal](err); !refused {
		message += "; check the path and its permissions"
	}
	return ioProblem{&Problem{File: name, Message: message}, err}
}

// joinFlat spares callers a recursion when they list the problems.
func joinFlat(errs []error) error {
	var flat []error
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			flat = append(flat, joined.Unwrap()...)
		} else {
			flat = append(flat, err)
		}
	}
	return errors.Join(flat...)
}
