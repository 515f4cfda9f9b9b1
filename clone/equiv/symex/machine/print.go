package machine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// Piece is a printed character, or a number that was printed by a format.
// Numbers stay symbolic, so that printing one does not take a path for each of its values.
type Piece struct {
	// Format is "" for a character. It has no length modifier, as the value has a width.
	Format string
	Value  Value
}

// String is what the piece prints for the concrete input; for a float, nearly.
func (p Piece) String() string {
	if p.Format == "" {
		return string([]byte{byte(p.Value.Bits)})
	}
	switch flags, verb := p.Format[:len(p.Format)-1], p.Format[len(p.Format)-1]; verb {
	case 'd':
		return fmt.Sprintf(p.Format, term.Signed(p.Value.Bits, p.Value.W))
	case 'u':
		return fmt.Sprintf(flags+"d", p.Value.Bits)
	case 'o', 'x', 'X':
		return fmt.Sprintf(p.Format, p.Value.Bits)
	case 'g', 'G':
		if !strings.Contains(flags, ".") {
			p.Format = flags + ".6" + string(verb)
		}
	}
	return fmt.Sprintf(p.Format, term.Float(p.Value.Bits, 64))
}

// plain matches the formats that Go prints just as C does.
var plain = regexp.MustCompile(`^%([-+ 0]*\d*d|[-0]*\d*[uoxX])$`)

var conversion = regexp.MustCompile(`^%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?(hh|h|ll|l|z|j|t|)([%csdiuoxXfFeEgG])`)

// streams maps the globals of glibc and macOS to the stream that they point to.
var streams = map[string]string{"stdout": "<stdout>", "__stdoutp": "<stdout>", "stderr": "<stderr>", "__stderrp": "<stderr>"}

func characters(chars []Value) []Piece {
	pieces := make([]Piece, len(chars))
	for i, c := range chars {
		pieces[i].Value = c
	}
	return pieces
}

func literal(s string) []Piece {
	pieces := make([]Piece, len(s))
	for i := range pieces {
		pieces[i].Value = Number(8, uint64(s[i]))
	}
	return pieces
}

// format does the work of printf, whose arguments are a.
func (m *Machine) format(a []Value) []Piece {
	var text []byte
	for _, c := range m.whole(a[0]) {
		text = append(text, byte(m.Pin(c)))
	}
	next := func() Value {
		if a = a[1:]; len(a) == 0 || a[0].W < 32 || a[0].Unset() {
			panic(Undefined)
		}
		return a[0]
	}
	var out []Piece
	for s := string(text); s != ""; {
		if s[0] != '%' {
			out, s = append(out, literal(s[:1])...), s[1:]
			continue
		}
		parts := conversion.FindStringSubmatch(s)
		if parts == nil {
			m.Stop(Unknown, "a format of printf is not modelled")
		}
		s = s[len(parts[0]):]
		if parts[5] == "%" {
			out = append(out, literal("%")...)
			continue
		}
		// A precision of -1 is none.
		sizes := [2]int{0, -1}
		for i, digits := range parts[2:4] {
			if digits == "*" {
				sizes[i] = int(int32(m.Pin(next())))
			} else if i == 0 || strings.Contains(parts[0], ".") {
				sizes[i], _ = strconv.Atoi(digits)
			}
		}
		if sizes[0] < 0 {
			parts[1], sizes[0] = parts[1]+"-", -sizes[0]
		}
		m.spend(min(sizes[0], maxObject) + min(max(sizes[1], 0), maxObject))
		out = append(out, m.convert(parts[1], sizes[0], sizes[1], parts[4], parts[5], next())...)
	}
	return out
}

