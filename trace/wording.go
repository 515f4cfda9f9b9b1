package trace

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A probe spells a condition or a place as an expression, with "_" for each constant and with
// operators of its own. These functions put one into words. A probe may have cut it anywhere,
// so what they cannot read becomes "a value", and never shows as it is.

const (
	given   = "a given value"
	unnamed = "a value"
)

// maxSpelling is more than a probe writes. It bounds the work on a trace from elsewhere.
const maxSpelling = 2000

// relations words a comparison that holds, and one that does not.
var relations = []struct{ operator, holds, fails string }{
	{" == ", "equals", "differs from"}, {" != ", "differs from", "equals"}, {" equals ", "equals", "differs from"},
	{" <= ", "is at most", "is not at most"}, {" >= ", "is at least", "is not at least"},
	{" < ", "is less than", "is not less than"}, {" > ", "is more than", "is not more than"},
}

// predicates words the operators that are conditions, likewise. "%1" and "%2" stand for their operands.
var predicates = map[string][2]string{
	"has":       {"%1 exists", "%1 does not exist"},
	"decodes":   {"%1 can be decoded", "%1 cannot be decoded"},
	"converts":  {"%1 can be converted", "%1 cannot be converted"},
	"indexes":   {"an index is in range", "an index is out of range"},
	"fits":      {"a slice is in range", "a slice is out of range"},
	"shifts":    {"a shift is not negative", "a shift is negative"},
	"hashes":    {"%1 can be a key", "%1 cannot be a key"},
	"compares":  {"%1 can be compared", "%1 cannot be compared"},
	"passes":    {"a condition in the glue holds", "a condition in the glue fails"},
	"contains":  {"%1 contains %2", "%1 does not contain %2"},
	"hasprefix": {"%1 starts with %2", "%1 does not start with %2"},
	"hassuffix": {"%1 ends with %2", "%1 does not end with %2"},
}

// claim words that a condition holds, or that it does not.
func claim(s string, holds bool) string {
	if len(s) > maxSpelling {
		return "a long condition holds"
	}
	s = unwrap(s)
	for _, word := range [][2]string{{" || ", " or "}, {" && ", " and "}} {
		if parts := split(s, word[0]); len(parts) > 1 {
			for i := range parts {
				parts[i] = claim(parts[i], true)
			}
			return pick(holds, "", "it is not so that ") + strings.Join(slices.Compact(parts), word[1])
		}
	}
	if rest, negated := strings.CutPrefix(s, "not "); negated {
		return claim(rest, !holds)
	}
	if words := comparison(s, holds); words != "" {
		return words
	}
	name, operands := operation(s)
	if words, known := predicates[strings.ToLower(name)]; known && len(operands) > 0 {
		first, last := thing(operands[0]), thing(operands[len(operands)-1])
		return strings.NewReplacer("%1", first, "%2", last).Replace(pick(holds, words[0], words[1]))
	}
	return thing(s) + pick(holds, " is true", " is false")
}

// comparison is claim for a comparison or a test of a type. It is empty for anything else.
func comparison(s string, holds bool) string {
	for _, r := range relations {
		sides := split(s, r.operator)
		if len(sides) != 2 {
			continue
		}
		relation := pick(holds, r.holds, r.fails)
		if isNothing(sides[1]) {
			relation = pick(relation == "equals", "is", "is not")
		}
		return thing(sides[0]) + " " + relation + " " + thing(sides[1])
	}
	sides := split(s, " is ")
	switch {
	case len(sides) != 2:
		return ""
	case isNothing(sides[1]):
		return thing(sides[0]) + pick(holds, " is ", " is not ") + sides[1]
	}
	return thing(sides[0]) + pick(holds, " has ", " lacks ") + typeWords(sides[1])
}

var simpleType = regexp.MustCompile(`^\*?(\w+[./])*(\p{Lu}\w*|string|bool|u?int\d*|float\d+|error)$`)

func typeWords(name string) string {
	if m := simpleType.FindStringSubmatch(name); m != nil && !strings.HasSuffix(name, "false") {
		return "the type " + m[2]
	}
	return "the expected type"
}

// question words what a decision was about, which need not be a condition.
func question(s string) string {
	if words := claim(s, true); words != thing(s)+" is true" {
		return "whether " + words
	}
	return thing(s)
}

var (
	literal = regexp.MustCompile(`^("(?s:.*)["…]|'.+'|[-+]?\d[\w.:+/ -]*|nil|null|true|false)$`)
	// word is a name, or what a probe calls an event of its own.
	word     = regexp.MustCompile(`^\p{L}[\p{L}\p{N}_$]*([./ ][\p{L}\p{N}_$]+)*$`)
	members  = regexp.MustCompile(`[)\]]((\.[\p{L}\p{N}_$]+)+)$`)
	record   = regexp.MustCompile(`^([\w.*\[\]/]*)\{(.*)\}$`)
	numbered = regexp.MustCompile(`^\.(\d+)(\..*)?$`)
)

// thing words a value.
func thing(s string) string {
	if len(s) > maxSpelling {
		return unnamed
	}
	s = unwrap(s)
	for _, operator := range []string{" + ", " - ", " * ", " / ", " % "} {
		if parts := split(s, operator); len(parts) > 1 {
			return computed(parts, operator)
		}
	}
	if m := members.FindStringSubmatch(s); m != nil {
		return member(strings.TrimSuffix(s, m[1]), m[1])
	}
	switch base, key := lastBrackets(s); {
	case s == "_":
		return given
	case literal.MatchString(s), word.MatchString(s):
		return s
	case record.MatchString(s):
		return composed(record.FindStringSubmatch(s)[2])
	case strings.HasSuffix(s, "]") && literal.MatchString(key):
		return "element " + key + " of " + thing(base)
	case strings.HasSuffix(s, "]") && base != "" && base != s:
		return "an element of " + thing(base)
	}
	return result(operation(s))
}

