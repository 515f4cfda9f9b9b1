package probe

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// maxText bounds the readable form of a term or value.
const maxText = 240

// folders are those of the packages in the name of a type.
var folders = regexp.MustCompile(`[\w.-]+/`)

// printer writes a term for people.
type printer struct {
	strings.Builder
	events []*event
	values bool
}

// describe spells a term. Unless values is set, constants appear as "_".
func (f *follower) describe(t *term, values bool) string {
	p := &printer{events: f.events, values: values}
	p.term(t)
	return clip(p.String())
}

func clip(s string) string {
	if len(s) > maxText {
		return strings.ToValidUTF8(s[:maxText], "") + "…"
	}
	return s
}

func (p *printer) list(open, separator, end string, terms []*term) {
	p.WriteString(open)
	for i, t := range terms {
		if i > 0 {
			p.WriteString(separator)
		}
		if p.term(t); p.Len() > maxText {
			return
		}
	}
	p.WriteString(end)
}

func (p *printer) term(t *term) {
	if p.Len() > maxText {
		return
	}
	switch t.op {
	case opConst:
		p.constant(t)
	case opOutput:
		p.output(t)
	case opState:
		p.WriteString("now")
	case opSource, "variable":
		p.WriteString(shortName(t.name))
	case opAt:
		if p.term(t.kids[0]); t.kids[1].op == opConst && t.kids[1].n == 1 {
			p.WriteString("." + t.kids[1].name)
		} else {
			p.list("[", "", "]", t.kids[1:])
		}
	case opPeek, opDep, opWiden, opBytes, opTyped, "as", "string", "escaped", "holds", "&", "range", "asserted":
		p.term(t.kids[0])
	case "inputs":
		p.list("", ", ", "", t.kids)
	case opRecord:
		p.record(t)
	case opText:
		p.list("", " + ", "", t.kids)
	case opBranch:
		p.term(t.kids[len(t.kids)-1])
	case "is":
		p.list("", "", " is "+folders.ReplaceAllString(t.name, ""), t.kids)
	case "nil", opFunc, opContext:
		p.WriteString(t.op)
	default:
		p.operation(t)
	}
}

func (p *printer) output(t *term) {
	name := p.events[t.n].Name
	p.WriteString(name[strings.LastIndex(name, ".")+1:] + "()")
	if t.name != "0" {
		p.WriteString("." + t.name)
	}
}

var opposites = map[string]string{"==": " != ", "<=": " > "}

func (p *printer) operation(t *term) {
	switch {
	case t.op == "!" && opposites[t.kids[0].op] != "":
		p.list("", opposites[t.kids[0].op], "", t.kids[0].kids)
	case t.op == "!":
		p.list("not ", "", "", t.kids)
	case len(t.kids) == 2 && strings.Trim(t.op, "=<>&|+-*/%^") == "":
		p.list("", " "+t.op+" ", "", t.kids)
	default:
		p.list(shortName(t.op)+"(", ", ", ")", t.kids)
	}
}

func (p *printer) constant(t *term) {
	switch _, known := textOf(t.v); {
	case isNilTerm(t):
		p.WriteString("nil")
	case t.n == 1:
		name, _, _ := strings.Cut(t.name, "@")
		p.WriteString(shortName(name))
	case p.values && (known || t.v.IsValid() && t.v.Type() == timeType):
		p.WriteString(showValue(t.v))
	default:
		p.WriteString("_")
	}
}

func (p *printer) record(t *term) {
	p.WriteString(folders.ReplaceAllString(t.typ, "") + "{")
	for i := 0; i < len(t.kids) && p.Len() <= maxText && p.values; i += 2 {
		if i > 0 {
			p.WriteString(", ")
		}
		if t.kids[i].v.Kind() == reflect.String {
			p.WriteString(clip(t.kids[i].name) + ": ")
		}
		p.term(t.kids[i+1])
	}
	p.WriteString("}")
}

// showValue spells a value for people, without calling its methods.
func showValue(v reflect.Value) string { return clip(show(v, 0)) }

func show(v reflect.Value, depth int) string {
	if v = unbox(v); !v.IsValid() || isNil(v) {
		return "nil"
	}
	if text, ok := textOf(v); ok {
		if v.Kind() == reflect.String || isBytes(v) {
			return strconv.Quote(clip(text))
		}
		return text
	}
	var parts []string
	switch {
	case depth > 2:
		return "…"
	case pointsTo(v, "net/http", "Response"):
		return textAt(v, "Status")
	case v.Kind() == reflect.Pointer && isError(v):
		return show(v.Elem(), depth)
	case v.Type() == timeType && v.CanInterface():
		return v.MethodByName("String").Call(nil)[0].String()
	case v.Kind() == reflect.Struct && !layoutOf(v.Type()).shared:
		for i := 0; i < min(8, v.NumField()); i++ {
			parts = append(parts, v.Type().Field(i).Name+": "+show(v.Field(i), depth+1))
		}
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for i := 0; i < min(8, v.Len()); i++ {
			parts = append(parts, show(v.Index(i), depth+1))
		}
	default:
		return v.Type().String()
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
