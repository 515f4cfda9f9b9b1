package probe

import (
	"bytes"
	"io"
	"reflect"
	"slices"
	"sort"
	"strings"
)

// A request or a command counts by the text that leaves the process, whatever
// calls built it. The symbolic values that went into it are found in that text
// and put back as terms, so that a port or an id does not make it another one.

// atoms lists the symbolic values that t was put together from.
func atoms(t *term, seen map[*term]bool, found []*term) []*term {
	if !t.is(symbolic) || seen[t] {
		return found
	}
	seen[t] = true
	switch {
	case t.op == opAt && assembles(t.kids[0].op):
		return atoms(t.kids[0], seen, found)
	case isAtom(t):
		return append(found, t)
	}
	for _, k := range t.kids {
		found = atoms(k, seen, found)
	}
	return found
}

func isAtom(t *term) bool {
	switch t.op {
	case opSource, opAt, opPeek, opDep:
		return true
	}
	_, known := textOf(t.v)
	return !assembles(t.op) && (known || len(t.kids) == 0)
}

var assemblers = set(`text record with after through new & wire fmt.Sprintf fmt.Sprint fmt.Sprintln strings.Join
	strings.ReplaceAll strings.Replace encoding/json.Marshal encoding/json.MarshalIndent net/url.Values.Encode
	net/url.URL.String net/url.PathEscape net/url.QueryEscape net/url.JoinPath path/filepath.Join path.Join
	net/http.NewRequest net/http.NewRequestWithContext net/http/httptest.NewRequest os/exec.Command os/exec.CommandContext`)

func assembles(op string) bool { return assemblers[op] }

// onWire builds the term of texts that were put together from the given terms.
func onWire(kind string, texts []string, from ...*term) *term {
	found := atoms(apply(opRecord, from...), map[*term]bool{}, nil)
	sort.SliceStable(found, func(i, j int) bool {
		a, _ := textOf(found[i].v)
		b, _ := textOf(found[j].v)
		return len(a) > len(b)
	})
	parts := make([][]*term, len(texts))
	for i, text := range texts {
		parts[i] = []*term{word(text)}
	}
	var placed, missing []*term
	for _, phrase := range phrases(apply(opRecord, from...), found) {
		if text, _ := knownText(phrase); substitute(parts, text, phrase) {
			placed = append(placed, phrase.kids...)
		}
	}
	for _, atom := range found {
		switch text, _ := textOf(atom.v); {
		case containsTerm(placed, atom), containsTerm(missing, atom):
		case text != "" && substitute(parts, text, atom):
			placed = append(placed, atom)
		default:
			missing = append(missing, atom)
		}
	}
	var kids []*term
	for _, p := range parts {
		kids = append(kids, spell(p...))
	}
	return apply(kind, append(kids, missing...)...)
}

// distinctive is the length from which a text is not found by chance.
const distinctive = 8

// phrases lists the texts in t that glue joined from constants and atoms, one of
// them short, with the longest first. Such an atom is safely found only as part
// of its phrase, as a counter is in a folder's name.
func phrases(t *term, atoms []*term) (found []*term) {
	isShort := func(k *term) bool {
		text, _ := textOf(k.v)
		return k.op != opConst && len(text) < distinctive
	}
	isForeign := func(k *term) bool { return k.op != opConst && !containsTerm(atoms, k) }
	seen := map[*term]bool{}
	for queue := []*term{t}; len(queue) > 0; queue = queue[1:] {
		if t = queue[0]; seen[t] || !t.is(symbolic) || !assembles(t.op) {
			continue
		}
		seen[t], queue = true, append(queue, t.kids...)
		text, known := knownText(t)
		if t.op == opText && known && len(text) >= distinctive && slices.ContainsFunc(t.kids, isShort) && !slices.ContainsFunc(t.kids, isForeign) {
			found = append(found, t)
		}
	}
	slices.SortStableFunc(found, func(a, b *term) int {
		x, _ := knownText(a)
		y, _ := knownText(b)
		return len(y) - len(x)
	})
	return found
}

