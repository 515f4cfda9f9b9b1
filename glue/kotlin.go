package glue

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/bddup/bddup/glue/jvmlex"
)

// Kotlin is the Language of what LoadKotlin finds.
const Kotlin Language = "kotlin"

// LoadKotlin indexes the Kotlin glue at or below dir, by its tokens alone. It
// finds the definitions with an English keyword and a plain string as the pattern,
// on a function or before a lambda. A lambda's Body is Bare: its statements.
func LoadKotlin(dir string) (*Index, error) {
	found, err := survey(dir)
	if err != nil {
		return nil, err
	}
	x := &Index{Language: Kotlin, sources: map[string][]byte{}}
	for _, name := range found.foreign {
		if filepath.Ext(name) != ".kt" {
			continue
		}
		if x.sources[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
		f := kotlinFile{name, string(x.sources[name]), jvmlex.Scan(string(x.sources[name]))}
		for i := range f.tokens {
			if d := f.definition(i); d != nil && d.compileJava(false, nil) == nil {
				x.Definitions = append(x.Definitions, d)
			}
		}
	}
	if len(x.Definitions) == 0 {
		return nil, fmt.Errorf("no step definition in Kotlin was found in %s", dir)
	}
	return x, nil
}

type kotlinFile struct {
	name, source string
	tokens       jvmlex.Tokens
}

func (f kotlinFile) span(first, last int) Span {
	return Span{f.name, f.tokens[first].Start, f.tokens[last].End}
}

var kotlinTemplate = regexp.MustCompile(`[^\\]\$[\pL_{]`)

// pattern reads the keyword at token i, and the plain string in brackets after it.
func (f kotlinFile) pattern(i int) (string, bool) {
	ts, literal := f.tokens, f.tokens.At(i+2)
	if !ts.Is(i, "Given", "When", "Then", "And", "But") || ts.At(i+1) != "(" || ts.At(i+3) != ")" ||
		kotlinTemplate.MatchString(literal) {
		return "", false
	}
	if raw, ok := strings.CutPrefix(literal, `"""`); ok {
		return strings.TrimSuffix(raw, `"""`), true
	}
	pattern, err := strconv.Unquote(strings.ReplaceAll(literal, `\$`, "$"))
	return pattern, err == nil
}

// definition reads the one whose keyword is token i, if there is one.
func (f kotlinFile) definition(i int) *Definition {
	ts := f.tokens
	pattern, ok := f.pattern(i)
	if !ok {
		return nil
	}
	d := &Definition{
		Language: Kotlin, File: f.name, Line: strings.Count(f.source[:ts[i].Start], "\n") + 1, Keyword: ts.At(i),
		Pattern: pattern, Annotation: ts.At(i-1) == "@", PatternSpan: f.span(i+2, i+2), Callee: f.span(i, i),
	}
	open := i + 4
	if d.Annotation {
		if ts.At(i+4) != "fun" || ts.At(i+6) != "(" {
			return nil
		}
		d.Callee, d.Handler.Name, open = f.span(i-1, i), ts.At(i+5), ts[i+6].Pair+1
		d.Handler.Params, ok = f.params(i+7, open-1)
	}
	if !ok || ts.At(open) != "{" || ts[open].Pair == open {
		return nil
	}
	end := ts[open].Pair
	d.Statement = Span{f.name, d.Callee.Start, ts[end].End}
	d.Registration, d.Handler.Decl, d.Handler.Body = d.Statement, d.Statement, f.span(open, end)
	if !d.Annotation {
		if ts.At(open+2) == ":" {
			first := open + 1
			for open < end && ts.At(open) != "->" {
				open++
			}
			if d.Handler.Params, ok = f.params(first, open); !ok || open == end {
				return nil
			}
		}
		d.Handler.Body, d.Handler.Bare = Span{f.name, ts[open].End, ts[end].Start}, true
	}
	for j := i; j >= 0; j-- {
		if ts.At(j) == "{" && ts[j].Pair > i {
			d.Scope = f.span(j, ts[j].Pair)
			break
		}
	}
	return d
}

// params reads "name: Type, …" from the tokens first up to end.
func (f kotlinFile) params(first, end int) (params []Param, ok bool) {
	for first < end {
		last, depth := first, 0
		for ; last < end && (depth > 0 || f.tokens.At(last) != ","); last++ {
			depth += map[string]int{"<": 1, ">": -1}[f.tokens.At(last)]
		}
		if f.tokens.At(first+1) != ":" || last < first+3 {
			return nil, false
		}
		typ := f.span(first+2, last-1)
		params, first = append(params, Param{Name: f.tokens.At(first), Type: f.source[typ.Start:typ.End]}), last+1
	}
	return params, true
}
