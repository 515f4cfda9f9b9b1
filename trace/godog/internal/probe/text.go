package probe

import (
	"reflect"
	"strings"
)

// spell joins texts, in one form however glue put them together.
func spell(parts ...*term) *term {
	var kids []*term
	for _, part := range parts {
		pieces := []*term{part}
		if part.op == opText {
			pieces = part.kids
		}
		for _, p := range pieces {
			switch last := len(kids) - 1; {
			case p.op != opConst:
				kids = append(kids, p)
			case p.name == "":
			case last >= 0 && kids[last].op == opConst:
				kids[last] = word(kids[last].name + p.name)
			default:
				kids = append(kids, word(p.name))
			}
		}
	}
	switch len(kids) {
	case 0:
		return word("")
	case 1:
		return kids[0]
	}
	return apply(opText, kids...).with(reflect.ValueOf("")).plus(static)
}

func isString(t *term) bool { return isScalar(t) && typeNameOf(t) == "string" }

// bytesOf is the term of []byte(text).
func bytesOf(text *term) *term {
	if text.op == opConst {
		return &term{op: opConst, name: text.name, typ: "[]uint8", v: reflect.ValueOf([]byte(text.name))}
	}
	return apply(opBytes, text).plus(static)
}

// textOf is the term of a string, or of the string that bytes make now.
func (f *follower) textOf(t *term) *term {
	switch t = f.reading(t); {
	case t.op == opConst:
		return word(t.name)
	case t.op == "nil":
		return word("")
	case t.op == opBytes:
		return t.kids[0]
	case t.v.Kind() == reflect.String:
		return t
	}
	return apply("string", t).with(reflect.ValueOf("")).plus(static)
}

// plainText is the text that %v makes of a string or an integer, or nil for another operand.
func plainText(t *term) *term {
	switch {
	case isString(t):
		return t
	case !isScalar(t) || !t.v.CanInt() || typeNameOf(t) != t.v.Kind().String():
		return nil
	case t.op == opConst:
		return word(t.name)
	}
	return apply("decimal", narrow(t)).with(reflect.ValueOf("")).plus(static)
}

// format is the text of a Sprintf whose verbs are all plain, or nil.
func format(pattern *term, args []*term) *term {
	var parts []*term
	for rest := pattern.name; pattern.op == opConst; args = args[1:] {
		before, after, found := strings.Cut(rest, "%")
		if parts = append(parts, word(before)); !found && len(args) == 0 {
			return spell(parts...)
		}
		if len(args) == 0 || after == "" || plainText(args[0]) == nil || !isPlainVerb(after[0], args[0]) {
			break
		}
		parts, rest = append(parts, plainText(args[0])), after[1:]
	}
	return nil
}

// isPlainVerb reports whether a verb gives plainText. If production changes the operand's type, %v goes along with it.
func isPlainVerb(verb byte, t *term) bool {
	return verb == 'v' && !t.is(symbolic) || verb == 's' && isString(t) || verb == 'd' && !isString(t)
}

func (u *unit) sprintf(c *call) identity {
	if t := format(c.args[0], c.args[1:]); t != nil && !c.node.Spread {
		return results(t)
	}
	return u.pure(c)
}

// itoa follows strconv.Itoa, and fmt.Sprint of one operand.
func (u *unit) itoa(c *call) identity {
	isOne := len(c.args) == 1 && !c.node.Spread
	if isOne && plainText(c.args[0]) != nil && (c.pkg != "fmt" || isPlainVerb('v', c.args[0])) {
		return results(plainText(c.args[0]))
	}
	return u.pure(c)
}

// The term of a buffer or a reader in memory is that of the text that it holds.
var textFields = map[string][2]string{
	"bytes.Buffer": {"buf", "off"}, "strings.Builder": {"buf"},
	"bytes.Reader": {"s", "i"}, "strings.Reader": {"s", "i"},
}

func holdsText(t reflect.Type) bool {
	return (t.PkgPath() == "bytes" || t.PkgPath() == "strings") && textFields[t.String()][0] != ""
}

// textIn returns what is left to read of a value that holdsText.
func textIn(v reflect.Value) string {
	fields := textFields[v.Type().String()]
	text, _ := textOf(v.FieldByName(fields[0]))
	if offset := v.FieldByName(fields[1]); offset.IsValid() {
		return text[min(len(text), int(offset.Int())):]
	}
	return text
}

// heldText returns the text in a buffer or reader that glue has not lent, or nil.
func (f *follower) heldText(p *term) *term {
	if p = f.roleIfLent(p); !p.owned() || p.v.Kind() != reflect.Pointer || !holdsText(p.v.Type().Elem()) {
		return nil
	}
	if l := f.deref(p); f.cells[l.cell].role == nil {
		return spell(f.load(l)).with(reflect.ValueOf(textIn(l.v))).plus(static)
	}
	return nil
}

func (f *follower) isTextOrNil(p *term) bool { return isNilTerm(p) || f.heldText(p) != nil }

func (u *unit) newBuffer(c *call) identity {
	if c.args[0].is(symbolic) && c.args[0].op != opBytes && c.args[0].v.Kind() != reflect.String {
		return nil // others may change the bytes before they are read
	}
	buffer := u.allocate(pointer, "text", u.textOf(c.args[0]))
	return ifUsed(func(values []reflect.Value) []*term {
		u.sharesMemory(learn(buffer, values[0]), c.args[0])
		return []*term{buffer}
	})
}

// sharesMemory notes that whoever gets a buffer gets the bytes behind it, and the other way round.
func (f *follower) sharesMemory(buffer, bytes *term) {
	if canBeLent(bytes.v) {
		f.sameMemory[keyOf(buffer.v)], f.sameMemory[keyOf(bytes.v)] = bytes, buffer
	}
}

// bufferText follows String and Bytes.
func (u *unit) bufferText(c *call) identity {
	switch text := u.heldText(c.args[0]); {
	case text == nil:
		return u.pure(c)
	case c.method == "Bytes":
		return ifUsed(func(values []reflect.Value) []*term {
			u.sharesMemory(c.args[0], constant(values[0]))
			return []*term{bytesOf(text)}
		})
	default:
		return results(text)
	}
}

func (u *unit) addText(c *call) identity { return u.appendText(c.args[0], u.textOf(c.args[1])) }

func (u *unit) fprintf(c *call) identity {
	if added := format(c.args[1], c.args[2:]); added != nil && !c.node.Spread {
		return u.appendText(c.args[0], added)
	}
	return nil
}

func (u *unit) appendText(buffer, added *term) identity {
	before := u.heldText(buffer)
	if before == nil {
		return nil
	}
	return func([]reflect.Value) []*term {
		u.store(u.deref(buffer), spell(before, added))
		return []*term{u.length(added), nilTerm}
	}
}
