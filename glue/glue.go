// Package glue is a static index of a project's step definitions, for godog and
// for Cucumber-JVM in Java. It runs none of the project's code. Other runners list
// their definitions themselves: see Loaded.
//
// Every span is a range of bytes in a file as it was read, so that new glue can
// be spliced in beside a definition. A registration whose pattern is known only
// at run time is left out with a warning, and so is glue in Kotlin, Scala or
// Groovy. The index cannot tell which definitions a runner loads.
package glue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
)

// A Language is what glue is written in.
type Language string

// The languages.
const (
	Go   Language = "go"
	Java Language = "java"
)

// A Span is the bytes from Start up to End of a file, whose name is relative to
// the project and has forward slashes. The zero Span stands for no source.
type Span struct {
	File       string
	Start, End int
}

// A Definition binds a pattern to a handler.
type Definition struct {
	Language Language
	File     string
	Line     int
	// Keyword is the method or annotation as written: Step, Given, Soit.
	Keyword string
	// Phase is the only phase that the definition serves, as with godog's
	// Given. It is Unknown if it serves all.
	Phase gherkin.Phase
	// Pattern is the value of the pattern: a Cucumber expression if
	// Expression is set, or else a regular expression.
	Pattern    string
	Expression bool
	// Annotation says that Registration is an annotation on the handler. Else it is a call.
	Annotation   bool
	Registration Span
	// Statement is the statement that holds the call, or the annotated method.
	// More of its kind can follow its End. It is zero if nothing can.
	Statement Span
	// Callee is what precedes the parenthesis: "sc.Step", "Given" or "@Given".
	Callee      Span
	PatternSpan Span
	// HandlerSpan is the argument that gives the handler. It is zero for an annotation.
	HandlerSpan Span
	// Scope is the Go function or Java class that holds the registration.
	Scope   Span
	Handler Handler

	matcher *regexp.Regexp
	slots   []slot
	// served stands in for the matcher of a loaded definition.
	served map[string]bool
}

// Where returns "file:line".
func (d *Definition) Where() string { return fmt.Sprintf("%s:%d", d.File, d.Line) }

// A Handler is the code that a step runs.
type Handler struct {
	// Name is empty for a function literal, a lambda or the result of a call.
	Name string
	// Receiver is a Go method's receiver. In Java its Type is the class.
	Receiver Param
	// Params are all parameters. A Java method has one result or none.
	Params, Results []Param
	Throws          []string
	// Decl is the whole function, and Body its braces with what is between
	// them. Both are zero if the source is not in the project.
	Decl, Body Span
	// Bare says that Body is a lambda's expression, without braces.
	Bare bool
	// Returns are the return statements that leave a Java handler.
	Returns []Span
}

// A Param is a parameter or a result. Name may be empty, and so may Type for a
// lambda. A Go type is spelt as the file of the registration would spell it.
type Param struct {
	Name, Type string
	Kind       Kind
	// Imports are the Go packages that Type names and that file does not import.
	Imports []string
}

// A Kind says what a parameter or result carries.
type Kind string

// The kinds. In Java they go by the name of the type, so a table that is
// converted to a list is a Value: see Call.
const (
	Value     Kind = ""
	Context   Kind = "context"
	Table     Kind = "table"
	DocString Kind = "docstring"
	Error     Kind = "error"
	Steps     Kind = "steps" // godog's nested steps
)

// An Index holds a project's definitions, in order of file and position.
type Index struct {
	Language    Language
	Definitions []*Definition
	// Warnings name the glue that was left out, and why.
	Warnings []string

	sources map[string][]byte
}

// Source returns the content of a file that a Span names. It must not be changed.
func (x *Index) Source(file string) []byte { return x.sources[file] }

// Text returns the source of a span.
func (x *Index) Text(s Span) string { return string(x.sources[s.File][s.Start:s.End]) }

func (x *Index) warnf(format string, args ...any) {
	x.Warnings = append(x.Warnings, fmt.Sprintf(format, args...))
}

// Options are the settings of Load.
type Options struct {
	// Command runs the suite. It is read for build tags and for the language, and never run.
	Command []string
}

