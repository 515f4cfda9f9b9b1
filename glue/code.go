package glue

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

// Code is what the source of the glue says beyond its patterns. What it cannot tell is empty.
type Code struct {
	Facts map[*Definition]Facts
	// Steps are those that the glue itself runs.
	Steps []OwnStep
	// Texts are the strings that have several lines, and so may be features.
	Texts []Text
	// Paths are the strings that lead out of their folder, and so may name features. They start at the project.
	Paths []string
	// Features are the places that give godog a feature that is not in a file.
	Features []Text
	// Unread says which files that mention a runner the index has not seen.
	Unread []string
}

// Facts are those of one definition. Its keys mean nothing but that they are equal or not.
type Facts struct {
	// Handler is equal for one function that is called on one variable.
	Handler string
	// Body is equal for handlers that differ only in layout, comments and the names of parameters and
	// locals. It is empty for one that does nothing or is pending.
	Body string
	// Forwards is the Handler to which this one only passes its parameters.
	Forwards string
	// Module is the folder of its build file.
	Module string
	// Group is equal for definitions that no suite loads apart.
	Group string
	// Suites are those that are known to load it.
	Suites []string
}

// A Text is a string in the glue.
type Text struct {
	File  string
	Line  int
	Value string
}

// An OwnStep is a step that a handler returns. If it is Open, only a run can tell how its text goes on.
type OwnStep struct {
	Text
	Open bool
}

// Code reads the handlers of the project in dir, from which the index was loaded.
func (x *Index) Code(dir string) *Code {
	c := &Code{Facts: map[*Definition]Facts{}}
	if x.Language == Go {
		x.readGo(c)
	} else {
		x.readJava(c)
	}
	x.findUnread(c, dir)
	for d, facts := range c.Facts {
		facts.Module = Module(dir, d.File)
		c.Facts[d] = facts
	}
	return c
}

func (x *Index) findUnread(c *Code, dir string) {
	found, _ := survey(dir) // Load has reported what cannot be listed
	other := found.golang
	if x.Language == Go {
		other = slices.Concat(found.java, found.foreign)
	}
	if len(other) > 0 {
		c.Unread = append(c.Unread, other[0]+": glue in a second language is not read; run bddup in its folder")
	}
	for _, name := range found.golang {
		if x.Language != Go || x.sources[name] != nil {
			continue
		}
		c.Unread = append(c.Unread, name+": the file is not in the build; give a test command with its tags after --")
		if source, _ := os.ReadFile(filepath.Join(dir, name)); bytes.Contains(source, []byte("godog.Steps")) {
			c.Steps = append(c.Steps, OwnStep{Text{File: name, Line: 1}, true})
		}
	}
}

// Module returns the nearest folder above a file of the project in dir that has a build file, or ".".
func Module(dir, file string) string {
	folder := path.Dir(file)
	for ; folder != "." && path.Base(folder) != ".."; folder = path.Dir(folder) {
		if full := filepath.Join(dir, folder); tree.HasAny(full, "go.mod") || isBuildRoot(full) {
			return folder
		}
	}
	return "."
}

// Literals returns texts that every step of the definition has, and the one with which each starts.
func (d *Definition) Literals() (all []string, prefix string) {
	if d.IsLoaded() {
		return guessLiterals(d.Pattern)
	}
	tree, err := syntax.Parse(d.matcher.String(), syntax.Perl)
	if err != nil || tree.Op != syntax.OpConcat && tree.Op != syntax.OpLiteral {
		return nil, ""
	}
	parts := append([]*syntax.Regexp{tree}, tree.Sub...)
	for i, part := range parts {
		if part.Op != syntax.OpLiteral || part.Flags&syntax.FoldCase != 0 {
			continue
		}
		if all = append(all, string(part.Rune)); i > 0 && parts[i-1].Op == syntax.OpBeginText {
			prefix = string(part.Rune)
		}
	}
	return all, prefix
}

// MayStartWith reports whether the definition could serve a step of which only the start is known.
func (d *Definition) MayStartWith(start string) bool {
	_, prefix := d.Literals()
	return strings.HasPrefix(prefix, start) || strings.HasPrefix(start, prefix)
}
