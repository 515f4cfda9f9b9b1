package clang

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// image is a call laid out in memory. Block 0 is for the result, and those of the parameters follow.
type image struct {
	blocks []block
	links  []link
	// capacity is the least size of a string that the function may write to.
	capacity int
}

type block struct {
	bytes []byte
	// global is the index of the global that it overwrites, or else allocated or padded.
	global int
}

const (
	allocated = -1
	// padded may be read up to the end of its last word.
	padded = -2
)

// link is a pointer, at an offset in one block, to skip bytes after the start of another.
type link struct{ from, offset, to, skip int }

func (p *prepared) request(c call, fill byte, flags, budget int64) request {
	m := &image{capacity: p.language.limits.Elements}
	m.add(p.result.size, allocated)
	for _, t := range p.params {
		m.add(t.size, allocated)
	}
	hosts, blocks := p.hosts(c), make([]int, len(p.params))
	for i, t := range p.params {
		if blocks[i] = len(m.blocks); hosts[i] == i {
			m.store(t, c.Args[i], i+1, 0)
		}
	}
	for i, host := range hosts {
		if host != i {
			skip := (len(c.Args[host].Elems) - len(c.Args[i].Elems)) * p.params[i].elem.size
			m.links = append(m.links, link{i + 1, 0, blocks[host], skip})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Globals)) {
		if i := p.global(name); i >= 0 {
			m.store(p.globals[i].ctype, c.Globals[name], m.add(p.globals[i].size, i), 0)
		}
	}
	return request{image: m, flags: flags, budget: budget, fill: fill}
}

// hosts returns, for each argument, the one whose memory it has. With
// shared arguments, that is the longest which ends in the same elements.
func (p *prepared) hosts(c call) []int {
	hosts := make([]int, len(p.params))
	_, shared := c.Globals[subject.SharedArguments]
	for i, t := range p.params {
		hosts[i] = i
		own, best := c.Args[i].Elems, -1
		for j := 0; shared && len(own) > 0 && j < len(p.params); j++ {
			other, worth := c.Args[j].Elems, 2*len(c.Args[j].Elems)
			if !p.params[j].readOnly {
				worth++
			}
			if t.mayOverlap(p.params[j]) && len(other) >= len(own) && worth > best &&
				reflect.DeepEqual(other[len(other)-len(own):], own) {
				hosts[i], best = j, worth
			}
		}
	}
	return hosts
}

func (t *ctype) mayOverlap(other *ctype) bool {
	return t.kind == pointer && other.kind == pointer && t.elem.size == other.elem.size &&
		t.describe().Class == other.describe().Class
}

func (m *image) add(size, global int) int {
	m.blocks = append(m.blocks, block{make([]byte, size), global})
	return len(m.blocks) - 1
}

// store writes v at an offset in bits.
func (m *image) store(t *ctype, v value, in, offset int) {
	switch {
	case t.scalar():
		b := m.blocks[in].bytes
		for i := 0; i < t.bits; {
			n := min(8-(offset+i)%8, t.bits-i)
			b[(offset+i)/8] |= byte(v.Bits>>i&(1<<n-1)) << ((offset + i) % 8)
			i += n
		}
		return
	case v.Null:
		return
	case t.kind == pointer:
		size, sort := len(v.Elems)*t.elem.size, allocated
		if t.letters() && t.readOnly {
			size, sort = size+t.elem.size, padded
		} else if t.letters() {
			size = (max(size+t.elem.size, m.capacity*t.elem.size) + 7) &^ 7
		}
		m.links = append(m.links, link{in, offset / 8, m.add(size, sort), 0})
		in, offset = len(m.blocks)-1, 0
	}
	for i, e := range v.Elems {
		m.store(t.part(i), e, in, offset+t.offset(i))
	}
}

// offset returns where a field or element begins, in bits.
func (t *ctype) offset(i int) int {
	if t.kind == structure {
		return t.fields[i].offset
	}
	return 8 * i * t.elem.size
}

func (t *ctype) load(b []byte, offset int) (bits uint64) {
	for i := 0; i < t.bits; {
		n := min(8-(offset+i)%8, t.bits-i)
		bits |= uint64(b[(offset+i)/8]>>((offset+i)%8)) & (1<<n - 1) << i
		i += n
	}
	return bits
}

// piece is a part of a value's text.
type piece struct {
	text string
	// filled marks a member or element that holds the pattern of memory that was never set.
	filled bool
}

// viewer writes the values in a state of memory.
type viewer struct {
	regions []region
	fill    byte
	// before is the state at the call. Where it is set, a pointer into an argument is written as that.
	before *viewer
	pieces []piece
	depth  int
	// dangling says that a pointer led to no living object.
	dangling bool
}

// states returns the memory before and after a call that finished.
func states(r request, a answer) (before, after *viewer) {
	after = &viewer{regions: slices.Concat(a.regions, a.globals), fill: r.fill}
	before = &viewer{fill: r.fill}
	at := make([]uint64, len(r.blocks))
	for _, g := range a.regions {
		if g.block >= 0 && g.block < len(at) {
			at[g.block] = g.at
		}
	}
	for i, b := range r.blocks {
		if b.global >= 0 {
			before.regions = append(before.regions, region{globalRegion, a.globals[b.global].at, b.bytes})
			continue
		}
		if at[i] == 0 { // freed, so any address that is its own will do
			at[i] = uint64(i+1) << 48
		}
		before.regions = append(before.regions, region{i, at[i], b.bytes})
	}
	for _, k := range r.links {
		from := &before.regions[k.from]
		from.bytes = bytes.Clone(from.bytes)
		binary.LittleEndian.PutUint64(from.bytes[k.offset:], at[k.to]+uint64(k.skip))
	}
	before.regions = append(before.regions, a.globals...)
	return before, after
}

