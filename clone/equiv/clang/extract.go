package clang

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// function is what subject.Function.Own holds.
type function struct {
	unit   *unit
	name   string
	params []*ctype
	result *ctype
	// restricted says that its arguments may not overlap.
	restricted bool
	// ignoresArguments says that it has none, or uses none, as most mains do.
	ignoresArguments bool
}

func (l *language) Extract(ctx context.Context, files []string) (found []*subject.Function, left []subject.LeftOut, err error) {
	units, err := l.read(files)
	if err != nil {
		return nil, nil, err
	}
	originals := make([][]byte, len(units))
	failures := make([]error, len(units))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, u := range units {
		originals[i] = bytes.Clone(u.source)
		group.Go(func() error {
			if failures[i] = ctx.Err(); failures[i] == nil {
				failures[i] = l.load(u)
			}
			return nil
		})
	}
	_ = group.Wait() // each has its own entry in failures
	peers := slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return u.plain == nil })
	for _, u := range peers {
		u.peers, u.native = peers, sync.OnceValues(func() (*object, error) { return l.compile(u) })
	}
	for i, u := range units {
		if _, refused := errors.AsType[refusal](failures[i]); refused {
			left = append(left, u.leftOut("", 0, notCompiled, u.explain(failures[i])))
			continue
		} else if failures[i] != nil {
			return nil, nil, failures[i]
		}
		functions, omitted := u.extract(originals[i])
		found, left = append(found, functions...), append(left, omitted...)
	}
	return found, left, nil
}

func (l *language) read(files []string) (units []*unit, err error) {
	var search []string
	for _, file := range files {
		path, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		if info, err := os.Stat(file); err == nil && info.Size() > largestFile {
			return nil, fmt.Errorf("%s: larger than the limit of %d MiB; leave it out or split it", file, largestFile>>20)
		}
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if bytes.HasPrefix(source, []byte("\xff\xfe")) || bytes.HasPrefix(source, []byte("\xfe\xff")) {
			return nil, fmt.Errorf("%s: is UTF-16 or UTF-32, which clang does not read; save it as UTF-8", file)
		}
		u := &unit{id: l.files.Add(1), file: filepath.ToSlash(file), dir: filepath.Dir(path)}
		u.source = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(source), "\ufeff")))
		if units = append(units, u); !slices.Contains(search, u.dir) {
			search = append(search, u.dir)
		}
	}
	known := prototypes(units)
	for _, u := range units {
		given, err := l.commands.flags(filepath.Join(u.dir, filepath.Base(u.file)))
		if err != nil {
			return nil, err
		}
		u.flags, u.prototypes = slices.Concat(lenient, given), maps.Clone(known)
		// Headers are looked for near the file first, and then near the others.
		near := []string{u.dir, filepath.Join(u.dir, "include"), filepath.Join(u.dir, "..", "include")}
		for _, dir := range append(near, first(200, search)...) {
			u.flags = append(u.flags, "-idirafter", dir)
		}
	}
	return units, nil
}

// extract lists the functions that the file itself defines, in its order.
func (u *unit) extract(original []byte) (found []*subject.Function, left []subject.LeftOut) {
	texts := map[string]string{}
	for _, b := range bodies(original) {
		texts[fmt.Sprint(b.name, b.line)] = string(original[b.start:b.end])
	}
	lines := strings.Split(string(original), "\n")
	left = slices.Clone(u.broken)
	for _, s := range u.plain.symbols {
		info := u.plain.debug(s)
		if !s.function || !s.defined || info["name"] != s.name || !u.holds(info) {
			continue
		}
		line := info.number("line")
		f, all, why := u.function(s, info)
		if why != nil {
			if s.name == "main" && why.Kind == subject.UsesOutside {
				why.Kind = subject.IsMain
			}
			left = append(left, u.leftOut(s.name, line, why.Kind, why.Detail))
			continue
		}
		u.functions = append(u.functions, f)
		out := &subject.Function{Result: f.result.describe(), Own: f, ID: u.file + " " + s.name}
		for _, used := range all.symbols[1:] {
			out.Calls = append(out.Calls, used.unit.file+" "+used.name)
		}
		out.Place = subject.Place{File: u.file, Line: line, Name: s.name}
		for _, p := range f.params {
			out.Params = append(out.Params, p.describe())
		}
		if out.Source = texts[fmt.Sprint(s.name, line)]; out.Source == "" && line >= 1 && line <= len(lines) {
			out.Source = lines[line-1] // made by a macro, or in the old style
		}
		digest := sha256.New()
		digest.Write([]byte(s.name))
		for _, used := range all.units {
			digest.Write(used.plain.text)
		}
		out.Digest, out.Normal = fmt.Sprintf("%x", digest.Sum(nil)), all.normal()
		found = append(found, out)
	}
	slices.SortStableFunc(found, func(a, b *subject.Function) int { return a.Line - b.Line })
	slices.SortStableFunc(left, func(a, b subject.LeftOut) int { return a.Line - b.Line })
	return found, left
}

// holds reports whether a function is in the file itself and not in a header. A #line may have renamed the file.
func (u *unit) holds(info node) bool {
	name := u.plain.node(info["file"])["filename"]
	return name == stdinName || name == "-" ||
		regexp.MustCompile(`(?m)^\s*#\s*(line\s+)?\d+\s+"[^"]*`+regexp.QuoteMeta(filepath.Base(name))+`"`).Match(u.source)
}