// substitute puts atom where its text stands as a whole word. A short text may
// be there by chance too, so only its first place counts.
func substitute(parts [][]*term, text string, atom *term) (found bool) {
	for i := range parts {
		for j := 0; j < len(parts[i]); j++ {
			p := parts[i][j]
			if p.op != opConst {
				continue
			}
			if at := indexWord(p.name, text); at >= 0 {
				parts[i] = slices.Replace(parts[i], j, j+1, word(p.name[:at]), atom, word(p.name[at+len(text):]))
				if found = true; len(text) < distinctive {
					return true
				}
			}
		}
	}
	return found
}

func indexWord(s, text string) int {
	for from := 0; ; {
		i := strings.Index(s[from:], text)
		if i < 0 {
			return -1
		}
		i += from
		end := i + len(text)
		if len(text) >= distinctive || (i == 0 || !isWordByte(s[i-1])) && (end == len(s) || !isWordByte(s[end])) {
			return i
		}
		from = i + 1
	}
}

func isWordByte(c byte) bool {
	return c == '.' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// unread returns what a reader has left, without reading it. It knows only
// readers of memory.
func unread(v reflect.Value) (string, bool) {
	if v = unbox(v); !v.IsValid() || isNil(v) || isType(v.Type(), "net/http", "noBody") {
		return "", true
	}
	if v.Kind() == reflect.Struct && v.Type().PkgPath() == "io" {
		return unread(detach(v).FieldByName("Reader"))
	}
	if !v.CanInterface() {
		return "", false
	}
	var content []byte
	switch r := v.Interface().(type) {
	case *bytes.Buffer:
		content = r.Bytes()
	case *strings.Builder:
		return r.String(), true
	case *bytes.Reader:
		c := *r
		content, _ = io.ReadAll(&c)
	case *strings.Reader:
		c := *r
		content, _ = io.ReadAll(&c)
	default:
		return "", false
	}
	return string(content), true
}

// prepareWayOut records a request that is about to be sent, or a command that
// is about to run.
func (u *unit) prepareWayOut(c *call) bool {
	switch c.class {
	case Request:
		u.prepareRequest(c)
	case Process:
		u.prepareCommand(c)
	}
	return c.event != nil
}

// knownText returns the value of a string term in this run.
func knownText(t *term) (string, bool) {
	if text, ok := textOf(t.v); ok || t.op != opText {
		return text, ok
	}
	var b strings.Builder
	for _, k := range t.kids {
		text, ok := knownText(k)
		if !ok {
			return "", false
		}
		b.WriteString(text)
	}
	return b.String(), true
}

func (u *unit) concludeWayOut(c *call, values []reflect.Value) []*term {
	e := c.event
	if c.class == Request {
		if len(values) > 0 {
			u.observe(e, "status", fieldAt(values[0], "StatusCode"))
		}
		if len(values) == 2 && values[1].IsNil() {
			u.keepCookies(c, values[0])
			return []*term{e.output("reply"), nilTerm} // no glue can go on without a reply
		}
		return []*term{e.output("reply"), e.output("err")}
	}
	return u.concludeCommand(c, values)
}

func isReply(t *term) bool { return t.op == opOutput && t.name == "reply" }

// observeBody keeps the digest of a reply's body, or of a program's output,
// when glue reads it.
func (u *unit) observeBody(t *term, values []reflect.Value) {
	switch {
	case len(values) == 0:
	case t.op == opAt && isReply(t.kids[0]):
		u.observe(u.events[t.kids[0].n], "body", values[0])
	case t.op == opOutput && (u.events[t.n].Kind == "process" || u.events[t.n].Kind == "file"):
		u.observe(u.events[t.n], t.name, values[0])
	}
}