// things words the values that say anything.
func things(values []string) (all []string) {
	for _, v := range values {
		if words := thing(v); words != given && words != unnamed && v != "now" {
			all = append(all, words)
		}
	}
	return all
}

func computed(operands []string, operator string) string {
	switch known := things(operands); {
	case len(known) == len(operands) && (len(known) == 2 || slices.ContainsFunc(known, literal.MatchString)):
		return strings.Join(known, operator)
	case len(known) > 0:
		return "a value made from " + known[0]
	}
	return given
}

func composed(content string) string {
	parts := split(content, ", ")
	for i, part := range parts {
		field := split(part, ": ")
		field[len(field)-1] = thing(field[len(field)-1])
		parts[i] = strings.Join(field, ": ")
	}
	return pick(content == "", "a value that the glue built", "{"+strings.Join(parts, ", ")+"}")
}

// outputs words the results that the probes name themselves.
var outputs = map[string]string{
	".err": "the error", ".reply": "the reply", ".response": "the reply", ".exit": "the exit status",
	".reply.StatusCode": "the status", ".response.StatusCode": "the status", ".response.Body": "the body",
	".reply.Body": "the body", ".stdout": "the output", ".stderr": "the error output", ".process": "the process",
	".arguments": "an argument",
}

// member words a path of fields, which starts with a dot.
func member(base, path string) string {
	name, operands := operation(base)
	owner, isEvent := thing(base), name != "" && len(operands) == 0
	if isEvent {
		owner = eventWords(name)
	}
	m := numbered.FindStringSubmatch(path)
	switch {
	case path == ".decided":
		return unnamed
	case isEvent && outputs[path] != "":
		return outputs[path] + " of " + owner
	case isEvent && m != nil:
		if n, _ := strconv.Atoi(m[1]); n > 0 || m[2] == "" {
			owner = "result " + strconv.Itoa(n+1) + " of " + owner
		}
		return pick(m[2] == "", owner, strings.TrimPrefix(m[2], ".")+" of "+owner)
	case owner == unnamed:
		return path[1:]
	}
	return path[1:] + " of " + owner
}

func eventWords(name string) string {
	if slices.Contains(methods, name) {
		return "the " + name + " request"
	}
	return pick(name == "run", "the command", name)
}

// wrappers words the operators that lead to their first operand. Most say nothing to a reader.
var wrappers = map[string]string{
	"convert": "", "again": "", "roomy": "", "from": "", "cast": "", "decimal": "",
	"len": "the length of ", "length": "the length of ", "json": "the JSON in ", "slice": "a part of ",
	"part": "a part of ", "result": "a result of ", "each": "each element of ",
}

// result words what an operation gives.
func result(name string, operands []string) string {
	switch words, wraps := wrappers[name]; {
	case name == "" || name == "argument" || name == "make" || name == "again" && !strings.Contains(operands[0], "("):
		return unnamed
	case name == "read the reply":
		return "the reply"
	case len(operands) == 0:
		return "the result of " + eventWords(name)
	case wraps:
		return words + thing(operands[0])
	}
	if known := things(operands); len(known) > 0 {
		return name + " of " + strings.Join(known, " and ")
	}
	return "the result of " + name
}

// operation takes "name(operands)" apart, and drops the name's qualifier. The name is empty for anything else.
func operation(s string) (name string, operands []string) {
	name, inner := lastBrackets(s)
	switch {
	case !strings.HasSuffix(s, ")") || !word.MatchString(name):
		return "", nil
	case inner != "" || name == "again":
		operands = split(inner, ", ")
	}
	return name[strings.LastIndex(name, ".")+1:], operands
}

// unwrap drops the parentheses around a whole expression.
func unwrap(s string) string {
	for strings.HasPrefix(s, "(") && strings.HasSuffix(s, ")") {
		before, inner := lastBrackets(s)
		if before != "" {
			break
		}
		s = inner
	}
	return s
}

// lastBrackets returns what stands before the brackets that end s, and what within. If none do, all stands before.
func lastBrackets(s string) (before, inner string) {
	last := len(s)
	for i := range outermost(s) {
		last = i
	}
	if last < len(s)-1 && strings.Contains("([", s[last:last+1]) && strings.Contains(")]", s[len(s)-1:]) {
		return s[:last], s[last+1 : len(s)-1]
	}
	return s, ""
}

// split is strings.Split outside of brackets and quotations.
func split(s, separator string) (parts []string) {
	start := 0
	for i := range outermost(s) {
		if i >= start && strings.HasPrefix(s[i:], separator) {
			parts, start = append(parts, s[start:i]), i+len(separator)
		}
	}
	return append(parts, s[start:])
}

// outermost yields the offsets that are in no brackets and no quotation, with those that open one.
func outermost(s string) iter.Seq[int] {
	return func(yield func(int) bool) {
		depth, quoted := 0, false
		for i := 0; i < len(s); i++ {
			if depth == 0 && !quoted && !yield(i) {
				return
			}
			switch c := s[i]; {
			case c == '"':
				quoted = !quoted
			case quoted && c == '\\':
				i++
			case quoted:
			case c == '(' || c == '[' || c == '{':
				depth++
			case c == ')' || c == ']' || c == '}':
				depth = max(0, depth-1)
			}
		}
	}
}

func isNothing(s string) bool { return s == "nil" || s == "null" }

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
