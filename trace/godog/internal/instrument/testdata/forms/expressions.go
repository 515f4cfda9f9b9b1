package forms

import (
	"bytes"
	. "math"
	"net/url"
	"sort"
	str "strings"
	"sync"
	"time"
	"unsafe"
)

var expressions = []func(){
	multiValues, sixValues, methodValues, methodExpressions, shifts, namedBools, shadows, embedding,
	literals, conversions, builtins, constants, indexing, cycles, libraryObjects,
}

type record struct {
	n     int
	next  *record
	array [2]int
	table map[string]int
}

func (r record) value() int    { return r.n }
func (r *record) pointer() int { r.n++; r.array[0]++; return r.n }
func (record) pass(n int, s string) (string, int) { return s, n }

func swap(n int, s string) (string, int) { return s, n }

func multiValues() {
	show(swap(pair()))
	var a, b any = pair()
	a, b = (pair())
	show(a, b)
}

func six() (a, b, c, d, e, f int) { return }

func sixValues() {
	show(six())
	show(func() record { return record{} }().pass(pair()))
	show(complex(func() (float64, float64) { return 1, 2 }()))
}

func methodValues() {
	r := record{n: 1}
	byValue, byPointer, upper := r.value, r.pointer, str.ToUpper
	r.n = 5
	var i interface{ value() int } = &r
	viaInterface, pass := i.value, r.pass
	show(byValue(), byPointer(), viaInterface(), (r.value)(), upper("a"))
	show(pass(pair()))
}

func methodExpressions() {
	r, f := record{n: 1}, (*record).value
	show(record.value(r), (*record).pointer(&r), f(&r), interface{ value() int }.value(r))
}

func shifts() {
	n, small, m := uint(8), uint8(200), map[uint8]int{0: 1}
	if 1<<n < small {
		show("wrapped")
	}
	if small > 1<<n+1 && 1.0<<n == small-200 {
		show("wrapped again")
	}
	shared[-(1 << n)]++
	shared[1<<n+1]++
	var wide int64 = 1 << (n * 5)
	show(m[1<<n], wide, uint8(1<<n), []int{1, 2}[1.0<<(n-8)], shared)
}

var shared = map[uint8]int{}

type flag bool

type truth = bool

func namedBools() {
	n := one()
	var a flag = n > 0 && n < 2
	var b truth = n > 0 || n < 2
	if a && n < 3 || !a {
		show(a, b, a == (n > 0 && n > 1))
	}
	switch a {
	case n > 0 && n < 2:
		show("case")
	}
}

func shadows() {
	true, nil, len, any := false, 3, func(string) int { return 9 }, "any"
	type string int
	r := &record{}
	r.pointer()
	if r := r.n; r < nil && !true {
		r := r + len("")
		show(r, any, string(r))
	}
	for r := range 2 {
		r := r * 2
		if r > 0 {
			Pi := r
			show(Pi)
		}
	}
	panic := func(int) {}
	panic(1)
	show("went on")
}

type inner struct {
	record
	sync.Mutex
	_ int
}

type outer struct {
	*inner
	bytes.Buffer
	error
}

type handle *record

func embedding() {
	o := outer{inner: &inner{}}
	o.Lock()
	defer o.Unlock()
	o.n++
	o.inner.record.n += o.pointer()
	o.WriteString("text")
	o.array[o.n%2] = o.value()
	var h handle = &o.record
	h.n++
	show(o.n, o.String(), o.array, o.error == nil)
}

func literals() {
	type point struct{ x, y int }
	m := map[point][]*point{{1, 2}: {{3, 4}, nil}}
	a := [...]string{2: "c", 0: "a", "b"}
	if (point{1, 2}) == (point{y: 2, x: 1}) {
		show(*m[point{1, 2}][0], a, struct{ any }{1}, [][]int{{1}, 3: {2}}, map[*point]int{{}: 1}[nil])
	}
	show("\xff`\"", `a
b`, 'x', 1i, []byte("b"), &[]int{1}, map[float64]int{NaN(): 1})
}

type numbers []int

func (n numbers) sum(more ...int) int { return len(n) + len(more) }

func conversions() {
	s, x := []int{1, 2}, 65.7
	show(numbers(s).sum(s...), numbers(nil).sum(), [2]int(s), *(*[1]int)(s), int(x), string(rune(x)), []rune("é"))
	show((func() int)(one)(), any(x).(float64), (*record)(nil), time.Duration(x), *(*uint64)(unsafe.Pointer(&x)))
}

func builtins() {
	s, m := make([]int, 2, 4), make(map[string]int)
	copy(s, []int{1, 2})
	b := append([]byte(nil), "ab"...)
	copy(b, "c")
	m["a"], m["b"] = min(s[0], one()), max(s[1], 3)
	delete(m, "a")
	show(append(s[:1:2], 5), cap(s), m, b, *new(int), *new(one()), real(complex(1, float64(s[0]))))
	clear(m)
	clear(s)
	show(m, s, unsafe.String(&b[0], 1), unsafe.Slice(&s[0], 1), append(s), append([]int(nil), nil...))
}

func constants() {
	const big, off = 1 << 100, false
	var r *record
	var u uint64 = MaxUint64
	if f := 0.5; f < big && u >= MaxUint64 && one() < 2.0 && one() < 'a' || off {
		show(len(r.array), unsafe.Sizeof(r.pointer()), big>>99, NaN() <= f, -u, ^u, u&^1)
	}
	if nan := NaN(); nan <= 1 || nan >= 1 {
		show("ordered")
	}
}

func indexing() {
	m, p := map[string]record{"k": {array: [2]int{1, 2}}}, &[3]int{1, 2, 3}
	v, ok := (m["none"])
	var f flag
	_, f = m["k"]
	p[1], p[2] = p[2], p[1]
	for i := range p[:] {
		p[i] <<= 1
	}
	show(m["k"].array[1], v.n, ok, f, p[1:], "abc"[1], func() [2]int { return v.array }()[one()], len(p))
}

func depth(r *record, s []any, m map[string]any) int { return r.next.n + len(s) + len(m) }

func cycles() {
	r, s, m := &record{}, []any{nil}, map[string]any{}
	r.next, s[0], m["m"] = r, s, m
	f := depth
	show(f(r, s, m))
}

func libraryObjects() {
	u := url.URL{Host: "h"}
	u.Path = "/p"
	var b str.Builder
	b.WriteString(u.String())
	words := []string{"b", "a"}
	sort.Slice(words, func(i, j int) bool { return words[i] < words[j] })
	var once sync.Once
	once.Do(func() { b.WriteByte('!') })
	show(b.String(), words, time.Unix(0, 0).UTC().Year())
}