// ErrUnsupported is wrapped by the error for glue in a language that cannot be indexed.
var ErrUnsupported = errors.New("bddup reads the source of step definitions only in Go and Java")

// Load indexes the glue at or below dir. It is an error to find no definition.
func Load(ctx context.Context, dir string, o Options) (*Index, error) {
	dir, err := tree.Absolute(dir)
	if err != nil {
		return nil, err
	}
	found, err := survey(dir)
	if err != nil {
		return nil, err
	}
	x := &Index{Language: Go, sources: map[string][]byte{}}
	if len(found.golang) == 0 || len(found.java)+len(found.foreign) > 0 && prefersJVM(dir, o.Command) {
		x.Language = Java
	}
	switch {
	case x.Language == Go:
		err = x.loadGo(ctx, dir, found.golang, o.Command)
	case len(found.java) > 0:
		err = x.loadJava(ctx, dir, found)
	}
	if err != nil {
		return nil, err
	}
	if x.Language == Java && len(found.foreign) > 0 {
		first := found.foreign[0]
		err := fmt.Errorf("%s is %s glue, and %w", first, foreignLanguages[filepath.Ext(first)], ErrUnsupported)
		if len(x.Definitions) == 0 {
			return nil, err
		}
		x.warnf("%v", err)
	}
	if len(x.Definitions) == 0 {
		advice := "no step definition for godog or Cucumber-JVM was found in " + dir +
			"; give the folder of the project, and its test command after --"
		return nil, errors.New(strings.Join(append([]string{advice}, x.Warnings...), "\n"))
	}
	slices.SortStableFunc(x.Definitions, ByPlace)
	return x, nil
}

// ByPlace orders definitions by file and position.
func ByPlace(a, b *Definition) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Registration.Start-b.Registration.Start, a.Line-b.Line)
}

var jvmProgram = regexp.MustCompile(`^(mvn|gradle|java)`)

func prefersJVM(dir string, command []string) bool {
	if len(command) > 0 && jvmProgram.MatchString(filepath.Base(command[0])) {
		return true
	}
	return isBuildRoot(dir) && !tree.HasAny(dir, "go.mod")
}

func isBuildRoot(dir string) bool {
	return tree.HasAny(dir, "pom.xml", "build.gradle", "build.gradle.kts")
}

// candidates are the files that mention a runner, and the other Java files.
type candidates struct{ golang, java, otherJava, foreign []string }

var (
	foreignLanguages = map[string]string{".kt": "Kotlin", ".scala": "Scala", ".groovy": "Groovy"}
	mentionsGodog    = regexp.MustCompile("[\"`]github.com/(cucumber|DATA-DOG)/godog[\"`]")
	mentionsCucumber = regexp.MustCompile(`\b(io\.cucumber|cucumber\.api)\.(java8?|scala|groovy|cucumberexpressions)\.`)
)

func survey(dir string) (found candidates, err error) {
	if _, err := os.ReadDir(dir); err != nil {
		return found, fmt.Errorf("%s is no folder that can be read; give the folder of the project", dir)
	}
	for path := range tree.Files(dir, isSkipped) { // a build would say so if an unreadable folder mattered
		name, ext := tree.Relative(dir, path), filepath.Ext(path)
		if ext != ".go" && ext != ".java" && foreignLanguages[ext] == "" {
			continue
		}
		source, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist): // a link to nowhere
		case err != nil:
			return found, err
		case ext == ".go":
			if mentionsGodog.Match(source) && !strings.Contains("/"+name, "/testdata/") && !strings.Contains("/"+name, "/_") {
				found.golang = append(found.golang, name)
			}
		case !mentionsCucumber.Match(source):
			if ext == ".java" {
				found.otherJava = append(found.otherJava, name)
			}
		case ext == ".java":
			found.java = append(found.java, name)
		default:
			found.foreign = append(found.foreign, name)
		}
	}
	return found, nil
}

func isSkipped(folder string) bool {
	name := filepath.Base(folder)
	return name[0] == '.' || name == "vendor" || name == "node_modules" ||
		(name == "target" || name == "build") && isBuildRoot(filepath.Dir(folder))
}
