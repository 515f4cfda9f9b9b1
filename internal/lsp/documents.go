package lsp

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/check/live"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/config"
	"github.com/bddup/bddup/internal/sys/tree"
)

// A document is a feature file that is open in the editor.
type document struct {
	uri, text string
	version   int
	// path has no links.
	path string
	// home is the project whose marks it gets.
	home *project
	// unsaved is set until it has been seen on disk. One that has vanished since is no part of the suite.
	unsaved bool
	// edited is set from when an edit is sent until the editor has made or refused it.
	edited bool
}

func (s *server) open(m *message) error {
	p, err := decode[documentParams](m)
	path := host.pathOf(p.TextDocument.URI)
	if err != nil || !gherkin.IsFeature(filepath.ToSlash(path)) {
		return err
	}
	d := &document{uri: p.TextDocument.URI, text: p.TextDocument.Text, version: p.TextDocument.Version}
	d.path, d.unsaved = realPath(path), !exists(path)
	s.documents[d.uri] = d
	s.touch()
	if s.settle(d); d.home.comparison != nil && d.home.comparison.NameOf(d.path, d.unsaved) == "" {
		s.readNow(d.home) // it may be new
	}
	return nil
}

func (s *server) change(m *message) error {
	p, err := decode[documentParams](m)
	if d := s.documents[p.TextDocument.URI]; d != nil && err == nil {
		for _, c := range p.ContentChanges {
			d.text = c.apply(d.text)
		}
		d.version, d.edited = p.TextDocument.Version, false
		s.touch()
	} else if d != nil { // its text is no longer known
		delete(s.documents, d.uri)
		s.touch()
	}
	return err
}

func (s *server) close(m *message) error {
	p, err := decode[documentParams](m)
	if s.documents[p.TextDocument.URI] != nil {
		delete(s.documents, p.TextDocument.URI)
		s.touch()
		s.readSoon()
		s.settleAll()
	}
	return err
}

// touch notes a change to the documents.
func (s *server) touch() {
	s.edits, s.stale = s.edits+1, true
	for _, p := range s.projects {
		p.edited = time.Now()
	}
}

func (s *server) changeFolders(m *message) error {
	p, err := decode[struct {
		Event struct{ Added, Removed []folder }
	}](m)
	for _, f := range p.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(dir string) bool { return dir == host.pathOf(f.URI) })
	}
	s.addFolders(p.Event.Added)
	s.settleAll()
	return err
}

func (s *server) addFolders(folders []folder) {
	for _, f := range folders {
		if dir := host.pathOf(f.URI); dir != "" {
			s.folders = append(s.folders, dir)
		}
	}
}

// settle gives a document its project, which is read if it is new.
func (s *server) settle(d *document) {
	dir := s.projectDir(filepath.Dir(host.pathOf(d.uri)))
	real := realPath(dir)
	if d.home = s.projects[real]; d.home == nil {
		d.home = &project{dir: dir, real: real, nextRead: time.Now().Add(minInterval)}
		s.projects[real] = d.home
		s.readNow(d.home)
	}
}

// settleAll also forgets the projects without open documents that are no longer in the workspace.
func (s *server) settleAll() {
	used := map[*project]bool{}
	for _, d := range s.documents {
		home := d.home
		s.settle(d)
		used[d.home], s.stale = true, s.stale || d.home != home
	}
	for real, p := range s.projects {
		if !used[p] && (s.folderOf(p.dir) == "" || s.projectDir(p.dir) != p.dir) {
			delete(s.projects, real)
			s.stale = true
		}
	}
}

// projectDir returns the folder in which bddup check would be run for the feature files in another:
// the nearest with bddup's settings or baseline, or else with a build file, or else the workspace's.
// A stray package.json or a repository of dotfiles makes no project of the home folder, which holds many.
func (s *server) projectDir(from string) string {
	home, _ := os.UserHomeDir()
	build, repository := "", ""
	for dir := from; repository == ""; dir = filepath.Dir(dir) {
		if tree.HasAny(dir, config.Name, baseline.Name) {
			return dir
		} else if dir == home || dir == filepath.Dir(dir) {
			break
		}
		if build == "" && s.Runners.IsProject(dir) {
			build = dir
		}
		if tree.HasAny(dir, ".git") {
			repository = dir
		}
	}
	return cmp.Or(build, s.folderOf(from), repository, from)
}

// folderOf returns the innermost folder of the workspace that holds a path, or "".
func (s *server) folderOf(path string) (found string) {
	for _, dir := range s.folders {
		if tree.Within(path, dir) && len(dir) > len(found) {
			found = dir
		}
	}
	return found
}

// realPath takes the links out of as much of a path as exists.
func realPath(path string) string {
	if dir := filepath.Dir(path); !exists(path) && dir != path {
		return filepath.Join(realPath(dir), filepath.Base(path))
	}
	return tree.RealPath(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// nameIn returns a document's name in a view, or "" if that does not have its text.
func (d *document) nameIn(v *live.View) string {
	if v == nil {
		return ""
	}
	name := v.NameOf(d.path, d.unsaved)
	if f := v.Files[name]; f == nil || f.Content != d.text {
		return ""
	}
	return name
}

// focus returns the scenario of a view at a position of the document, or nil.
func (d *document) focus(v *live.View, at position) *live.Focus {
	if name := d.nameIn(v); name != "" {
		return v.Focus(name, at.Line+1)
	}
	return nil
}
