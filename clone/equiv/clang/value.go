package clang

import (
	"bytes"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/clone/equiv/symex"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

type value = symex.Value

// call is an input in the types of one function.
type call = symex.Input

func cloneValue(v value) value {
	v.Elems = slices.Clone(v.Elems)
	for i, e := range v.Elems {
		if e.Elems != nil {
			v.Elems[i] = cloneValue(e)
		}
	}
	return v
}

func (t *ctype) mask() uint64 { return math.MaxUint64 >> (64 - t.bits) }

// float returns a scalar's value, or the nearest.
func (t *ctype) float(bits uint64) float64 {
	switch {
	case t.kind == floating:
		return term.Float(bits, uint8(t.bits))
	case t.signed:
		return float64(term.Signed(bits, uint8(t.bits)))
	}
	return float64(bits)
}

// nearest returns the scalar that is nearest to x. A negative number wraps in an unsigned type.
func (t *ctype) nearest(x float64) uint64 {
	switch {
	case t.kind == floating:
		return term.FloatBits(x, uint8(t.bits))
	case math.IsNaN(x):
		return 0
	}
	top, bottom := t.mask(), t.mask()>>1+1
	if t.signed {
		top >>= 1
	}
	switch x = math.Round(x); {
	case x >= float64(top):
		return top
	case x <= -float64(bottom):
		return bottom
	case x < 0:
		return uint64(int64(x)) & t.mask()
	}
	return uint64(x)
}

// numeral writes a scalar so that equal numbers of any types read alike. All NaNs are one, and so are 0 and -0.
func (t *ctype) numeral(bits uint64) string {
	switch x := t.float(bits); {
	case t.kind == integer && t.signed:
		return strconv.FormatInt(term.Signed(bits, uint8(t.bits)), 10)
	case t.kind == integer:
		return strconv.FormatUint(bits, 10)
	case x == 0:
		return "0"
	case x == math.Trunc(x) && math.Abs(x) <= 1<<64:
		return strconv.FormatFloat(x, 'f', 0, 64)
	default:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
}

// toJSON writes numbers as numbers, but for "NaN", "+Inf" and "-Inf"; characters in a row as a string,
// with a code point for each byte; and other arrays, and structs, as lists.
func (t *ctype) toJSON(v value) json.RawMessage {
	switch {
	case t.scalar():
		x := t.float(v.Bits)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return strconv.AppendQuote(nil, t.numeral(v.Bits))
		} else if x == 0 && math.Signbit(x) {
			return []byte("-0.0")
		}
		return []byte(t.numeral(v.Bits))
	case v.Null:
		return []byte("null")
	case t.kind != structure && t.elem.character:
		var s strings.Builder
		for _, e := range v.Elems {
			s.WriteRune(rune(byte(e.Bits)))
		}
		text := s.String()
		if t.kind == array {
			text = strings.TrimRight(text, "\x00")
		}
		out, _ := json.Marshal(text)
		return out
	}
	out := []byte{'['}
	for i := range max(len(v.Elems), t.length, len(t.fields)) {
		if i > 0 {
			out = append(out, ',')
		}
		var e value
		if i < len(v.Elems) {
			e = v.Elems[i]
		}
		out = append(out, t.part(i).toJSON(e)...)
	}
	return append(out, ']')
}

// fromJSON reports whether raw is exactly a value of t.
func (t *ctype) fromJSON(raw json.RawMessage) (v value, ok bool) {
	text := strings.TrimSpace(string(raw))
	switch {
	case t.scalar():
		v.Bits, ok = t.parse(strings.Trim(text, `"`))
		return v, ok
	case text == "null":
		return value{Null: true}, t.kind == pointer
	case t.kind != structure && t.elem.character:
		if json.Unmarshal(raw, &text) != nil {
			return v, false
		}
		for _, c := range text {
			if v.Elems = append(v.Elems, value{Bits: uint64(c)}); c > math.MaxUint8 {
				return v, false
			}
		}
		if t.kind == array && len(v.Elems) < t.length {
			v.Elems = append(v.Elems, make([]value, t.length-len(v.Elems))...)
		}
	default:
		parts, ok := elementsOf(raw)
		if !ok || t.kind == structure && len(parts) != len(t.fields) {
			return v, false
		}
		v.Elems = make([]value, len(parts))
		for i, part := range parts {
			if v.Elems[i], ok = t.part(i).fromJSON(part); !ok {
				return v, false
			}
		}
	}
	return v, t.kind != array || len(v.Elems) == t.length
}

// elementsOf splits a list. That of plain numbers, the most common by far, needs no decoder.
func elementsOf(raw json.RawMessage) (parts []json.RawMessage, ok bool) {
	if len(raw) < 3 || raw[0] != '[' || bytes.ContainsAny(raw[1:], "[{\" \n") {
		err := json.Unmarshal(raw, &parts)
		return parts, err == nil
	}
	for part := range bytes.SplitSeq(raw[1:len(raw)-1], []byte(",")) {
		parts = append(parts, part)
	}
	return parts, true
}

func (t *ctype) parse(text string) (bits uint64, ok bool) {
	if t.kind == integer {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			bits = uint64(n) & t.mask()
		} else if bits, err = strconv.ParseUint(text, 10, 64); err != nil {
			return 0, false
		}
		return bits, t.numeral(bits&t.mask()) == text
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, false
	}
	if math.Abs(x) >= 1<<53 && !strings.ContainsAny(text, ".eEI") {
		if whole, ok := new(big.Int).SetString(text, 10); ok {
			if _, accuracy := whole.Float64(); accuracy != big.Exact {
				return 0, false
			}
		}
	}
	bits = t.nearest(x)
	return bits, t.float(bits) == x || math.IsNaN(x)
}

func (p *prepared) global(name string) (index int) {
	return slices.IndexFunc(p.globals, func(g global) bool { return g.ctype != nil && g.symbol.name == name })
}

// export writes a call whose globals have the types given.
func export(c call, params []*ctype, globals map[string]*ctype) subject.Input {
	in := subject.Input{Args: make([]json.RawMessage, len(params))}
	for i, t := range params {
		in.Args[i] = t.toJSON(c.Args[i])
	}
	if len(c.Globals) > 0 {
		in.Globals = map[string]json.RawMessage{}
	}
	for name, v := range c.Globals {
		if in.Globals[name] = []byte("true"); name != subject.SharedArguments {
			in.Globals[name] = globals[name].toJSON(v)
		}
	}
	return in
}

// fit reports whether an input is a call of p.
func (p *prepared) fit(in subject.Input) (c call, ok bool) {
	if len(in.Args) != len(p.params) {
		return c, false
	}
	c = call{Args: make([]value, len(p.params)), Globals: map[string]value{}}
	for i, t := range p.params {
		if c.Args[i], ok = t.fromJSON(in.Args[i]); !ok {
			return c, false
		}
	}
	for name, raw := range in.Globals {
		if name == subject.SharedArguments {
			c.Globals[name] = value{}
		} else if i := p.global(name); i >= 0 {
			if !p.globals[i].settable() {
				return c, false
			}
			if c.Globals[name], ok = p.globals[i].fromJSON(raw); !ok {
				return c, false
			}
		}
	}
	return c, true
}
