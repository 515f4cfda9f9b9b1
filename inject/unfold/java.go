package unfold

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/pat"
)

const javaIndent = "    "

func javaFile(x *glue.Index, place pat.Place, steps []step) (file, error) {
	var b strings.Builder
	for _, s := range steps {
		b.WriteString(javaStep(x, s))
	}
	class := fmt.Sprintf("Line%d", place.Line)
	// Javac reads \u000a as a line end even in a comment, but not after another backslash.
	before := strings.ReplaceAll(heading(place, steps), `\`, `\\`) + "class " + class + " {\n"
	return assemble(class+".java", before, indent("void scenario() throws Throwable {\n"+indent(b.String())+"}\n"), "}\n"), nil
}

func javaStep(x *glue.Index, s step) string {
	d := s.call.Definition
	var values []string
	if d == nil || d.Handler.Body == (glue.Span{}) {
		callee := "unresolved"
		if d == nil {
			values = []string{javaString(s.Text)}
		} else {
			callee, values = "invoke", []string{x.Text(d.HandlerSpan)}
		}
		for _, arg := range s.call.Args {
			values = append(values, javaLiteral("", arg))
		}
		if s.attached() > 0 {
			values = append(values, javaAttachment(s, glue.Param{}))
		}
		return callee + "(" + strings.Join(values, ", ") + ");\n"
	}
	var b strings.Builder
	for i, p := range d.Handler.Params {
		var value string
		if i < len(s.call.Args) {
			value = javaLiteral(p.Type, s.call.Args[i])
		} else {
			value = javaAttachment(s, p)
		}
		fmt.Fprintf(&b, "%s %s = %s;\n", cmp.Or(p.Type, "var"), p.Name, value)
	}
	label := ""
	if len(d.Handler.Returns) > 0 {
		label = "thisStep: "
	}
	return label + "{\n" + indent(b.String()+javaBody(x, d.Handler)) + "}\n"
}

// javaBody returns whole lines, in which a return leaves only the step's block.
func javaBody(x *glue.Index, h glue.Handler) string {
	source := x.Source(h.Body.File)
	start, end, closing := h.Body.Start+1, h.Body.End-1, ""
	if h.Bare {
		start, end, closing = h.Body.Start, h.Body.End, ";"
	}
	var b strings.Builder
	for _, r := range h.Returns {
		b.Write(source[start:r.Start])
		if start = r.End; len(h.Results) == 0 {
			b.WriteString("break thisStep;")
		} else {
			result := strings.TrimLeft(strings.TrimPrefix(x.Text(r), "return"), " ")
			b.WriteString("{ Object stepResult = " + result + " break thisStep; }")
		}
	}
	b.Write(source[start:end])
	return dedent(b.String()+closing, h.Bare)
}

var lineEnd = regexp.MustCompile(`\r\n?|\n`)

// dedent moves all lines but the first left by the same amount, which keeps
// the value of a text block. Those of an expression hang below the first.
func dedent(code string, hang bool) string {
	lines := lineEnd.Split(strings.TrimRight(code, " \t\r\n"), -1)
	margin := len(code)
	for _, line := range lines[1:] {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			margin = min(margin, len(line)-len(text))
		}
	}
	for i, line := range lines {
		switch {
		case i == 0 || strings.Trim(line, " \t") == "":
			lines[i] = strings.TrimLeft(line, " \t")
		case hang:
			lines[i] = javaIndent + line[margin:]
		default:
			lines[i] = line[margin:]
		}
	}
	return strings.TrimLeft(strings.Join(lines, "\n")+"\n", "\n")
}

func indent(code string) string {
	var b strings.Builder
	for line := range strings.Lines(code) {
		if line != "\n" {
			b.WriteString(javaIndent)
		}
		b.WriteString(line)
	}
	return b.String()
}

// integer drops leading zeros, which would make a literal octal.
func integer(text string) (string, bool) {
	n, ok := new(big.Int).SetString(text, 10)
	return n.String(), ok
}

// plainDecimal matches the numbers that Java spells as a step does.
var plainDecimal = regexp.MustCompile(`^-?\d{1,30}(\.\d{1,30})?$`)

// javaLiteral spells an argument for a type, which a lambda may not name.
func javaLiteral(kind string, arg glue.Arg) string {
	if arg.Start < 0 {
		return "null"
	}
	if kind == "" && arg.Type != "word" {
		kind = arg.Type
	}
	n, whole := integer(arg.Text)
	fits := func(bits int) bool {
		_, err := strconv.ParseInt(n, 10, bits)
		return whole && err == nil
	}
	kind = strings.ToLower(strings.TrimPrefix(kind, "java.lang."))
	is := func(kinds ...string) bool { return slices.Contains(kinds, kind) }
	switch {
	case is("string", "") && (whole || slices.Contains([]string{"", "string", "word"}, arg.Type)):
		return javaString(arg.Text)
	case is("int", "integer", "short", "byte") && fits(32):
		return n
	case is("long") && fits(64):
		return n + "L"
	case is("double", "float") && plainDecimal.MatchString(arg.Text):
		f, _ := strconv.ParseFloat(arg.Text, 64) // the pattern has checked it
		return strconv.FormatFloat(f, 'f', -1, 64) + kind[:1]
	case is("boolean") && (arg.Text == "true" || arg.Text == "false"):
		return arg.Text
	}
	return "convert(" + javaString(arg.Text) + ")"
}

func javaAttachment(s step, p glue.Param) string {
	var value string
	switch doc := s.DocString; {
	case doc == nil:
		var rows []string
		for _, row := range s.Table {
			var cells []string
			for _, cell := range row {
				cells = append(cells, javaString(cell))
			}
			rows = append(rows, "\n"+javaIndent+"List.of("+strings.Join(cells, ", ")+")")
		}
		value = "DataTable.create(List.of(" + strings.Join(rows, ",") + "))"
	case p.Type == "String" || p.Type == "java.lang.String":
		return javaString(doc.Content)
	case doc.MediaType == "":
		value = "DocString.create(" + javaString(doc.Content) + ")"
	default:
		value = "DocString.create(" + javaString(doc.Content) + ", " + javaString(doc.MediaType) + ")"
	}
	if p.Kind == glue.Value && p.Type != "" {
		return "convert(" + value + ")"
	}
	return value
}

// javaEscapes holds all that would end a literal if it were written with \u.
var javaEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func javaString(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case javaEscapes[r] != "":
			b.WriteString(javaEscapes[r])
		case strconv.IsPrint(r):
			b.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
	}
	return `"` + b.String() + `"`
}
