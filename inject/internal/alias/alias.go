// Package alias writes step definitions that do what existing ones do, in Go,
// Java and Kotlin. It only inserts text, beside the definitions that it stands
// for, so they are registered wherever those are. It compiles nothing.
package alias

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/glue"
)

// An Edit inserts text at an offset in a file as the index read it.
type Edit struct {
	File string
	At   int
	Text string
}

// A Writer writes the glue of one mutant step. Its methods return nil if they cannot.
type Writer struct {
	Index *glue.Index
	// Serial makes the names that it declares unique.
	Serial int
}

// A use is an existing handler, with what is passed to each parameter but a context.
type use struct {
	*glue.Definition
	args []string
}

// A step is a new definition. It stores its only parameter in the variable
// noted if it has no uses, and else makes them in order.
type step struct {
	pattern string
	params  []glue.Param
	uses    []use
	noted   string
	// beside is the definition after which it goes, and like the one whose keyword it takes.
	beside, like *glue.Definition
}

func (w Writer) name(stem string) string { return fmt.Sprint(stem, "Step", w.Serial) }

func values(d *glue.Definition) []glue.Param {
	return slices.DeleteFunc(slices.Clone(d.Handler.Params), func(p glue.Param) bool { return p.Kind == glue.Context })
}

// forward makes a step with the parameters of all the calls, those from the text first.
func (w Writer) forward(pattern string, calls []glue.Call) (s step, ok bool) {
	s = step{pattern: pattern, beside: calls[0].Definition, like: calls[len(calls)-1].Definition}
	var attached []glue.Param
	for _, c := range calls {
		d, u := c.Definition, use{Definition: c.Definition}
		together := d.Scope == s.beside.Scope && d.Annotation == s.beside.Annotation
		if d.Statement.File == "" || !together || len(values(d)) < len(c.Args) {
			return s, false
		}
		if d.Statement.End > s.beside.Statement.End {
			s.beside = d
		}
		for i, p := range values(d) {
			if p.Type == "" || len(p.Imports) > 0 {
				return s, false
			}
			// A name of its own hides nothing that the handlers need.
			p.Name = fmt.Sprint(strings.Trim(p.Name, "_`"), "Arg", len(s.params)+len(attached)+1)
			if u.args = append(u.args, p.Name); i < len(c.Args) {
				s.params = append(s.params, p)
			} else {
				attached = append(attached, p)
			}
		}
		s.uses = append(s.uses, u)
	}
	s.params = append(s.params, attached...)
	return s, len(attached) <= 1
}

func (w Writer) write(s step) []Edit {
	if s.beside.Language == glue.Go {
		return w.goStep(s)
	}
	return w.jvmStep(s)
}

// Calling defines a step that calls the handlers of others in order.
func (w Writer) Calling(pattern string, calls ...glue.Call) []Edit {
	if s, ok := w.forward(pattern, calls); ok {
		return w.write(s)
	}
	return nil
}

// Repeating defines a step by writing a definition out again under another pattern.
func (w Writer) Repeating(pattern string, d *glue.Definition) []Edit {
	switch {
	case d.Statement.File == "":
		return nil
	case d.Annotation:
		return w.jvmMethodLike(d, pattern, w.name("again"), w.Index.Text(d.Handler.Body))
	case d.Language == glue.Go && !w.isPlain(d):
		return nil
	}
	source := w.Index.Source(d.File)
	before, after := source[d.Statement.Start:d.PatternSpan.Start], source[d.PatternSpan.End:d.Statement.End]
	return w.after(d, string(before)+quote(d.Language, pattern)+string(after))
}

// Noting defines a step that only stores one of a call's arguments, and a step that makes the call with it.
func (w Writer) Noting(first, second string, c glue.Call, arg int) []Edit {
	s, ok := w.forward(second, []glue.Call{c})
	if !ok {
		return nil
	}
	param, noted := s.params[arg], fmt.Sprint("noted", w.Serial)
	s.params, s.uses[0].args[arg] = slices.Delete(s.params, arg, arg+1), noted
	if c.Definition.Language == glue.Kotlin {
		s.uses[0].args[arg] += "!!"
	}
	if call := w.write(s); call != nil {
		note := step{pattern: first, params: []glue.Param{param}, noted: noted, beside: s.beside, like: s.like}
		return append(w.write(note), call...)
	}
	return nil
}

// Halving defines two steps, with the same parameters, that share out a handler's statements.
func (w Writer) Halving(first, second string, d *glue.Definition) []Edit {
	switch {
	case d.Statement.File == "" || d.Handler.Body.File == "":
		return nil
	case d.Language == glue.Go:
		return w.goHalves([]string{first, second}, d)
	case d.Language == glue.Java && d.Annotation:
		return w.javaHalves([]string{first, second}, d)
	}
	return nil
}

// after puts statements or members after a definition, indented as it is.
func (w Writer) after(d *glue.Definition, texts ...string) []Edit {
	return []Edit{{d.File, d.Statement.End, "\n" + w.indent(d) + strings.Join(texts, "\n"+w.indent(d))}}
}

func (w Writer) indent(d *glue.Definition) string {
	before := string(w.Index.Source(d.File)[:d.Statement.Start])
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func quote(language glue.Language, pattern string) string {
	if language == glue.Go && !strings.Contains(pattern, "`") {
		return "`" + pattern + "`"
	}
	pattern = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(pattern)
	if language == glue.Kotlin {
		pattern = strings.ReplaceAll(pattern, "$", `\$`)
	}
	return `"` + pattern + `"`
}

var declarations = map[glue.Language]string{glue.Go: "%s %s", glue.Java: "%[2]s %[1]s", glue.Kotlin: "%s: %s"}

func declare(language glue.Language, params []glue.Param) string {
	var list []string
	for _, p := range params {
		list = append(list, fmt.Sprintf(declarations[language], p.Name, p.Type))
	}
	return strings.Join(list, ", ")
}
