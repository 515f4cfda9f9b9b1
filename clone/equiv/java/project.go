package java

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"text/scanner"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/charset"
)

// These keep the compiler within its heap: the bytes of one file or batch, and of a batch with its helpers.
const (
	maxFileSize = 4 << 20
	maxCompiled = 2 * maxFileSize
)

// file is a source, read only as far as its names.
type file struct {
	path, text string
	// pkg ends in a dot, unless it is the default package. root is the folder that holds the packages.
	pkg, root string
	// types are the qualified names of those at its top, and mentions those that it may mean.
	types, mentions []string
}

// project is the given files, and the others of their source trees that they need.
type project struct {
	given []*file
	// byType has the given files that define a type.
	byType map[string][]*file

	mu sync.Mutex
	// neighbours has the other files by folder and name. Each is read when it is first needed.
	neighbours map[string]map[string]func() *file
}

func wholeFile(path, kind, detail string) subject.LeftOut {
	return subject.LeftOut{Place: subject.Place{File: filepath.ToSlash(path)}, Kind: kind, Detail: detail}
}

func readProject(paths []string) (p *project, leftOut []subject.LeftOut, _ error) {
	p = &project{byType: map[string][]*file{}, neighbours: map[string]map[string]func() *file{}}
	for _, path := range paths {
		f, why, err := readFile(path)
		if err != nil {
			return nil, nil, err
		} else if f == nil {
			leftOut = append(leftOut, why)
			continue
		}
		p.given = append(p.given, f)
		for _, name := range f.types {
			p.byType[name] = append(p.byType[name], f)
		}
	}
	return p, leftOut, nil
}

func readFile(path string) (f *file, why subject.LeftOut, err error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return nil, wholeFile(path, "file too large", fmt.Sprintf("it has over %d MiB", maxFileSize>>20)), nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, why, err
	}
	text, problem := charset.Decode(content)
	if problem != nil {
		return nil, wholeFile(path, "does not compile", fmt.Sprintf("line %d: %s", problem.Line, problem.Message)), nil
	}
	f = &file{path: path, text: text}
	f.scan()
	dir, err := filepath.Abs(filepath.Dir(path))
	f.root = strings.TrimSuffix(dir+string(filepath.Separator), folderOf(f.pkg))
	return f, why, err
}

func folderOf(pkg string) string { return strings.ReplaceAll(pkg, ".", string(filepath.Separator)) }

// scan finds the file's package and types, and the names in it.
func (f *file) scan() {
	var s scanner.Scanner
	s.Init(strings.NewReader(f.text)).Error = func(*scanner.Scanner, string) {} // javac will say what is wrong
	s.Mode &^= scanner.ScanRawStrings
	names, imported := map[string]bool{}, []string{}
	depth, name, keyword := 0, "", ""
	for token := s.Scan(); token != scanner.EOF; token = s.Scan() {
		switch text := s.TokenText(); {
		case token == '.':
			name += "."
			continue
		case token == scanner.Ident && strings.HasSuffix(name, "."):
			name += text
		case token == scanner.Ident:
			keyword, name = name, text
			if depth == 0 && slices.Contains([]string{"class", "interface", "enum", "record"}, keyword) {
				f.types = append(f.types, f.pkg+name)
			}
		default:
			if keyword == "package" {
				f.pkg = name + "."
			} else if keyword == "import" && token == '*' {
				imported = append(imported, name)
			}
			depth += strings.Count(string(token), "{") - strings.Count(string(token), "}")
			keyword, name = "", ""
		}
		names[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if strings.Contains(name, ".") {
			f.mentions = append(f.mentions, name)
			continue
		}
		for _, pkg := range append(imported, f.pkg) {
			f.mentions = append(f.mentions, pkg+name)
		}
	}
}

// batch is files that can be compiled together: no two define the same type.
type batch struct {
	files   []*file
	defined map[string]bool
	size    int
}

func (b *batch) add(f *file, most int) bool {
	if b.size+len(f.text) > most || slices.ContainsFunc(f.types, func(name string) bool { return b.defined[name] }) {
		return false
	}
	for _, name := range f.types {
		b.defined[name] = true
	}
	b.files, b.size = append(b.files, f), b.size+len(f.text)
	return true
}

// batches keeps source trees apart, since two versions of a project have helpers of the same names.
func (p *project) batches() (all [][]*file) {
	var open []*batch
	for _, f := range p.given {
		if !slices.ContainsFunc(open, func(b *batch) bool { return b.files[0].root == f.root && b.add(f, maxFileSize) }) {
			open = append(open, &batch{defined: map[string]bool{}})
			open[len(open)-1].add(f, len(f.text))
		}
	}
	for _, b := range open {
		all = append(all, b.files)
	}
	return all
}

// texts returns those of some files, and then those of the files that they need, directly or not.
func (p *project) texts(given []*file) (texts []string) {
	b := &batch{defined: map[string]bool{}}
	for _, f := range given {
		b.add(f, b.size+len(f.text))
	}
	for i := 0; i < len(b.files); i++ {
		texts = append(texts, b.files[i].text)
		for _, name := range b.files[i].mentions {
			if b.defined[name] {
				continue
			}
			if f := p.find(name, b.files[i]); f != nil {
				b.add(f, maxCompiled)
			}
		}
	}
	return texts
}

// find returns the file that defines a type: in the tree of the file that needs it, or else the one given that does.
func (p *project) find(name string, from *file) *file {
	candidates := p.byType[name]
	if i := slices.IndexFunc(candidates, func(f *file) bool { return f.root == from.root }); i >= 0 {
		return candidates[i]
	}
	dot := strings.LastIndex(name, ".") + 1
	dir := filepath.Join(from.root, folderOf(name[:dot]))
	if name[:dot] == from.pkg {
		dir = filepath.Dir(from.path)
	}
	if read := p.folder(dir)[name[dot:]+".java"]; read != nil && read() != nil && slices.Contains(read().types, name) {
		return read()
	} else if len(candidates) == 1 && dot > 0 { // the default packages of two folders have nothing in common
		return candidates[0]
	}
	return nil
}

func (p *project) folder(dir string) map[string]func() *file {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.neighbours[dir] == nil {
		p.neighbours[dir] = map[string]func() *file{}
		entries, _ := os.ReadDir(dir) // most names are no packages
		for _, e := range entries {
			if e.Type().IsRegular() {
				p.neighbours[dir][e.Name()] = sync.OnceValue(func() *file {
					f, _, _ := readFile(filepath.Join(dir, e.Name())) // those who need it are left out
					return f
				})
			}
		}
	}
	return p.neighbours[dir]
}