func (u *unit) function(s *symbol, info node) (*function, *closure, *subject.Unrunnable) {
	f := &function{unit: u, name: s.name}
	f.restricted = strings.Count(s.lines[0], " noalias ") > strings.Count(s.lines[0], " sret")
	for i, id := range u.plain.list(u.plain.node(info["type"])["types"]) {
		switch t := u.types.read(id); {
		case i == 0:
			f.result = t
		case t.kind != void:
			f.params = append(f.params, t)
		case strings.Contains(s.lines[0], "...)"):
			return nil, nil, unrunnable(subject.BadParameter, "a variable number of arguments")
		}
	}
	if f.result == nil {
		return nil, nil, unrunnable(subject.BadResult, "clang does not give its type")
	}
	for _, p := range f.params {
		if why := p.obstacle(subject.BadParameter); why != nil {
			return nil, nil, why
		} else if p.spelling() == "" {
			return nil, nil, unrunnable(subject.BadParameter, "a struct without a name")
		}
	}
	if why := f.result.obstacle(subject.BadResult); why != nil {
		return nil, nil, why
	}
	f.ignoresArguments = !slices.ContainsFunc(f.params, (*ctype).isStruct) &&
		!slices.ContainsFunc(s.lines, usesParameter)
	all, why := reach(u, s.name, func(u *unit) *module { return u.plain })
	if why != nil {
		return nil, nil, why
	}
	if i := slices.IndexFunc(all.external, outside.MatchString); i >= 0 {
		return nil, nil, unrunnable(subject.UsesOutside, "it uses %s", isoPrefix.ReplaceAllString(all.external[i], ""))
	}
	writes := slices.ContainsFunc(all.symbols, func(s placed) bool { return !s.function && !s.constant })
	if f.result.kind == void && !writes && !all.prints() && !slices.ContainsFunc(f.params, (*ctype).holdsPointer) {
		return nil, nil, unrunnable(subject.NoOutputs, "it returns, changes and prints nothing")
	}
	return f, all, nil
}

// prologue matches the lines that give a parameter its place in memory, or only write to that.
var prologue = regexp.MustCompile(`^  (\S+ = alloca |store .* %[\w$]+, [^,]* %[\w$]+\.addr, |.*(@llvm\.dbg\.|#dbg_))`)

func usesParameter(line string) bool {
	return strings.Contains(line, ".addr") && !prologue.MatchString(line)
}

var isoPrefix = regexp.MustCompile(`^__isoc\d+_`)

// placed is a symbol with the file that defines it.
type placed struct {
	*symbol
	unit *unit
}

// closure is a function with all that it uses.
type closure struct {
	symbols []placed
	units   []*unit
	// external are the names that no given file defines.
	external []string
}

func (c *closure) prints() bool {
	return slices.ContainsFunc(c.external, func(name string) bool {
		return !stateless.MatchString(name) && !seeded.MatchString(name)
	})
}

// reach collects the closure of a function, in the version of each file's IR that version returns.
func reach(u *unit, name string, version func(*unit) *module) (*closure, *subject.Unrunnable) {
	c := &closure{symbols: []placed{{version(u).named[name], u}}}
	seen := map[*symbol]bool{c.symbols[0].symbol: true}
	for i := 0; i < len(c.symbols); i++ {
		from := c.symbols[i]
		if !slices.Contains(c.units, from.unit) {
			c.units = append(c.units, from.unit)
		}
		for _, name := range from.uses {
			to := placed{version(from.unit).named[name], from.unit}
			if to.symbol == nil {
				return nil, unrunnable(notLinked, "%s is an alias", name)
			} else if seen[to.symbol] {
				continue
			}
			if seen[to.symbol] = true; to.defined {
				c.symbols = append(c.symbols, to)
				continue
			}
			peers := from.unit.provider(name)
			switch {
			case slices.ContainsFunc(from.unit.broken, func(b subject.LeftOut) bool { return b.Name == name }):
				return nil, unrunnable(notLinked, "%s does not compile", name)
			case len(peers) == 0:
				c.external = append(c.external, name)
			case len(peers) > 1:
				return nil, unrunnable(notLinked, "both %s and %s define %s", peers[0].file, peers[1].file, name)
			case !compatible(to.symbol, peers[0].plain.named[name]):
				return nil, unrunnable(notLinked, "%s defines %s with another type", peers[0].file, name)
			default:
				if s := version(peers[0]).named[name]; s != nil && !seen[s] {
					seen[s], c.symbols = true, append(c.symbols, placed{s, peers[0]})
				}
			}
		}
	}
	return c, nil
}

var scalarType = regexp.MustCompile(`\b(?:i\d+|float|double|void)\b\*?|\.\.\.`)

// compatible reports whether a call of a declared function can reach a definition. It looks at scalars alone.
func compatible(declared, defined *symbol) bool {
	if !declared.function || !defined.function {
		return declared.function == defined.function
	}
	names := regexp.MustCompile(`[%@][-\w$.]+`)
	want := scalarType.FindAllString(names.ReplaceAllString(declared.lines[0], ""), -1)
	have := scalarType.FindAllString(names.ReplaceAllString(defined.lines[0], ""), -1)
	if len(want) == 2 && want[1] == "..." && len(have) > 0 { // no prototype
		return want[0] == have[0] && !slices.Contains(have[1:], "float")
	}
	isPointer := func(t string) bool { return strings.HasSuffix(t, "*") }
	return slices.Equal(slices.DeleteFunc(want, isPointer), slices.DeleteFunc(have, isPointer))
}
