package effects

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/glue/jvmlex"
	"github.com/bddup/bddup/internal/sys/tree"
)

// jvmProgram knows fields and methods by their names alone, whatever their class.
type jvmProgram struct {
	classes map[string]bool
	// types are the classes that a field, or a parameter, of this name is declared with.
	types   map[string][]string
	fields  map[string]bool
	methods map[string][]*summary
	bodies  []jvmBody
}

type jvmBody struct {
	*summary
	tokens      jvmlex.Tokens
	constructor bool
}

func (p *Program) loadJVM(dir string, x *glue.Index) {
	j := &jvmProgram{map[string]bool{}, map[string][]string{}, map[string]bool{}, map[string][]*summary{}, nil}
	skip := func(dir string) bool { return filepath.Base(dir) == "target" || filepath.Base(dir)[0] == '.' }
	for path := range tree.Files(dir, skip) {
		if ext := filepath.Ext(path); ext == ".java" || ext == ".kt" {
			source, _ := os.ReadFile(path) // see Load
			j.declare(jvmlex.Scan(string(source)), ext == ".kt")
		}
	}
	for _, d := range x.Definitions {
		if d.Handler.Body.File != "" {
			body := jvmBody{summary: &summary{data: map[int]bool{}}, tokens: jvmlex.Scan(x.Text(d.Handler.Body))}
			for i, param := range d.Handler.Params {
				body.data[i+1] = isData(body.tokens, param.Name)
			}
			p.handlers[d], j.bodies = body.summary, append(j.bodies, body)
		}
	}
	for _, body := range j.bodies {
		j.walk(body)
	}
}

var (
	jvmKeyword = regexp.MustCompile(`^(if|for|while|switch|when|catch|try|synchronized|return|throw|` +
		`new|else|in|is|as|assert|super|this)$`)
	jvmAssigns   = regexp.MustCompile(`^(\+\+|--|(<<|>>>?|[-+*/%&|^])?=)$`)
	jvmWriters   = regexp.MustCompile(`^(put|putIfAbsent|add|remove|merge|clear|set|incrementAndGet)$`)
	jvmContainer = regexp.MustCompile(`(Map|List|Set|Deque)$|^Atomic`)
	jvmValue     = regexp.MustCompile(`^(String|Math|Objects|Integer|Long|Double|Boolean|BigDecimal|Optional)$`)
	jvmReaders   = regexp.MustCompile(`^(assert(Equals|NotEquals|True|False|Null|NotNull|Same|That)|` +
		`is(Not)?(EqualTo|Null|True|False|Empty|InstanceOf|Zero)|hasSize|contains\w*|` +
		`equals\w*|size|length|startsWith|endsWith|trim|split|getMessage|toBooleanStrict|toInt|AssertionError)$`)
)

// declare notes a file's classes, fields and methods.
func (j *jvmProgram) declare(ts jvmlex.Tokens, kotlin bool) {
	for i := 0; i < len(ts); i++ {
		switch name, before := ts.At(i), ts.At(i-1); {
		case !ts.Name(i):
		case ts.Is(i-1, "class", "interface", "record", "enum", "object") && ts.At(i-2) != ".":
			j.declareClass(ts, i)
		case kotlin && ts.Is(i-1, "val", "var"):
			j.fields[name], j.types[name] = true, append(j.types[name], ts.At(i+2))
		case ts.At(i+1) == "(" && !jvmKeyword.MatchString(name) &&
			(before == "fun" || !kotlin && !ts.Is(i-1, ".", "new", "@", "=")):
			i = j.declareMethod(ts, i)
		case !kotlin && ts.Is(i+1, "=", ";") && before != ".":
			start := i - 1
			for depth := 0; start > 0 && (depth > 0 || ts.At(start) == ">"); start-- {
				depth += map[string]int{">": 1, "<": -1}[ts.At(start)]
			}
			j.fields[name], j.types[name] = true, append(j.types[name], ts.At(start))
		}
	}
}

