package alias

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/glue/jvmlex"
)

// maxLambdaParams is the most that cucumber-java8 has an interface for.
const maxLambdaParams = 9

func (w Writer) jvmStep(s step) []Edit {
	d := s.beside
	kotlin := d.Language == glue.Kotlin
	end := map[bool]string{false: ";"}[kotlin]
	var before, body, throws []string
	var edits []Edit
	for i, u := range s.uses {
		args := "(" + strings.Join(u.args, ", ") + ")" + end
		code := w.Index.Text(u.Handler.Body)
		switch {
		case w.hasAnnotatedParams(u.Definition) || u.Handler.Body.File == "":
			return nil
		case d.Annotation:
			body, throws = append(body, u.Handler.Name+args), append(throws, u.Handler.Throws...)
		case jvmlex.Scan(code).Index("return") >= 0 || len(s.params) > maxLambdaParams:
			return nil
		case kotlin:
			name := w.name(fmt.Sprint("part", i+1, "Of"))
			params := slices.Clone(u.Handler.Params)
			for j, p := range params {
				if p.Name == "_" { // only a lambda's may go without a name
					params[j].Name = fmt.Sprint("unused", j+1)
				}
			}
			before, body = append(before, "fun "+name+"("+declare(glue.Kotlin, params)+") {"+code+"}"), append(body, name+args)
		default: // a Java lambda has no name to call it by
			body = append(body, "{")
			for j, p := range u.Handler.Params {
				body = append(body, "    "+p.Type+" "+p.Name+" = "+u.args[j]+";")
			}
			body = append(body, "    "+code+map[bool]string{true: ";"}[u.Handler.Bare], "}")
		}
	}
	name := w.name("new")
	if s.noted != "" {
		name, body = w.name("note"), []string{s.noted + " = " + s.params[0].Name + end}
		if kotlin {
			before = []string{"var " + s.noted + ": " + strings.TrimSuffix(s.params[0].Type, "?") + "? = null"}
		} else {
			edits = []Edit{{d.File, d.Scope.End - 1, "\n    private " + s.params[0].Type + " " + s.noted + ";\n"}}
		}
	}
	register, params := w.Index.Text(s.like.Callee)+"("+quote(d.Language, s.pattern), declare(d.Language, s.params)
	lines, closing := before, "}"
	switch {
	case d.Annotation && kotlin:
		lines = append(lines, register+")", "fun "+name+"("+params+") {")
	case d.Annotation:
		lines = append(lines, register+")", "public void "+name+"("+params+") "+throwing(throws)+"{")
	case kotlin:
		lines = append(lines, register+") {"+map[bool]string{true: " " + params + " ->"}[params != ""])
	default:
		lines, closing = append(lines, register+", ("+params+") -> {"), "});"
	}
	for _, line := range body {
		lines = append(lines, "    "+line)
	}
	return append(w.after(d, append(lines, closing)...), edits...)
}

func throwing(types []string) string {
	if len(types) == 0 {
		return ""
	}
	return "throws " + strings.Join(slices.Compact(slices.Sorted(slices.Values(types))), ", ") + " "
}

// hasAnnotatedParams reports whether Cucumber is told how to convert an argument, as by @Transpose.
func (w Writer) hasAnnotatedParams(d *glue.Definition) bool {
	if !d.Annotation || d.Handler.Body.File == "" {
		return false
	}
	ts := jvmlex.Scan(string(w.Index.Source(d.File)[d.Handler.Decl.Start:d.Handler.Body.Start]))
	return ts[max(ts.Index(d.Handler.Name), 0):].Index("@") >= 0
}

// jvmMethodLike defines a method with the signature of another.
func (w Writer) jvmMethodLike(d *glue.Definition, pattern, name, body string) []Edit {
	if len(d.Handler.Results) > 0 || w.hasAnnotatedParams(d) || body == "" {
		return nil
	}
	signature := map[glue.Language]string{glue.Java: "public void ", glue.Kotlin: "fun "}[d.Language] +
		name + "(" + declare(d.Language, d.Handler.Params) + ") " + throwing(d.Handler.Throws)
	return w.after(d, w.Index.Text(d.Callee)+"("+quote(d.Language, pattern)+")", signature+body)
}

// javaHalves cuts after the first statement, if that is one call or an assignment to a field.
func (w Writer) javaHalves(patterns []string, d *glue.Definition) []Edit {
	body := w.Index.Text(d.Handler.Body)
	ts := jvmlex.Scan(body)
	end := 1
	for end < len(ts) && !ts.Is(end, ";", "{") {
		end = max(end, ts[end].Pair) + 1
	}
	if ts.At(end) != ";" || end+2 >= len(ts) || !ts.Is(2, "(", ".") || ts.Is(1, "if", "for", "while", "return") {
		return nil
	}
	first := w.jvmMethodLike(d, patterns[0], w.name("begin"), body[:ts[end].End]+"\n"+w.indent(d)+"}")
	return append(first, w.jvmMethodLike(d, patterns[1], w.name("finish"), "{"+body[ts[end].End:])...)
}
