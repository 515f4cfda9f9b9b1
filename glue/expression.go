package glue

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
)

const (
	integerPattern = `-?\d+`
	// Cucumber takes the separators from the language of the feature file, so both are allowed.
	decimalPattern = `[-+]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:E[-+]?\d+)?`
)

// builtinTypes are the parameter types of Cucumber-JVM.
var builtinTypes = map[string]string{
	"": `.*`, "word": `[^\s]+`, "string": `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`,
	"int": integerPattern, "byte": integerPattern, "short": integerPattern, "long": integerPattern,
	"biginteger": integerPattern, "float": decimalPattern, "double": decimalPattern, "bigdecimal": decimalPattern,
}

var (
	// A Cucumber of the cucumber.api days took for a regular expression what looked like one.
	oldRegexp = regexp.MustCompile(`\([^)]*[^\pL\s)][^)]*\)|\\[dws.]|\.[*+]`)
	parameter = regexp.MustCompile(`\{\pL*\}`)
	javaClass = strings.NewReplacer(`\\`, `\\`, `\p{Alpha}`, `\p{L}`, `\p{Digit}`, `\d`, `\p{Is`, `\p{`, `\Z`, `\z`)
	javaRune  = regexp.MustCompile(`\\\\|\\u[0-9a-fA-F]{4}`)
)

// fromJava respells what Java's regular expressions write differently from Go's.
func fromJava(pattern string) string {
	return javaRune.ReplaceAllStringFunc(javaClass.Replace(pattern), func(escape string) string {
		if escape == `\\` {
			return escape
		}
		return `\x{` + escape[2:] + `}`
	})
}

// compileJava makes a definition's matcher. As in Cucumber, it must match the
// whole text, and only the outermost groups give arguments.
func (d *Definition) compileJava(old bool, custom map[string]string) (err error) {
	source := d.Pattern
	var kinds []string
	switch {
	case strings.HasPrefix(source, "^") || strings.HasSuffix(source, "$"),
		old && oldRegexp.MatchString(source) && !parameter.MatchString(source):
		source = fromJava(source)
	case len(source) > 1 && source[0] == '/' && source[len(source)-1] == '/':
		source = fromJava(source[1 : len(source)-1])
	default:
		d.Expression = true
		if source, kinds, err = translate(source, custom); err != nil {
			return err
		}
	}
	source = `^(?:` + source + `)$`
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return err
	}
	var visit func(*syntax.Regexp)
	visit = func(r *syntax.Regexp) {
		if r.Op == syntax.OpCapture {
			d.slots = append(d.slots, slot{group: r.Cap})
			return
		}
		for _, sub := range r.Sub {
			visit(sub)
		}
	}
	visit(tree)
	for i := range min(len(kinds), len(d.slots)) {
		d.slots[i].kind = kinds[i]
	}
	d.matcher, err = regexp.Compile(source)
	return err
}

// translate turns a Cucumber expression into a regular one, with a group for
// each of the parameter types that it returns.
func translate(expression string, custom map[string]string) (pattern string, kinds []string, err error) {
	// Alternatives reach from one space or parameter to the next: that is a word.
	var out, word strings.Builder
	endWord := func() {
		if word.Len() > 0 {
			out.WriteString("(?:" + word.String() + ")")
		}
		word.Reset()
	}
	optional := false
	for text := []rune(expression); len(text) > 0; text = text[1:] {
		switch c := text[0]; {
		case c == '\\' && len(text) > 1:
			text = text[1:]
			word.WriteString(regexp.QuoteMeta(string(text[0])))
		case c == '(' && !optional:
			optional = true
			word.WriteString("(?:")
		case c == ')' && optional:
			optional = false
			word.WriteString(")?")
		case optional:
			word.WriteString(regexp.QuoteMeta(string(c)))
		case c == '/':
			word.WriteByte('|')
		case c == '{':
			name, _, closed := strings.Cut(string(text[1:]), "}")
			if !closed {
				return "", nil, errors.New("its { is not closed")
			}
			inner, ok := builtinTypes[name]
			if own, declared := custom[name]; declared {
				inner = fromJava(own)
			} else if !ok {
				return "", nil, fmt.Errorf("the parameter type {%s} is not declared in the project's Java", name)
			}
			endWord()
			out.WriteString("(" + inner + ")")
			kinds, text = append(kinds, name), text[len([]rune(name))+1:]
		case unicode.IsSpace(c):
			endWord()
			out.WriteRune(c)
		default:
			word.WriteString(regexp.QuoteMeta(string(c)))
		}
	}
	if optional {
		return "", nil, errors.New("its ( is not closed")
	}
	endWord()
	return out.String(), kinds, nil
}