// find returns the region that holds an address, or that ends at it. Of two at one address, the first counts.
func (v *viewer) find(at uint64) (region, bool) {
	for _, end := range []uint64{0, 1} {
		for _, r := range v.regions {
			if at-r.at < uint64(len(r.bytes))+end {
				return r, true
			}
		}
	}
	return region{}, false
}

func (v *viewer) view(t *ctype, b []byte) []piece {
	v.pieces = nil
	v.write(t, b, 0)
	return v.pieces
}

func (v *viewer) say(text string) { v.pieces = append(v.pieces, piece{text: text}) }

// deepest and mostPieces bound the text of a global that leads to itself.
const (
	deepest    = 200
	mostPieces = 1 << 22
)

func (v *viewer) write(t *ctype, b []byte, offset int) {
	pattern := uint64(v.fill) * 0x0101010101010101
	switch t.kind {
	case void:
	case integer, floating:
		bits := t.load(b, offset)
		v.pieces = append(v.pieces, piece{t.numeral(bits), v.depth > 0 && bits == pattern>>(offset%8)&t.mask()})
	case pointer:
		if at := t.load(b, offset); v.depth > 0 && at == pattern {
			v.pieces = append(v.pieces, piece{"null", true})
		} else {
			v.follow(t.elem, at)
		}
	case array:
		v.elements(t.elem, b[offset/8:][:t.size], t.elem.name == "char" && v.unsetAfterText(b[offset/8:][:t.size]))
	case structure:
		v.depth++
		v.say("{")
		for i, f := range t.fields {
			if i > 0 {
				v.say(", ")
			}
			v.write(f.ctype, b, offset+f.offset)
		}
		v.say("}")
		v.depth--
	default:
		v.say(fmt.Sprintf("bytes %x", b[offset/8:][:t.size]))
	}
}

// changes writes only the elements of a global array that changed, since most of a large one never does.
func (v *viewer) changes(t *ctype, index string, old, now []byte) {
	if t.kind != array || t.elem.character {
		if len(v.pieces) > 0 {
			v.say(", ")
		}
		v.say(index + " = ")
		v.write(t, now, 0)
		return
	}
	const stride = 256
	for i, size := 0, t.elem.size; i < t.length; i++ {
		if from, to := i*size, min(i+stride, t.length)*size; i%stride == 0 && bytes.Equal(old[from:to], now[from:to]) {
			i += stride - 1
		} else if !bytes.Equal(old[from:][:size], now[from:][:size]) {
			v.changes(t.elem, fmt.Sprintf("%s[%d]", index, i), old[from:], now[from:])
		}
	}
}

// unsetAfterText reports whether nothing but zeros and the pattern follow a string's end.
func (v *viewer) unsetAfterText(b []byte) bool {
	_, rest, ended := bytes.Cut(b, []byte{0})
	return ended && !slices.ContainsFunc(rest, func(c byte) bool { return c != 0 && c != v.fill })
}

func (v *viewer) follow(t *ctype, at uint64) {
	r, found := v.find(at)
	switch {
	case at == 0:
		v.say("null")
	case t.size == 0 || v.depth > deepest || len(v.pieces) > mostPieces:
		v.say("a pointer")
	case !found && v.before == nil:
		v.say("freed")
	case !found:
		v.dangling = true
	case r.block >= 0 && (v.before != nil || at != r.at):
		v.say(fmt.Sprintf("element %d of ", int(at-r.at)/t.size))
		if v.before != nil {
			r, _ = v.before.find(r.at)
			old := viewer{regions: v.before.regions, fill: v.fill, depth: v.depth}
			old.elements(t, r.bytes, false)
			v.say("the argument ")
			v.pieces = append(v.pieces, old.pieces...)
		} else {
			v.elements(t, r.bytes, false)
		}
	default:
		v.elements(t, r.bytes[at-r.at:], r.block < 0 && t.name == "char")
	}
}

// elements writes all that b holds, or if terminated, the string with which it begins.
func (v *viewer) elements(t *ctype, b []byte, terminated bool) {
	if t.character {
		if terminated {
			b, _, _ = bytes.Cut(b, []byte{0})
		}
		b = bytes.TrimRight(b, "\x00")
		filled := v.depth > 0 && len(bytes.Trim(b, string([]byte{v.fill}))) == 0
		v.pieces = append(v.pieces, piece{strconv.QuoteToASCII(string(b)), filled})
		return
	}
	if t.wide {
		b = b[:(len(bytes.TrimRight(b, "\x00"))+t.size-1)/t.size*t.size]
	}
	v.depth++
	v.pieces = slices.Grow(v.pieces, 2*len(b)/max(1, t.size)+2)
	v.say("[")
	for i := 0; t.size > 0 && i < len(b)/t.size; i++ {
		if i > 0 {
			v.say(", ")
		}
		v.write(t, b, 8*i*t.size)
	}
	v.say("]")
	v.depth--
}
