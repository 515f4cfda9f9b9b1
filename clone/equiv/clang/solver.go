package clang

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex"
)

type solution = symex.Result

// plainEntry is a function as the symbolic executor takes it.
type plainEntry struct {
	ir   []byte
	name string
}

// compilePlain returns the file's own IR if that will do. Otherwise it compiles the files that the function needs
// as one, with an entry that takes each struct through a pointer and leaves a struct result in a last argument.
func (p *prepared) compilePlain() (*plainEntry, error) {
	wrapped := p.result.isStruct() || slices.ContainsFunc(p.params, (*ctype).isStruct)
	if !wrapped && len(p.closure.units) == 1 {
		return &plainEntry{p.unit.plain.text, p.name}, nil
	}
	entry, source := &plainEntry{name: p.name}, slices.Clone(p.unit.source)
	flags := slices.Concat(p.unit.flags, []string{"-w", "-femit-all-decls"})
	if wrapped {
		entry.name, source = "bddup_entry", append(source, p.wrapper()...)
	}
	for _, u := range p.closure.units[1:] {
		path := filepath.Join(p.language.scratch, fmt.Sprintf("%d.ll", p.language.files.Add(1)))
		// What else the file defines may have a name that is taken, unless it is weak.
		var text strings.Builder
		for line := range strings.Lines(string(u.plain.text)) {
			rest, defines := strings.CutPrefix(line, "define ")
			if defines && !strings.HasPrefix(rest, "internal ") && !p.reaches(u, references(line)[0]) {
				line = "define weak " + strings.TrimPrefix(rest, "weak ")
			}
			text.WriteString(line)
		}
		if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
			return nil, err
		}
		if _, err := p.language.clang(u.dir, nil, "-c", "-emit-llvm", "-w", path, "-o", path+".bc"); err != nil {
			return nil, err
		}
		flags = append(flags, "-Xclang", "-mlink-bitcode-file", "-Xclang", path+".bc")
	}
	var err error
	entry.ir, err = p.language.clang(p.unit.dir, source, flags...)
	return entry, err
}

func (p *prepared) reaches(u *unit, name string) bool {
	return slices.Contains(p.closure.symbols, placed{u.plain.named[name], u})
}

func (f *function) wrapper() string {
	var params, args []string
	for i, t := range f.params {
		name := fmt.Sprint("bddup_", i)
		if t.kind == structure { // a copy, so that what the function does to it is no output
			name = "*" + name
		}
		params, args = append(params, t.spelling()+" "+name), append(args, name)
	}
	result, body := f.result.spelling(), fmt.Sprintf("(%s)(%s);", f.name, strings.Join(args, ", "))
	if f.result.kind == structure {
		params, result = append(params, "void *bddup_out"), "void"
		body = storeResult(body, "bddup_out")
	} else if f.result.kind != void {
		body = "return " + body
	}
	return fmt.Sprintf("\n\n#undef %s\n%s bddup_entry(%s) { %s }\n", f.name, result, strings.Join(params, ", "), body)
}

// solverLength is how long the solver's arrays are where no seed says otherwise.
const solverLength = 4

// shape reports whether the symbolic executor has a shape for t. It has none for bit-fields.
func (t *ctype) shape(length int) (s symex.Shape, ok bool) {
	s = symex.Shape{Size: t.size, Signed: t.signed}
	switch t.kind {
	case integer, floating:
		if s.Bits = t.bits; t.kind == floating {
			s.Kind = symex.Float
		}
		return s, !strings.Contains(t.name, ":")
	case pointer, array:
		elem, ok := t.elem.shape(length)
		if s.Kind, s.Len, s.Elem, s.Text = symex.Pointer, length, &elem, t.text(); t.kind == array {
			s.Kind, s.Len = symex.Array, t.length
		}
		return s, ok
	}
	s.Kind = symex.Struct
	for _, f := range t.fields {
		part, ok := f.shape(length)
		if s.Fields = append(s.Fields, symex.Field{Offset: f.offset / 8, Shape: part}); !ok {
			return s, false
		}
	}
	return s, true
}

func (p *prepared) target(globals map[string]*ctype) (symex.Target, error) {
	entry, err := p.plain()
	if _, refused := errors.AsType[refusal](err); refused {
		return symex.Target{}, errors.New("its files do not compile as one")
	} else if err != nil {
		return symex.Target{}, err
	}
	target := symex.Target{IR: entry.ir, Function: entry.name}
	shape := func(t *ctype) symex.Shape {
		s, ok := t.shape(min(solverLength, p.language.limits.Elements))
		if !ok {
			err = errors.New("it takes or returns a bit-field")
		}
		return s
	}
	for _, t := range p.solverParams() {
		s := shape(t)
		if t.kind == structure {
			s = symex.Shape{Kind: symex.Pointer, Len: 1, Elem: new(s)}
		}
		target.Params = append(target.Params, s)
	}
	if p.result.kind != void && p.result.kind != structure {
		target.Result = new(shape(p.result))
	}
	for _, name := range slices.Sorted(maps.Keys(globals)) {
		if i := p.global(name); i >= 0 {
			target.Globals = append(target.Globals, symex.Global{Name: name, Shape: shape(p.globals[i].ctype)})
		}
	}
	return target, err
}

