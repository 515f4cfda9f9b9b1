// Package java is the Java back end of the search for equivalent functions.
//
// The work is done in warm JVMs by the program in worker/, with the JDK's own
// compiler: it cuts each method out with the members that it needs,
// splices probes into the text, and searches for inputs by what the probes see.
// A method takes along what it needs from the other files of its project; classes of the class path get no probes.
package java

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/tree"
)

type language struct {
	*pool
	// classPath is absolute, and libraries changes when anything on it does.
	classPath, libraries string
}

// method is a Function's Own.
type method struct {
	// Cut is files that compile alone, and Unit what the worker needs to know to call the method in them.
	// Plain is Cut without its probes.
	Cut, Plain []string
	Unit       json.RawMessage
	Branches   []subject.Branch
	// compile gives its class files. Its instances share them.
	compile func() ([]json.RawMessage, error)
}

// Open starts the back end. It is a subject.Open.
func Open(ctx context.Context, scratch string, limits subject.Limits) (subject.Language, error) {
	command, err := workerCommand(ctx)
	if err != nil {
		return nil, err
	}
	l := &language{}
	if l.classPath, l.libraries, err = readClassPath(limits.ClassPath); err != nil {
		return nil, err
	}
	command = slices.Insert(command, 1, "-Dbddup.classpath="+l.classPath)
	l.pool = newPool(ctx, scratch, append(command, arguments(limits)...))
	return l, nil
}

// readClassPath returns the class path for a JVM, and a stamp of its files. As for java, DIR/* is the jars in DIR.
func readClassPath(entries []string) (path, stamp string, err error) {
	var paths, stamps []string
	for _, entry := range entries {
		if entry, err = filepath.Abs(entry); err != nil {
			return "", "", err
		}
		found := []string{entry}
		if filepath.Base(entry) == "*" {
			found, _ = filepath.Glob(entry + ".jar") // none match a malformed pattern
		} else if _, err := os.Stat(entry); err != nil {
			return "", "", fmt.Errorf("--class-path: %w; name jars and folders of classes", err)
		}
		paths = append(paths, found...)
	}
	for _, path := range paths {
		files := []string{path}
		for file := range tree.Files(path, nil) {
			files = append(files, file)
		}
		for _, file := range files {
			if info, err := os.Stat(file); err == nil {
				stamps = append(stamps, fmt.Sprint(file, info.Size(), info.ModTime().UnixNano()))
			}
		}
	}
	return strings.Join(paths, string(filepath.ListSeparator)), cache.Key(stamps...), nil
}

func (l *language) Extract(ctx context.Context, paths []string) ([]*subject.Function, []subject.LeftOut, error) {
	p, leftOut, err := readProject(paths)
	if err != nil {
		return nil, nil, err
	}
	batches := p.batches()
	functions, left := make([][]*subject.Function, len(batches)), make([][]subject.LeftOut, len(batches))
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(l.most)
	for i, batch := range batches {
		g.Go(func() (err error) {
			functions[i], left[i], err = l.extract(ctx, p, batch)
			return err
		})
	}
	err = g.Wait()
	return slices.Concat(functions...), append(leftOut, slices.Concat(left...)...), err
}

// extracted is what the worker says of a method, or of a whole file.
type extracted struct {
	subject.LeftOut
	method
	// Text is the place of its file in the request.
	Text               int
	Params             []subject.Type
	Result             subject.Type
	Source, Normal, ID string
	Calls              []string
}

// extract compiles some files together. If that ends the JVM, it tries each half.
func (l *language) extract(ctx context.Context, p *project, batch []*file) (
	functions []*subject.Function, leftOut []subject.LeftOut, err error,
) {
	methods, _, err := ask[extracted](ctx, l.pool, request{Verb: "extract", Texts: p.texts(batch), Given: len(batch)})
	if why, ok := errors.AsType[*subject.Unrunnable](asUnrunnable(err)); ok && len(batch) == 1 {
		return nil, []subject.LeftOut{wholeFile(batch[0].path, why.Kind, why.Detail)}, nil
	} else if ok {
		functions, leftOut, err = l.extract(ctx, p, batch[:len(batch)/2])
		more, left, later := l.extract(ctx, p, batch[len(batch)/2:])
		return append(functions, more...), append(leftOut, left...), errors.Join(err, later)
	}
	for _, m := range methods {
		if m.File = filepath.ToSlash(batch[m.Text].path); m.Kind != "" {
			leftOut = append(leftOut, m.LeftOut)
			continue
		}
		m.compile = sync.OnceValues(func() ([]json.RawMessage, error) {
			classes, _, err := ask[json.RawMessage](l.ctx, l.pool, request{Verb: "compile", Texts: m.Cut, Unit: m.Unit})
			return classes, err
		})
		f := &subject.Function{
			Place: m.Place, Params: m.Params, Result: m.Result, Source: m.Source, Own: m.method,
			Normal: cache.Key(m.Normal),
			Digest: cache.Key(append([]string{string(m.Unit), l.command[0], l.libraries}, m.Cut...)...),
			ID:     batch[0].root + m.ID,
		}
		for _, id := range slices.DeleteFunc(m.Calls, func(id string) bool { return id == m.ID }) {
			f.Calls = append(f.Calls, batch[0].root+id)
		}
		f.Instances, functions = instances(f), append(functions, f)
	}
	return functions, leftOut, err
}

// asUnrunnable blames a JVM's death on the code that it was compiling or loading.
func asUnrunnable(err error) error {
	if died, ok := errors.AsType[*death](err); ok {
		return &subject.Unrunnable{Kind: "does not compile or load", Detail: died.Error()}
	}
	return err
}

func (l *language) Prepare(_ context.Context, f *subject.Function) (subject.Prepared, error) {
	m := f.Own.(method)
	classes, err := m.compile()
	if err != nil {
		return nil, asUnrunnable(err)
	}
	return &prepared{l, program{m.Unit, classes[0]}, m}, nil
}

func (l *language) Shared(f *subject.Function) []subject.Input {
	// Without these inputs the searches still find their own, and a lasting fault fails the next request too.
	inputs, _, _ := ask[subject.Input](l.ctx, l.pool, request{Verb: "share", Programs: []program{{Unit: f.Own.(method).Unit}}})
	return inputs
}

func (l *language) Separate(ctx context.Context, a, b subject.Prepared, order []int, tried []subject.Input) (subject.Search, error) {
	return search(ctx, l.pool, request{Programs: []program{a.(*prepared).program, b.(*prepared).program}, Order: order, Inputs: tried})
}
