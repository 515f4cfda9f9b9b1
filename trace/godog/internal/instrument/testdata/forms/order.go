package forms

// The language leaves open when a variable beside a call is read. Programs
// come to rely on what the compiler does, so that must stay as it is.
var order = []func(){besideCalls, replacedPointer, lazyMap, changedKey, shortCircuits, tupleAssignment, comparedWithCall}

var current *record

func besideCalls() {
	n := 1
	bump := func() int { n++; return n }
	show(n, bump(), n+bump(), []int{n, bump()}, record{n: n}.n+bump())
	a, b := n, bump()
	n += bump()
	show(a, b, n)
	show(func() (int, int) { return n, bump() }())
}

func renew() int { current = &record{n: 7}; return 1 }

func replacedPointer() {
	current = &record{}
	current.n = renew()
	show(current.n + renew())
	local := current
	move := func() int { local = &record{n: 20}; return 1 }
	local.n += move()
	show(local.n, current.n)
}

func (r *record) prepare() int {
	r.next = &record{table: map[string]int{}}
	return 3
}

func (r *record) store(key string) { r.next.table[key] = r.prepare() }

func lazyMap() {
	r := &record{}
	r.store("k")
	show(r.next.table)
}

var table, key = map[string]int{}, "a"

func rekey() int { key += "b"; return 1 }

func advance(k *string) int { *k += "c"; return 2 }

func changedKey() {
	table[key] = rekey()
	k := "k"
	table[k] = advance(&k)
	table[key+"x"] += rekey()
	j := "j"
	table[j] = func() int { (j) = "moved"; return 3 }()
	show(table)
}

func loud(b bool) bool { show("ran", b); return b }

func shortCircuits() {
	show(loud(false) && loud(true) || loud(true) && !(loud(false) || loud(true)))
	var r *record
	if r != nil && r.n > 0 || r == nil {
		show("guarded")
	}
}

func tupleAssignment() {
	a, b := &record{n: 1}, &record{n: 2}
	first, i, s := a, 0, []int{0, 0}
	a, a.n, i, s[i] = b, 5, 1, 9
	show(first.n, a.n, i, s)
}

func comparedWithCall() {
	current = &record{}
	if current.n < renew() {
		show("read first")
	}
	current = &record{}
	if int64(current.n)+1 <= int64(renew()) {
		show("converted first")
	}
}
