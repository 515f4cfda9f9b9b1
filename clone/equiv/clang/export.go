package clang

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
)

//go:embed testkit
var testKit embed.FS

const testProgram = `#include "function.c"
#include "check.h"

%s#undef main
int main(void) {
	int failed = 0;
%s	return failed;
}
`

func (p *prepared) Test(ctx context.Context, name string, inputs []subject.Input) (subject.Files, error) {
	var cases, runs strings.Builder
	for i, in := range inputs {
		c, ok := p.fit(in)
		if !ok || !p.expressible(c) {
			continue
		}
		requests := []request{p.request(c, fills[1], 0, subject.Patience*p.budget)}
		requests = append(requests, requests[0].with(0, fills[2]))
		answers, err := p.ask(ctx, requests)
		if err != nil {
			return nil, err
		} else if answers[0].ending != finished || answers[1].ending != finished {
			continue
		}
		// What differs between two fills was never set.
		again := p.checks(requests[1], answers[1])
		unset := func(check string) bool { return !slices.Contains(again, check) }
		lines := append(p.calling(c), slices.DeleteFunc(p.checks(requests[0], answers[0]), unset)...)
		fmt.Fprintf(&cases, "static void case_%d(void) {\n\t%s\n}\n\n", i+1, strings.Join(lines, "\n\t"))
		fmt.Fprintf(&runs, "\tfailed |= RUN(case_%d, %s);\n", i+1, quote(answers[0].stdout))
	}
	own := map[string]string{"test.c": fmt.Sprintf(testProgram, &cases, &runs), "function.c": p.unit.standalone()}
	for i, u := range p.closure.units[1:] {
		own[fmt.Sprintf("helper%d.c", i+1)] = u.standalone()
	}
	return func(group int) map[string]string {
		files := map[string]string{}
		for _, kit := range []string{"Makefile", "check.h", "check.c"} {
			content, _ := testKit.ReadFile("testkit/" + kit) // it is embedded
			files["c/"+kit] = string(content)
		}
		for file, text := range own {
			files[fmt.Sprintf("c/group%d/%s/%s", group, name, file)] = text
		}
		return files
	}, nil
}

// expressible reports whether a test can make a call: it shares no arguments, and sets only globals that it sees.
func (p *prepared) expressible(c call) bool {
	for name := range c.Globals {
		if i := p.global(name); i < 0 || p.globals[i].unit != p.unit {
			return false
		}
	}
	return true
}

var inclusion = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">].*`)

// standalone returns the file with its macros and the project's own headers written into it.
func (u *unit) standalone() string {
	head, dirs, seen := "#define main main_under_test\n", []string{u.dir}, map[string]bool{}
	for i, flag := range u.flags {
		switch macro, value, valued := strings.Cut(flag[min(2, len(flag)):], "="); {
		case strings.HasPrefix(flag, "-D") && valued:
			head += fmt.Sprintf("#define %s %s\n", macro, value)
		case strings.HasPrefix(flag, "-D"):
			head += fmt.Sprintf("#define %s 1\n", macro)
		case flag == "-include":
			head += fmt.Sprintf("#include <%s>\n", u.flags[i+1])
		case flag == "-I" || flag == "-iquote" || flag == "-idirafter":
			dirs = append(dirs, u.flags[i+1])
		}
	}
	var expand func(text, dir string) string
	expand = func(text, dir string) string {
		return inclusion.ReplaceAllStringFunc(text, func(line string) string {
			name := inclusion.FindStringSubmatch(line)[1]
			if _, err := os.Stat(filepath.Join("/usr/include", name)); err == nil && strings.Contains(line, "<") {
				return line
			}
			for _, dir := range append([]string{dir}, dirs...) {
				path := resolved(dir, name)
				if content, err := os.ReadFile(path); err == nil && !seen[path] {
					seen[path] = true
					return expand(string(content), filepath.Dir(path))
				} else if err == nil {
					return ""
				}
			}
			return line
		})
	}
	return expand(head+string(u.source)+"\n", u.dir)
}

// declare writes a declaration of name, or a type's name if that is empty.
func (t *ctype) declare(name string) string {
	switch {
	case t.kind == pointer && t.elem.kind == array:
		return t.elem.declare("(*" + name + ")")
	case t.kind == pointer:
		return t.elem.declare("*" + name)
	case t.kind == array:
		return t.elem.declare(fmt.Sprintf("%s[%d]", name, t.length))
	}
	return strings.TrimSpace(t.name + " " + name)
}

