// Package clone finds copied functions, blocks and statements in C, C#, Go and Java.
//
// As in NiCad, each fragment is printed in a standard layout, and two are
// compared by the longest common subsequence of their lines. Only text counts:
// no macro is expanded and no name is resolved, and a clone is no promise that
// the two behave alike.
package clone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/clone/syntax"
)

// Options adjust a search. They mean what the flags of `bddup clones` do.
type Options struct {
	Variant     string  // basic, flexible or full; empty is full
	Granularity string  // function, block or sequence; empty is function
	Language    string  // c, csharp, go or java; empty is all
	Threshold   float64 // the share that may differ, from 0 up to but not including 1
	MinLines    int
	MaxLines    int // 0 is no limit
}

// maxNesting bounds the work, since a fragment is printed once for each that holds it.
const maxNesting = 32

// settings are Options once checked.
type settings struct {
	Options
	variant     variant
	granularity syntax.Granularity
	languages   []syntax.Language
}

func (o Options) check() (s settings, err error) {
	o.Variant, o.Granularity = cmp.Or(o.Variant, string(full)), cmp.Or(o.Granularity, string(syntax.Functions))
	s = settings{Options: o, variant: variant(o.Variant)}
	switch {
	case s.variant != basic && s.variant != flexible && s.variant != full:
		return s, fmt.Errorf("unknown variant %q; use basic, flexible or full", o.Variant)
	case !(0 <= o.Threshold && o.Threshold < 1):
		return s, fmt.Errorf("the threshold is %v; give the share that may differ, from 0 to below 1, such as 0.3", o.Threshold)
	case o.MinLines < 0 || o.MaxLines < 0:
		return s, errors.New("a number of lines cannot be negative")
	case o.MaxLines > 0 && o.MaxLines < o.MinLines:
		return s, fmt.Errorf("no fragment has at least %d lines and at most %d; change one limit", o.MinLines, o.MaxLines)
	}
	if o.Language != "" {
		language, err := syntax.Named(o.Language)
		if err != nil {
			return s, err
		}
		s.languages = []syntax.Language{language}
	}
	s.granularity, err = syntax.GranularityNamed(o.Granularity)
	return s, err
}

// Detect searches the source files at or below paths. It fails if it can read none.
func Detect(ctx context.Context, paths []string, o Options) (*Result, error) {
	s, err := o.check()
	if err != nil {
		return nil, err
	}
	files, err := syntax.List(paths, s.languages...)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no %s source in %s; check the path, the language and .gitignore",
			cmp.Or(o.Language, "C, C#, Go or Java"), strings.Join(paths, ", "))
	}
	r := &Result{Variant: s.Variant, Granularity: s.Granularity, Threshold: s.Threshold, Files: len(files)}
	r.Unparsed = []Unparsed{}
	parts, err := s.readAll(ctx, files, r)
	if err != nil {
		return nil, err
	}
	if r.UnparsedFiles == len(files) {
		return nil, fmt.Errorf("no source file could be read: %s", r.Unparsed[0].Reason)
	}
	var fragments []*fragment
	var statements []*statement
	for _, p := range parts {
		fragments, statements = append(fragments, p.fragments...), append(statements, p.statements...)
		r.Fragments += len(p.fragments) + p.lists
	}
	var links []link
	if j := (judge{s.variant, 1 - s.Threshold, commonInOrder}); s.granularity == syntax.Sequences {
		fragments, links, err = s.searchSequences(ctx, statements, j)
	} else {
		links, err = search(ctx, fragments, j)
	}
	if err != nil {
		return nil, err
	}
	r.Pairs, r.Classes = arrange(fragments, links)
	return r, nil
}

// fragment is a function, block or sequence, ready to compare.
type fragment struct {
	Fragment
	profile
	outer   *fragment // the nearest that holds it
	id      int32     // its rank by place
	crowded bool      // the search for its clones stopped early
}

func (f *fragment) holds(other *fragment) bool {
	for other != nil && other != f {
		other = other.outer
	}
	return other != nil
}

// part is what one file gives: fragments, or else statements in so many lists.
type part struct {
	fragments  []*fragment
	statements []*statement
	lists      int
	loss       Unparsed
}

func (s settings) readAll(ctx context.Context, files []string, r *Result) ([]part, error) {
	parts := make([]part, len(files))
	err := inParallel(ctx, len(files), func() func(int) error {
		return func(i int) (err error) {
			parts[i], err = s.read(files[i])
			return err
		}
	})
	for i, p := range parts {
		if p.loss.Reason == "" {
			continue
		}
		p.loss.File = filepath.ToSlash(files[i])
		r.Unparsed, r.UnparsedFragments = append(r.Unparsed, p.loss), r.UnparsedFragments+p.loss.Fragments
		if p.loss.Line == 0 {
			r.UnparsedFiles++
		}
	}
	return parts, err
}

func (s settings) read(path string) (p part, err error) {
	source, err := syntax.Read(path)
	if err != nil {
		return part{loss: Unparsed{Reason: err.Error()}}, nil
	}
	language, _ := syntax.OfFile(path)
	file, err := syntax.Parse(language, source)
	if errors.Is(err, syntax.ErrNoCgo) {
		return p, fmt.Errorf("%w, or compare only Go with --language go", err)
	} else if err != nil {
		return part{loss: Unparsed{Reason: path + ": " + err.Error()}}, nil
	}
	found, broken := file.Fragments(s.granularity)
	if printer := newPrinter(filepath.ToSlash(path), file, s.variant); s.granularity == syntax.Sequences {
		p.statements, p.lists = printer.statementsOf()
	} else {
		p.fragments = s.fragmentsOf(printer, found)
	}
	if len(file.Errors) > 0 {
		p.loss.Line, p.loss.Fragments = file.Errors[0].Line, broken
		p.loss.Reason = fmt.Sprintf("%s:%d: syntax that the parser does not know", path, p.loss.Line)
	}
	return p, nil
}

func (s settings) fragmentsOf(p *printer, found []syntax.Fragment) (fragments []*fragment) {
	type opened struct {
		end   int
		outer *fragment
	}
	open := []opened{{end: len(p.Source) + 1}}
	for _, at := range found {
		for len(open) > 1 && open[len(open)-1].end <= at.Start {
			open = open[:len(open)-1]
		}
		if len(open) > maxNesting {
			continue
		}
		outer := open[len(open)-1].outer
		if f := s.fragmentAt(p, at); f != nil {
			f.outer, outer, fragments = outer, f, append(fragments, f)
		}
		open = append(open, opened{at.End, outer})
	}
	return fragments
}

// fragmentAt returns nil for one of the wrong size.
func (s settings) fragmentAt(p *printer, at syntax.Fragment) *fragment {
	lines := at.EndLine - at.StartLine + 1
	if max(lines, p.statements(at.Node, at.Last)) < s.MinLines || s.MaxLines > 0 && lines > s.MaxLines {
		return nil
	}
	place := Fragment{File: p.path, Start: at.StartLine, End: at.EndLine, Name: strings.Clone(at.Name)}
	return &fragment{Fragment: place, profile: p.profile(at.Node, at.Last)}
}

// inParallel does jobs 0 to n-1 on all cores, each of which gets a worker of its own.
func inParallel(ctx context.Context, n int, newWorker func() func(job int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			work := newWorker()
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				if err := cmp.Or(ctx.Err(), work(job)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
