// Package java is the Java back end of the search for equivalent functions.
//
// The work is done in warm JVMs by the program in worker/, with the JDK's own
// compiler: it cuts each method out of its file with the members that it needs,
// splices probes into the text, and searches for inputs by what the probes see.
// Each file is read alone, so a method that needs another file is left out.
package java

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/charset"
)

// maxFileSize keeps generated files from exhausting the compiler's heap.
const maxFileSize = 4 << 20

type language struct {
	*pool
	// ctx is that of Open, for Shared, which is given none.
	ctx context.Context
}

// method is a Function's Own.
type method struct {
	// Cut is a file that compiles alone, and Unit what the worker needs to know to call the method in it.
	Cut      string          `json:"cut"`
	Unit     json.RawMessage `json:"unit"`
	Branches int             `json:"branches"`
}

// Open starts the back end. It is a subject.Open.
func Open(ctx context.Context, scratch string, limits subject.Limits) (subject.Language, error) {
	command, err := workerCommand(ctx)
	if err != nil {
		return nil, err
	}
	return &language{newPool(ctx, scratch, append(command, arguments(limits)...)), ctx}, nil
}

func (l *language) Extract(ctx context.Context, files []string) (all []*subject.Function, leftOut []subject.LeftOut, err error) {
	functions, left := make([][]*subject.Function, len(files)), make([][]subject.LeftOut, len(files))
	siblings := map[string]func() []string{}
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(l.most)
	for i, file := range files {
		dir := filepath.Dir(file)
		if siblings[dir] == nil {
			siblings[dir] = sync.OnceValue(func() []string { return classesIn(dir) })
		}
		names := siblings[dir]
		g.Go(func() (err error) {
			functions[i], left[i], err = l.extract(ctx, file, names())
			return err
		})
	}
	err = g.Wait()
	for i := range files {
		all, leftOut = append(all, functions[i]...), append(leftOut, left[i]...)
	}
	return all, leftOut, err
}

// classesIn returns the classes that the files of a folder are named after.
func classesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed may still have a file that can be read
	for _, e := range entries {
		if name, ok := strings.CutSuffix(e.Name(), ".java"); ok {
			names = append(names, name)
		}
	}
	return names
}

// extracted is what the worker says of a method.
type extracted struct {
	subject.LeftOut
	method
	Params         []subject.Type
	Result         subject.Type
	Source, Normal string
}

func (l *language) extract(ctx context.Context, file string, siblings []string) (functions []*subject.Function, leftOut []subject.LeftOut, err error) {
	whole := func(kind, detail string) []subject.LeftOut {
		return []subject.LeftOut{{Place: subject.Place{File: filepath.ToSlash(file)}, Kind: kind, Detail: detail}}
	}
	if info, err := os.Stat(file); err == nil && info.Size() > maxFileSize {
		return nil, whole("file too large", fmt.Sprintf("it has over %d MiB", maxFileSize>>20)), nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	text, problem := charset.Decode(content)
	if problem != nil {
		return nil, whole("does not compile", fmt.Sprintf("line %d: %s", problem.Line, problem.Message)), nil
	}
	methods, _, err := ask[extracted](ctx, l.pool, request{Verb: "extract", Text: text, Siblings: siblings})
	if why, ok := errors.AsType[*subject.Unrunnable](asUnrunnable(err)); ok {
		return nil, whole(why.Kind, why.Detail), nil
	}
	for _, m := range methods {
		if m.File = filepath.ToSlash(file); m.Kind != "" {
			leftOut = append(leftOut, m.LeftOut)
			continue
		}
		functions = append(functions, &subject.Function{
			Place: m.Place, Params: m.Params, Result: m.Result, Source: m.Source,
			Digest: cache.Key(m.Cut, string(m.Unit), l.command[0]), Normal: cache.Key(m.Normal), Own: m.method,
		})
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

func (l *language) Prepare(ctx context.Context, f *subject.Function) (subject.Prepared, error) {
	m := f.Own.(method)
	classes, _, err := ask[json.RawMessage](ctx, l.pool, request{Verb: "compile", Text: m.Cut, Unit: m.Unit})
	if err != nil {
		return nil, asUnrunnable(err)
	}
	return &prepared{l.pool, program{m.Unit, classes[0]}, m.Branches}, nil
}

func (l *language) Shared(f *subject.Function) []subject.Input {
	// Without these inputs the searches still find their own, and a lasting fault fails the next request too.
	inputs, _, _ := ask[subject.Input](l.ctx, l.pool, request{Verb: "share", Programs: []program{{Unit: f.Own.(method).Unit}}})
	return inputs
}

func (l *language) Separate(ctx context.Context, a, b subject.Prepared, order []int, tried []subject.Input) (subject.Search, error) {
	return search(ctx, l.pool, request{Programs: []program{a.(*prepared).program, b.(*prepared).program}, Order: order, Inputs: tried})
}
