package glue

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/glue/jvmlex"
)

// readJava goes by tokens. Each class has fields of its own, so bodies are equal only within one.
func (x *Index) readJava(c *Code) {
	for _, d := range x.Definitions {
		h := d.Handler
		// Cucumber loads glue by the package.
		facts := Facts{Group: path.Dir(d.File)}
		if h.Body != (Span{}) {
			var types []string
			for _, p := range h.Params {
				types = append(types, p.Type)
			}
			if h.Name != "" {
				facts.Handler = fmt.Sprint(facts.Group, "/", h.Receiver.Type, ".", h.Name, types)
			}
			body := spellJava(x.Text(h.Body), h)
			if !idleJava.MatchString(body) {
				facts.Body = fmt.Sprint(d.Scope, types, body)
			}
			if class, method := x.javaCallee(d, body); method != "" {
				facts.Forwards = fmt.Sprint(facts.Group, "/", class, ".", method, types)
			}
		}
		c.Facts[d] = facts
	}
}

var (
	idleJava = regexp.MustCompile(`^(throw new [\w. ]*PendingException \(.*\) ;)?$`)
	javaCall = regexp.MustCompile(`^(?:return )?(?:this \. )?(?:(\S+) \. )?(\S+) \( (.*)\) ;$`)
)

// javaCallee returns the method to which a spelt body only passes its parameters: one of its class, or of a field.
func (x *Index) javaCallee(d *Definition, body string) (class, method string) {
	var params []string
	for i := range d.Handler.Params {
		params = append(params, fmt.Sprintf("$%d ", i))
	}
	m := javaCall.FindStringSubmatch(body)
	if m == nil || m[3] != strings.Join(params, ", ") {
		return "", ""
	}
	if m[1] == "" {
		return d.Handler.Receiver.Type, m[2]
	}
	ts := jvmlex.Scan(x.Text(d.Scope))
	for i, t := range ts {
		// A field that the class fills itself is not the object that Cucumber made.
		if t.Text == m[1] && ts.At(i+1) == "=" && ts.At(i+2) == "new" {
			return "", ""
		}
		if t.Text == m[1] && ts.At(i+1) == ";" && ts.Name(i-1) && isJavaDeclaration(ts, i) {
			class, method = ts.At(i-1), m[2]
		}
	}
	return class, method
}

// spellJava returns the statements of a body as tokens, with its parameters and locals numbered.
func spellJava(body string, h Handler) string {
	if h.Bare {
		body = "{" + body + ";}"
	}
	ts := jvmlex.Scan(body)
	words := make([]string, len(ts))
	rename := func(name, number string, from, to int) {
		for i := from; i < to; i++ {
			if ts[i].Text == name && ts.At(i-1) != "." && ts.At(i-1) != "::" && ts.At(i+1) != "(" {
				words[i] = number
			}
		}
	}
	for i, t := range ts {
		words[i] = t.Text
	}
	for i, p := range h.Params {
		rename(p.Name, fmt.Sprint("$", i), 0, len(ts))
	}
	count := 0
	for i, t := range ts {
		if t.IsName() && isJavaDeclaration(ts, i) {
			count++
			rename(t.Text, fmt.Sprint("#", count), i, javaScopeEnd(ts, i))
		}
	}
	return strings.Join(words[1:len(words)-1], " ")
}

// beforeOperand are the keywords after which a name is used, and not declared.
var beforeOperand = strings.Fields("return throw else case new instanceof yield assert break continue do")

func isJavaDeclaration(ts jvmlex.Tokens, i int) bool {
	switch before, after := ts.At(i-1), ts.At(i+1); {
	case after == "->":
		return before == "(" || before == "="
	case before == ">": // it may be a comparison
		return after == "="
	default:
		isType := before == "]" || ts.Name(i-1) && !slices.Contains(beforeOperand, before)
		return isType && slices.Contains([]string{"=", ";", ":", ",", ")"}, after)
	}
}

// javaScopeEnd returns the bracket that ends the scope of a declaration: that around it, or
// that of the block after the parentheses around it.
func javaScopeEnd(ts jvmlex.Tokens, at int) int {
	for i := at; i < len(ts); i++ {
		if end := ts[i].Pair; end < at && ts.At(i) == ")" && ts.At(i+1) == "{" {
			return ts[i+1].Pair
		} else if end < at {
			return i
		}
	}
	return len(ts)
}