func quote(text []byte) string {
	var b strings.Builder
	for _, c := range text {
		if c < ' ' || c > '~' || strings.IndexByte(`"\?`, c) >= 0 {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}

// literal writes a value as C. A string that may be written to has room for capacity characters.
func (t *ctype) literal(v value, capacity int) string {
	switch {
	case t.scalar():
		return t.spell(v.Bits)
	case v.Null:
		return "0"
	}
	parts, text := []string{}, []byte{}
	for i, e := range v.Elems {
		parts, text = append(parts, t.part(i).literal(e, capacity)), append(text, byte(e.Bits))
	}
	if t.kind != structure && t.elem.character {
		parts = []string{quote(text)}
	}
	list, length := "{"+strings.Join(parts, ", ")+"}", len(v.Elems)
	switch {
	case t.kind != pointer:
		return list
	case t.letters() && !t.readOnly:
		length = (max(length+1, capacity) + 7) &^ 7
	case t.letters():
		length++
	}
	return fmt.Sprintf("COPY((%s)%s)", t.elem.declare(fmt.Sprintf("[%d]", length)), list)
}

func (t *ctype) spell(bits uint64) string {
	switch x := t.float(bits); {
	case t.kind == integer && x == math.MinInt64:
		return fmt.Sprintf("(long long)%duLL", bits)
	case t.kind == integer && x > math.MaxInt32 && !t.signed:
		return t.numeral(bits) + "u"
	case t.kind == integer:
		return t.numeral(bits)
	case math.IsNaN(x):
		return `__builtin_nan("")`
	case math.IsInf(x, 0):
		return fmt.Sprintf("%g * __builtin_inf()", math.Copysign(1, x))
	default:
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
}

// calling returns the statements that make a call.
func (p *prepared) calling(c call) (lines []string) {
	capacity := p.language.limits.Elements
	for _, g := range p.globals {
		if v, ok := c.Globals[g.symbol.name]; ok {
			const layout = "__builtin_memcpy(&%s, &(__typeof__(%[1]s)[]){%s}, sizeof %[1]s);"
			lines = append(lines, fmt.Sprintf(layout, g.symbol.name, g.literal(v, capacity)))
		}
	}
	var args []string
	for i, t := range p.params {
		args = append(args, fmt.Sprint("argument_", i+1))
		lines = append(lines, fmt.Sprintf("%s = %s;", t.declare(args[i]), t.literal(c.Args[i], capacity)))
		if t.kind == pointer {
			args[i] = "(void *)" + args[i]
		}
	}
	call := fmt.Sprintf("(%s)(%s);", p.name, strings.Join(args, ", "))
	if p.result.kind != void {
		call = "__auto_type outcome = " + call
	}
	return append(lines, call)
}

// checker writes what a call left in memory as checks.
type checker struct {
	*viewer
	// arguments names the blocks that arguments point to.
	arguments map[int]string
	lines     []string
}

func (p *prepared) checks(r request, a answer) []string {
	before, after := states(r, a)
	k := &checker{viewer: after, arguments: map[int]string{}}
	for _, l := range r.links {
		if l.from <= len(p.params) && p.params[l.from-1].kind == pointer {
			k.arguments[l.to] = fmt.Sprint("argument_", l.from)
		}
	}
	if result, _ := after.find(before.regions[0].at); p.result.kind != void && len(result.bytes) >= p.result.size {
		k.check(p.result, "outcome", result.bytes, 0, 0)
	}
	for i, t := range p.params {
		if t.holdsPointer() && !t.readOnly {
			k.check(t, fmt.Sprint("argument_", i+1), before.regions[1+i].bytes, 0, 0)
		}
	}
	for i, g := range p.globals {
		if now, _ := after.find(a.globals[i].at); g.settable() && g.unit == p.unit && len(now.bytes) >= g.size {
			k.check(g.ctype, g.symbol.name, now.bytes, 0, 0)
		}
	}
	return k.lines
}

func (k *checker) add(format string, args ...any) {
	k.lines = append(k.lines, "CHECK("+fmt.Sprintf(format, args...)+");")
}

func (k *checker) check(t *ctype, name string, b []byte, offset, depth int) {
	const deepest = 6
	switch {
	case depth > deepest:
	case t.scalar() && math.IsNaN(t.float(t.load(b, offset))):
		k.add("%s != %[1]s", name)
	case t.scalar():
		k.add("%s == %s", name, t.spell(t.load(b, offset)))
	case t.kind == array:
		k.elements(t.elem, name, b[offset/8:][:t.size], true, depth)
	case t.kind == pointer:
		k.pointee(t.elem, name, t.load(b, offset), depth)
	}
	for _, f := range t.fields {
		k.check(f.ctype, strings.TrimSuffix(name+"."+f.member, "."), b, offset+f.offset, depth+1)
	}
}

func (k *checker) pointee(t *ctype, name string, at uint64, depth int) {
	r, found := k.find(at)
	switch argument := k.arguments[r.block]; {
	case at == 0:
		k.add("%s == 0", name)
	case !found || t.size == 0:
	case argument != "" && argument != name:
		k.add("(char *)%s == (char *)%s + %d", name, argument, at-r.at)
	default:
		if t.untyped {
			name = "((unsigned char *)" + name + ")"
		}
		k.elements(t, name, r.bytes[at-r.at:], r.block < 0 && t.name == "char", depth)
	}
}

// elements checks all that b holds, or if terminated, the string with which it begins.
func (k *checker) elements(t *ctype, name string, b []byte, terminated bool, depth int) {
	const most = 200
	if t.character || t.wide {
		end := len(bytes.TrimRight(b, "\x00"))
		if i := bytes.IndexByte(b, 0); terminated && t.name == "char" && i >= 0 {
			end = i
		}
		b = b[:min(len(b), (end+2*t.size-1)/t.size*t.size)]
	}
	if t.character {
		k.add("!__builtin_memcmp(%s, %s, %d)", name, quote(b), len(b))
		return
	}
	for i := range min(most, len(b)/t.size) {
		k.check(t, fmt.Sprintf("%s[%d]", name, i), b, 8*i*t.size, depth+1)
	}
}
