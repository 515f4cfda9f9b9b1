package ir

import (
	"encoding/hex"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// unreadable is the panic by which reading one line is given up.
type unreadable struct{}

// attempt reports whether read came to its end.
func attempt(read func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil && r != (unreadable{}) {
			panic(r)
		}
	}()
	read()
	return true
}

func need(ok bool) {
	if !ok {
		panic(unreadable{})
	}
}

// line reads types and operands from the tokens of one definition or instruction.
type line struct {
	tokens    []string
	types     map[string]*Type
	registers numbering
	blocks    numbering
}

// numbering gives each name the next free number.
type numbering map[string]int

func (n numbering) of(name string) int {
	if _, ok := n[name]; !ok {
		n[name] = len(n)
	}
	return n[name]
}

func split(s string) []string {
	const marks = "()[]{}<>,=*"
	var tokens []string
	for i := 0; i < len(s) && s[i] != ';'; {
		start := i
		switch {
		case s[i] <= ' ':
			i++
			continue
		case strings.IndexByte(marks, s[i]) >= 0:
			i++
		default:
			for quoted := false; i < len(s) && (quoted || s[i] > ' ' && strings.IndexByte(marks, s[i]) < 0); i++ {
				quoted = quoted != (s[i] == '"')
			}
		}
		tokens = append(tokens, s[start:i])
	}
	return tokens
}

func (l *line) peek() string {
	if len(l.tokens) == 0 {
		return ""
	}
	return l.tokens[0]
}

func (l *line) next() string {
	need(len(l.tokens) > 0)
	t := l.tokens[0]
	l.tokens = l.tokens[1:]
	return t
}

func (l *line) accept(token string) bool {
	if l.peek() != token {
		return false
	}
	l.next()
	return true
}

func (l *line) expect(token string) { need(l.accept(token)) }

// list reads items with commas between them, and the token that ends them.
func (l *line) list(end string, item func()) {
	for !l.accept(end) {
		item()
		l.accept(",")
	}
}

func (l *line) skipParentheses() {
	if l.accept("(") {
		for !l.accept(")") {
			if l.peek() == "(" {
				l.skipParentheses()
			} else {
				l.next()
			}
		}
	}
}

func scalar(kind Kind, bits uint8, size int) *Type {
	return &Type{Kind: kind, Bits: bits, size: size, align: size}
}

// basic is shared by all modules. Its layouts are complete, so nothing writes to them.
var basic = map[string]*Type{
	"void": {Kind: Void, align: 1}, "opaque": {align: 1}, "ptr": scalar(Pointer, 64, 8),
	"float": scalar(Float, 32, 4), "double": scalar(Float, 64, 8),
	"i1": scalar(Int, 1, 1), "i8": scalar(Int, 8, 1), "i16": scalar(Int, 16, 2), "i24": scalar(Int, 24, 4),
	"i32": scalar(Int, 32, 4), "i40": scalar(Int, 40, 8), "i48": scalar(Int, 48, 8), "i56": scalar(Int, 56, 8),
	"i64": scalar(Int, 64, 8), "i128": scalar(Other, 0, 16), "x86_fp80": scalar(Other, 0, 16), "fp128": scalar(Other, 0, 16),
}

// skipAttributes passes the words before a type or value, and returns the type of a byval among them.
func (l *line) skipAttributes() (byValue *Type) {
	for {
		word := l.peek()
		switch word {
		case "", "true", "false", "null", "undef", "poison", "zeroinitializer", "getelementptr",
			"bitcast", "ptrtoint", "inttoptr", "asm":
			return byValue
		}
		if word[0] < 'a' || word[0] > 'z' || basic[word] != nil || strings.HasPrefix(word, `c"`) ||
			word[0] == 'i' && strings.Trim(word[1:], "0123456789") == "" {
			return byValue
		}
		switch l.next(); word {
		case "align":
			l.next()
		case "byval":
			l.expect("(")
			byValue = l.typ()
			l.expect(")")
		default:
			l.skipParentheses()
		}
	}
}