// solverParams are the parameters, and a struct result.
func (f *function) solverParams() []*ctype {
	if f.result.kind == structure {
		return append(slices.Clip(f.params), f.result)
	}
	return f.params
}

// toSolver returns the first calls as the entry takes them.
func (p *prepared) toSolver(calls []call) (seeds []call) {
	const most = 30
	for _, c := range first(most, calls) {
		seed := call{Globals: c.Globals}
		for i, t := range p.solverParams() {
			var v value
			if i < len(c.Args) {
				v = c.Args[i]
			}
			if t.kind == structure {
				v = value{Elems: []value{v}}
			}
			seed.Args = append(seed.Args, v)
		}
		seeds = append(seeds, seed)
	}
	return seeds
}

// fromSolver turns what the executor returned into calls of p. Where it gave up, the search goes on without it.
func (p *prepared) fromSolver(ctx context.Context, s solution, err error, globals map[string]*ctype) (solution, error) {
	if ctx.Err() != nil {
		return solution{}, ctx.Err()
	} else if err != nil {
		return solution{Notes: []string{fmt.Sprintf("no symbolic execution of %s: %v", p.name, err)}}, nil
	}
	if s.Complete && p.readsArrays() {
		s.Complete, s.Notes = false, append(s.Notes, "the solver searched arrays of only a few lengths")
	}
	for i, found := range s.Inputs {
		c := call{Globals: map[string]value{}}
		for j, t := range p.params {
			v := found.Args[j]
			if t.kind == structure && len(v.Elems) > 0 {
				v = v.Elems[0]
			}
			c.Args = append(c.Args, t.complete(v, min(solverLength, p.language.limits.Elements)))
		}
		for name, v := range found.Globals {
			if t := globals[name]; t != nil {
				c.Globals[name] = t.complete(v, 0)
			}
		}
		s.Inputs[i] = c
	}
	return s, nil
}

var pointerParameter = regexp.MustCompile(`= load (?:volatile )?(?:ptr|.*\*), .* %[-\w$.]+\.addr,`)

// readsArrays reports whether p may use a pointer that it is given.
func (p *prepared) readsArrays() bool {
	return slices.ContainsFunc(p.params, func(t *ctype) bool { return t.kind == structure && t.holdsPointer() }) ||
		slices.ContainsFunc(p.closure.symbols[0].lines, pointerParameter.MatchString)
}

// complete spells out the zeros that the executor may leave out of a value.
func (t *ctype) complete(v value, length int) value {
	if t.scalar() || v.Null {
		return value{Bits: v.Bits & t.mask(), Null: v.Null}
	}
	n := max(t.length, len(t.fields), len(v.Elems))
	if t.kind == pointer && v.Elems == nil {
		n = length
	}
	out := value{Elems: make([]value, n)}
	copy(out.Elems, v.Elems)
	for i, e := range out.Elems {
		out.Elems[i] = t.part(i).complete(e, length)
	}
	return out
}

// solverLimits leave less effort where arrays rule out a complete search. The branches that no input
// has taken come first, and the rest would go into more orders of the same elements.
func (p *prepared) solverLimits() symex.Limits {
	const arrayEffort = 250_000
	l := symex.Limits{Paths: p.language.limits.Tests}
	if p.readsArrays() {
		l.Effort = arrayEffort
	}
	return l
}

// paths returns an input for each path of p.
func (p *prepared) paths(ctx context.Context, seeds []call) (solution, error) {
	var s solution
	target, err := p.target(nil)
	if err == nil {
		s, err = symex.Explore(ctx, target, p.toSolver(seeds), p.solverLimits())
	}
	return p.fromSolver(ctx, s, err, nil)
}

// separate asks the solver for inputs on which a and b differ.
func separate(ctx context.Context, a, b *prepared, order []int, globals map[string]*ctype, seeds []call) (solution, error) {
	var s solution
	these, err := a.target(globals)
	those, otherErr := b.target(globals)
	if a.result.kind == structure {
		order = append(slices.Clip(order), len(order))
	}
	if err = errors.Join(err, otherErr); err == nil {
		s, err = symex.Separate(ctx, these, those, order, a.toSolver(seeds), a.solverLimits())
	}
	// The solver sees one call, and static locals may matter in the next.
	s.Complete = s.Complete && !a.hasStatics && !b.hasStatics && !b.readsArrays()
	return a.fromSolver(ctx, s, err, globals)
}