func (m *Machine) convert(flags string, width, precision int, length, verb string, v Value) []Piece {
	if verb == "c" || verb == "s" {
		var chars []Value
		switch {
		case length != "":
			m.Stop(Unknown, "wide characters are not modelled")
		case verb == "c":
			chars = []Value{m.Resize(v, 8, false)}
		case precision < 0:
			chars = m.whole(v)
		default:
			chars = m.Text(v, precision)
		}
		padding := literal(strings.Repeat(" ", max(width-len(chars), 0)))
		if strings.Contains(flags, "-") {
			return append(characters(chars), padding...)
		}
		return append(padding, characters(chars)...)
	}
	if strings.Contains("diuoxX", verb) {
		w, narrow := map[string]uint8{"hh": 8, "h": 16, "": 32}[length]
		if !narrow {
			w = 64
		}
		if w > v.W {
			m.Doubt("an argument of printf did not match its format")
		}
		v = m.Resize(m.Resize(v, w, false), 64, verb == "d" || verb == "i")
	}
	piece := Piece{Format: "%" + flags, Value: m.address(v)}
	if width > 0 {
		piece.Format += strconv.Itoa(width)
	}
	if precision >= 0 {
		piece.Format += "." + strconv.Itoa(precision)
	}
	piece.Format += strings.Replace(verb, "i", "d", 1)
	if v.Sym == nil && plain.MatchString(piece.Format) {
		return literal(piece.String())
	}
	return []Piece{piece}
}

// print returns the number of characters, or no value if that depends on the input.
func (m *Machine) print(pieces []Piece) Value {
	m.spend(len(pieces))
	m.Printed = append(m.Printed, pieces...)
	for _, p := range pieces {
		if p.Format != "" {
			return Value{}
		}
	}
	return Number(32, uint64(len(pieces)))
}

func (m *Machine) printTo(stream Value, pieces []Piece) Value {
	if stream.Object == nil || stream.Object.Name != "<stdout>" {
		m.Doubt("output to a stream other than standard output is not compared")
		return Value{}
	}
	return m.print(pieces)
}

// printInto does the work of snprintf.
func (m *Machine) printInto(to Value, room int, a []Value) Value {
	var chars []Value
	for _, p := range m.format(a) {
		if p.Format == "" {
			chars = append(chars, p.Value)
			continue
		}
		if m.Pin(p.Value); !plain.MatchString(p.Format) {
			m.Doubt("the format %s is modelled only roughly", p.Format)
		}
		for _, c := range literal(p.String()) {
			chars = append(chars, c.Value)
		}
	}
	if room > 0 {
		m.put(to, chars[:min(len(chars), room-1)])
	}
	return Number(32, uint64(len(chars)))
}

func (m *Machine) printChar(stream, c Value) Value {
	c = m.Resize(c, 8, false)
	m.printTo(stream, []Piece{{Value: c}})
	return m.Resize(c, 32, false)
}

var standardOutput = Value{W: 64, Object: &Object{Name: "<stdout>"}}

var printers = map[string]model{
	"printf":   {"l", func(m *Machine, a []Value) Value { return m.print(m.format(a)) }},
	"fprintf":  {"ll", func(m *Machine, a []Value) Value { return m.printTo(a[0], m.format(a[1:])) }},
	"sprintf":  {"ll", func(m *Machine, a []Value) Value { return m.printInto(a[0], maxObject, a[1:]) }},
	"snprintf": {"lll", func(m *Machine, a []Value) Value { return m.printInto(a[0], m.size(a[1]), a[2:]) }},
	"putchar":  {"i", func(m *Machine, a []Value) Value { return m.printChar(standardOutput, a[0]) }},
	"fputc":    {"il", func(m *Machine, a []Value) Value { return m.printChar(a[1], a[0]) }},
	"fputs":    {"ll", func(m *Machine, a []Value) Value { m.printTo(a[1], characters(m.whole(a[0]))); return Value{} }},
	"puts": {"l", func(m *Machine, a []Value) Value {
		m.print(append(characters(m.whole(a[0])), literal("\n")...))
		return Value{}
	}},
}
