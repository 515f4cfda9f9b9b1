package inject

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
)

// A phrase is a step's text: words, with an argument between each two stretches of them.
type phrase struct {
	words []string
	args  []argument
	// expression says that its pattern is a Cucumber expression.
	expression bool
}

// An argument is spelt as in the text. Its kind is its type in a Cucumber expression.
type argument struct{ text, kind string }

// parsePhrase refuses arguments that are missing or lie within each other.
func parsePhrase(text string, call glue.Call) (phrase, bool) {
	p, done := phrase{expression: call.Definition.Expression}, 0
	for _, a := range call.Args {
		if a.Start < done {
			return p, false
		}
		p.words, p.args, done = append(p.words, text[done:a.Start]), append(p.args, argument{text[a.Start:a.End], a.Type}), a.End
	}
	p.words = append(p.words, text[done:])
	return p, true
}

func (p phrase) spell(words func(string) string, arg func(i int) string) string {
	var b strings.Builder
	for i, w := range p.words {
		if b.WriteString(words(w)); i < len(p.args) {
			b.WriteString(arg(i))
		}
	}
	return b.String()
}

func (p phrase) text() string {
	return p.spell(func(w string) string { return w }, func(i int) string { return p.args[i].text })
}

var (
	escapeExpression = strings.NewReplacer(`\`, `\\`, "(", `\(`, "{", `\{`, "/", `\/`)
	groups           = []string{`(-?\d+(?:\.\d+)?)`, `(\w+)`, `("[^"]*")`, `([^"]*)`}
	wholeGroups      = func() (all []*regexp.Regexp) {
		for _, group := range groups {
			all = append(all, regexp.MustCompile("^"+group+"$"))
		}
		return all
	}()
)

// group returns a regular expression for an argument that matches all that its pattern does.
func (p phrase) group(i int) string {
	if a := p.args[i]; p.expression {
		return cmp.Or(map[string]string{"string": `("[^"]*"|'[^']*')`, "word": `(\S+)`, "int": `(-?\d+)`}[a.kind], `(.*)`)
	} else if j := slices.IndexFunc(wholeGroups, func(r *regexp.Regexp) bool { return r.MatchString(a.text) }); j >= 0 {
		return groups[j]
	}
	return `(.*)`
}

func (p phrase) matcher() *regexp.Regexp {
	return regexp.MustCompile("^" + p.spell(regexp.QuoteMeta, p.group) + "$")
}

func (p phrase) pattern() string {
	if p.expression {
		return p.spell(escapeExpression.Replace, func(i int) string { return "{" + p.args[i].kind + "}" })
	}
	return p.matcher().String()
}

// isUnambiguous reports whether the pattern gives back the arguments.
func (p phrase) isUnambiguous() bool {
	found := p.matcher().FindStringSubmatch(p.text())
	return found != nil && slices.EqualFunc(found[1:], p.args, func(s string, a argument) bool { return s == a.text })
}

func (p phrase) framed(before, after string) phrase {
	p.words = slices.Clone(p.words)
	p.words[0] = before + p.words[0]
	p.words[len(p.words)-1] += after
	return p
}

// joined returns both phrases as one, unless their arguments need patterns of two kinds.
func (p phrase) joined(next phrase) (phrase, bool) {
	ok := p.expression == next.expression || len(p.args) == 0 || len(next.args) == 0
	if len(p.args) == 0 {
		p.expression = next.expression
	}
	p = p.framed("", ", and "+next.words[0])
	p.words, p.args = append(p.words, next.words[1:]...), slices.Concat(p.args, next.args)
	return p, ok
}

// without returns a phrase that names an argument, and this one referring to it.
func (p phrase) without(i int) (naming, rest phrase) {
	before, after, quote := p.words[i], p.words[i+1], ""
	if strings.HasSuffix(before, `"`) && strings.HasPrefix(after, `"`) {
		before, after, quote = before[:len(before)-1], after[1:], `"`
	}
	naming = phrase{[]string{"the value " + quote, quote + " is at hand"}, p.args[i : i+1], p.expression}
	p.words = slices.Concat(p.words[:i], []string{before + "that value" + after}, p.words[i+2:])
	p.args = slices.Concat(p.args[:i], p.args[i+1:])
	return naming, p
}

var (
	openings = map[gherkin.Phase][]string{
		gherkin.Given: {"it is so that ", "from the start, ", "we assume that "},
		gherkin.When:  {"next, ", "at this point ", "it happens that "},
		gherkin.Then:  {"it turns out that ", "we find that ", "in the end "},
	}
	synonyms = map[string]string{
		"←": "becomes", "=": "equals", "!=": "differs from", "+": "plus", "-": "minus", "*": "times", "/": "over",
		"<": "is below", ">": "is above", "a": "one", "an": "one", "the": "this", "is": "happens to be",
		"are": "happen to be", "has": "possesses", "have": "possess", "with": "having", "should": "must", "I": "we",
		"not": "never", "following": "listed", "exists": "is present", "user": "caller", "requests": "asks",
		"gets": "receives", "get": "receive", "response": "reply", "reply": "answer", "error": "failure",
		"exception": "failure", "message": "text", "status": "state", "code": "identifier", "create": "make",
		"created": "made", "update": "change", "updated": "changed", "delete": "erase", "remove": "take away",
		"add": "put in", "added": "put in", "contains": "holds", "holds": "has", "cleared": "emptied",
		"store": "repository", "sent": "passed", "wrapped": "enclosed", "book": "volume", "books": "volumes",
		"member": "reader", "borrows": "takes out", "returned": "given back", "late": "overdue", "list": "listing",
		"costs": "comes to", "id": "key", "name": "title", "value": "figure", "check": "see", "enable": "switch on",
		"disable": "switch off", "count": "size", "color": "colour", "point": "location", "file": "document",
	}
)

// reworded swaps words for others, and opens as a step of the phase might.
func (p phrase) reworded(r *rand.Rand, phase gherkin.Phase) phrase {
	p.words = slices.Clone(p.words)
	for i, stretch := range p.words {
		parts := strings.Split(stretch, " ")
		for j, part := range parts {
			// A word that touches an argument is a part of a name.
			alone := (j > 0 || i == 0) && (j < len(parts)-1 || i == len(p.args))
			if other := synonyms[part]; other != "" && alone && r.IntN(4) > 0 {
				parts[j] = other
			}
		}
		p.words[i] = strings.Join(parts, " ")
	}
	if choices := openings[phase]; choices != nil {
		return p.framed(choices[r.IntN(len(choices))], "")
	}
	return p
}