// declareClass notes the class whose name is token i. A record's components have methods that only read them.
func (j *jvmProgram) declareClass(ts jvmlex.Tokens, i int) {
	if j.classes[ts.At(i)] = true; ts.At(i-1) == "record" && ts.At(i+1) == "(" {
		for k := i + 2; k < ts[i+1].Pair; k++ {
			if ts.Is(k+1, ",", ")") {
				j.methods[ts.At(k)] = append(j.methods[ts.At(k)], &summary{})
			}
		}
	}
}

// declareMethod reads the method whose name is token i, and returns its last token.
func (j *jvmProgram) declareMethod(ts jvmlex.Tokens, i int) int {
	open := ts[i+1].Pair + 1
	for open < len(ts) && !ts.Is(open, "{", "}", ";", "=", "fun", "@") {
		open++
	}
	s := &summary{unknown: ts.At(open) == "=" || ts.At(i-2) == "native"} // a Kotlin expression's end is not known
	if ts.At(open) != "{" {
		if s.unknown {
			j.methods[ts.At(i)] = append(j.methods[ts.At(i)], s)
		}
		return ts[i+1].Pair
	}
	j.methods[ts.At(i)] = append(j.methods[ts.At(i)], s)
	j.bodies = append(j.bodies, jvmBody{s, ts[open : ts[open].Pair+1], j.classes[ts.At(i)]})
	return ts[open].Pair
}

func (j *jvmProgram) walk(b jvmBody) {
	ts := b.tokens
	for i, t := range ts {
		name, before, after := t.Text, ts.At(i-1), ts.At(i+1)
		switch {
		case name == "]" && jvmAssigns.MatchString(after) || name == "::" || strings.Contains(name, "${"):
			b.unknown = true
		case !t.IsName() || jvmKeyword.MatchString(name):
		case after == "(" || after == "{" && before == "." || before == "new":
			j.call(b, i)
		case jvmAssigns.MatchString(after) || ts.Is(i-1, "++", "--"):
			j.assign(b, i)
		case j.fields[name]:
			b.reads = append(b.reads, place{name: name})
		}
	}
}

func (j *jvmProgram) assign(b jvmBody, i int) {
	switch ts, name := b.tokens, b.tokens.At(i); {
	case ts.At(i-1) == "." && !j.fields[name]: // a library's property
		b.unknown = true
	case j.fields[name] && !ts.Is(i-1, "var", "val") && (!b.constructor || ts.At(i-2) != "this"):
		b.writes = append(b.writes, place{name: name})
	}
}

func (j *jvmProgram) call(b jvmBody, i int) {
	name, receiver := b.tokens.At(i), ""
	if b.tokens.At(i-1) == "." {
		receiver = b.tokens.At(i - 2)
	}
	all := func(is func(string) bool) bool {
		return len(j.types[receiver]) > 0 && !slices.ContainsFunc(j.types[receiver], func(t string) bool { return !is(t) })
	}
	isOwn := receiver == "" || receiver == "this" || j.classes[receiver] || all(func(t string) bool { return j.classes[t] })
	switch isContainer := all(jvmContainer.MatchString); {
	case isOwn && (len(j.methods[name]) > 0 || j.classes[name]):
		b.calls = append(b.calls, j.methods[name]...)
	case isContainer && jvmWriters.MatchString(name):
		b.writes = append(b.writes, place{name: receiver})
	case isContainer && (name == "get" || name == "getOrDefault") || jvmValue.MatchString(receiver):
	case jvmReaders.MatchString(name):
		b.readsAll, b.calls = true, append(b.calls, j.methods[name]...)
	default:
		b.unknown = true
	}
}

// isData reports whether a parameter is used as more than the key of a map.
func isData(ts jvmlex.Tokens, param string) bool {
	for i, t := range ts {
		isKey := ts.At(i-1) == "[" ||
			ts.At(i-1) == "(" && ts.Is(i-2, "get", "put", "getOrDefault", "containsKey", "remove", "computeIfAbsent")
		if t.Text == param && ts.At(i-1) != "." && !isKey {
			return true
		}
	}
	return false
}
