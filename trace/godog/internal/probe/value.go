package probe

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

type digest [12]byte

func (d digest) String() string { return hex.EncodeToString(d[:]) }

func digestOf(parts ...string) digest { return sumOf(appendParts(make([]byte, 0, 128), parts...)) }

func appendParts(buf []byte, parts ...string) []byte {
	for _, p := range parts {
		buf = append(binary.AppendUvarint(buf, uint64(len(p))), p...)
	}
	return buf
}

func appendDigest(buf []byte, d digest) []byte { return append(append(buf, byte(len(d))), d[:]...) }

func sumOf(parts []byte) digest {
	sum := sha256.Sum256(parts)
	return digest(sum[:12])
}

// add combines digests in a way that ignores their order.
func (d *digest) add(e digest) {
	binary.LittleEndian.PutUint64(d[:], binary.LittleEndian.Uint64(d[:])+binary.LittleEndian.Uint64(e[:]))
}

var (
	timeType  = reflect.TypeOf(time.Time{})
	errorType = reflect.TypeOf((*error)(nil)).Elem()
)

// scalarText spells a boolean, number or string, without calling its methods.
func scalarText(v reflect.Value) (string, bool) {
	switch {
	case !v.IsValid():
		return "", false
	case v.Kind() == reflect.String:
		return v.String(), true
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()), true
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, 128), true
	}
	return "", false
}

func isBytes(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8
}

// textOf is scalarText that also takes a byte slice.
func textOf(v reflect.Value) (string, bool) {
	if isBytes(v) {
		return string(v.Bytes()), true
	}
	return scalarText(v)
}

func isReference(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer || v.Kind() == reflect.Map || v.Kind() == reflect.Slice
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice, reflect.Interface, reflect.Func, reflect.Chan:
		return v.IsNil()
	}
	return false
}

// unbox gives the value inside an interface, or the nil interface itself.
func unbox(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		return v.Elem()
	}
	return v
}

// readable makes an unexported field readable.
func readable(v reflect.Value) reflect.Value {
	if v.CanAddr() && !v.CanInterface() {
		return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	}
	return v
}

// detach copies a value, so that later assignments do not change it. A lock
// stays where it is: it may be in use by a goroutine.
func detach(v reflect.Value) reflect.Value {
	if v = unbox(v); !v.IsValid() || !v.CanInterface() || v.CanAddr() && isLock(v.Type()) {
		return v
	}
	if !v.CanAddr() && v.Kind() != reflect.Struct && v.Kind() != reflect.Array { // it is a copy, and has no fields
		return v
	}
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// Limits on reading one value.
const (
	maxNodes = 1_000_000
	maxDepth = 2_000
)

// hasher digests a value. It survives cycles, and sets cut at its limits.
type hasher struct {
	// exact keeps the order of elements and words, and reads private fields.
	// Without it the digest is the same whatever order maps or goroutines gave.
	exact bool
	nodes int
	cut   bool
	seen  map[cell]digest
}

func (h *hasher) sum(v reflect.Value, depth int) digest {
	if h.nodes++; h.nodes > maxNodes || depth > maxDepth {
		h.cut = true
		return digest{}
	}
	if v = unbox(v); !v.IsValid() || isNil(v) {
		return digestOf("nil")
	}
	if text, ok := textOf(v); ok {
		return h.text(text)
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		key := referenceCell(v)
		if d, ok := h.seen[key]; ok {
			return d
		}
		if h.seen == nil {
			h.seen = map[cell]digest{}
		}
		h.seen[key] = digest{}
		h.seen[key] = h.within(v, depth+1)
		return h.seen[key]
	case reflect.Array:
		return h.within(v, depth+1)
	case reflect.Struct:
		return h.fields(v, depth+1, true)
	case reflect.Func:
		return digestOf(functionName(v))
	case reflect.Chan:
		return digestOf(v.Type().String(), strconv.Itoa(v.Cap()))
	}
	return digestOf(v.Type().String())
}

func exactDigest(v reflect.Value) digest { return (&hasher{exact: true}).sum(v, 0) }

func (h *hasher) text(s string) digest {
	if h.exact || len(s) < 2 {
		return digestOf(s)
	}
	// Summing a hash of each word is cheap enough for values of any size.
	var total uint64
	word := uint64(14695981039346656037)
	for i := 0; i <= len(s); i++ {
		if i == len(s) || s[i] <= ' ' || strings.IndexByte(`,;:"[]{}()|`, s[i]) >= 0 {
			total, word = total+word*(word>>29|1), 14695981039346656037
			continue
		}
		word = (word ^ uint64(s[i])) * 1099511628211
	}
	return digestOf(strconv.FormatUint(total, 16), strconv.Itoa(len(s)))
}

func (h *hasher) within(v reflect.Value, depth int) digest {
	var d digest
	switch v.Kind() {
	case reflect.Pointer:
		if e := v.Elem(); e.Kind() == reflect.Struct {
			// What an object keeps private is not what it returned.
			return h.fields(e, depth, h.exact || isError(v))
		}
		return h.sum(v.Elem(), depth)
	case reflect.Map:
		for it := v.MapRange(); it.Next() && !h.cut; {
			key, value := h.sum(it.Key(), depth), h.sum(it.Value(), depth)
			d.add(digestOf(string(key[:]), string(value[:])))
		}
	default:
		for i := 0; i < v.Len() && !h.cut; i++ {
			e := h.sum(v.Index(i), depth)
			if h.exact {
				e = digestOf(strconv.Itoa(i), string(e[:]))
			}
			d.add(e)
		}
	}
	return digestOf("items", string(d[:]))
}

func (h *hasher) fields(v reflect.Value, depth int, private bool) digest {
	t := v.Type()
	switch {
	case t == timeType:
		if v = readable(v); v.CanInterface() {
			moment := v.Interface().(time.Time)
			return digestOf(moment.Format(time.RFC3339Nano), moment.Location().String())
		}
		return digestOf(textAt(v, "wall"), textAt(v, "ext"))
	case isType(t, "net/http", "Response"):
		return digestOf(textAt(v, "StatusCode"))
	case layoutOf(t).shared, isStandard(t.PkgPath()) && !private:
		return digestOf(t.String())
	}
	parts := []string{t.String()}
	for i, field := range layoutOf(t).fields {
		if private || field.exported {
			d := h.sum(v.Field(i), depth)
			parts = append(parts, string(d[:]))
		}
	}
	return digestOf(parts...)
}