// typ reads a type. That of a function is read as that of its result.
func (l *line) typ() *Type {
	l.skipAttributes()
	var t *Type
	switch token := l.next(); {
	case token == "{", token == "<" && l.accept("{"):
		t = &Type{Kind: Struct, packed: token == "<"}
		l.list("}", func() { t.Fields = append(t.Fields, l.typ()) })
		need(!t.packed || l.accept(">"))
	case token == "[", token == "<":
		n, err := strconv.Atoi(l.next())
		need(err == nil && l.accept("x"))
		t = &Type{Kind: Array, Len: n, Elem: l.typ()}
		if l.next() == ">" {
			// Two floats of a struct travel as a vector, which is only ever loaded, passed and stored.
			need(n == 2 && t.Elem == basic["float"])
			t = scalar(Other, 64, 8)
		}
	case token[0] == '%':
		t = l.types[token]
	default:
		t = basic[token]
	}
	need(t != nil)
	for {
		l.skipParentheses()
		if !l.accept("*") {
			return t
		}
		t = basic["ptr"]
	}
}

func (l *line) operand() Operand { return l.value(l.typ()) }

func (l *line) value(t *Type) Operand {
	o := Operand{Form: Number, Type: t, ByValue: l.skipAttributes()}
	switch token := l.next(); {
	case token[0] == '%':
		need(l.registers != nil)
		o.Form, o.Register = Register, l.registers.of(token)
	case token[0] == '@':
		o.Form, o.Name = Address, Unquote(token[1:])
	case token == "null", token == "false", token == "zeroinitializer":
	case token == "true":
		o.Bits = 1
	case token == "undef", token == "poison":
		o.Form = Undefined
	case strings.HasPrefix(token, `c"`):
		o.Form, o.Name = Bytes, Unquote(token[1:])
	case token == "[", token == "{", token == "<" && l.accept("{"):
		o.Form = Aggregate
		end := "}"
		if token == "[" {
			end = "]"
		}
		l.list(end, func() { o.Elems = append(o.Elems, l.operand()) })
		need((token != "<" || l.accept(">")) && len(o.Elems) == t.Len+len(t.Fields))
	case token == "bitcast", token == "ptrtoint", token == "inttoptr":
		l.expect("(")
		from := l.operand()
		need(l.accept("to") && l.typ().Bits == from.Type.Bits && l.accept(")"))
		o.Form, o.Name, o.Bits = from.Form, from.Name, from.Bits
	case token == "getelementptr":
		for !l.accept("(") {
			l.next()
		}
		var in Instr
		l.offset(&in)
		need(len(in.Args) == 1 && l.accept(")"))
		o.Form, o.Name, o.Bits = in.Args[0].Form, in.Args[0].Name, in.Args[0].Bits+uint64(in.Bytes)
	default:
		o.Bits = number(token, t)
	}
	return o
}

func number(token string, t *Type) uint64 {
	if t.Kind == Int {
		n, err := strconv.ParseInt(token, 10, 64)
		need(err == nil)
		return uint64(n) & term.Mask(t.Bits)
	}
	need(t.Kind == Float)
	if digits, ok := strings.CutPrefix(token, "0x"); ok {
		n, err := strconv.ParseUint(digits, 16, 64)
		need(err == nil)
		return term.FloatBits(math.Float64frombits(n), t.Bits)
	}
	f, err := strconv.ParseFloat(token, 64)
	need(err == nil)
	return term.FloatBits(f, t.Bits)
}

// offset reads the operands of a getelementptr.
func (l *line) offset(in *Instr) {
	t := &Type{Kind: Array, Elem: l.typ()}
	l.expect(",")
	in.Op, in.Args = Offset, []Operand{l.operand()}
	for l.more() {
		index := l.operand()
		if index.Form == Number {
			var bytes int
			t, bytes = member(t, int(term.Signed(index.Bits, index.Type.Bits)))
			in.Bytes += bytes
			continue
		}
		need(t.Kind == Array)
		t = t.Elem
		in.Args, in.Strides = append(in.Args, index), append(in.Strides, t.Size())
	}
}

func member(t *Type, i int) (*Type, int) {
	need(t.Kind == Array || i >= 0 && i < len(t.Fields))
	return t.Member(i)
}

// more accepts a comma that another operand follows, and no alignment or metadata.
func (l *line) more() bool {
	return len(l.tokens) > 1 && l.tokens[1] != "align" && l.tokens[1][0] != '!' && l.accept(",")
}

// Unquote returns the bytes that a name or a string of the IR spells.
func Unquote(s string) string {
	return escape.ReplaceAllStringFunc(strings.Trim(s, `"`), func(found string) string {
		if b, err := hex.DecodeString(found[1:]); err == nil {
			return string(b)
		}
		return `\`
	})
}

var escape = regexp.MustCompile(`\\(\\|[[:xdigit:]]{2})`)
