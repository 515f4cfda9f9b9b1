package forms

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

var statements = []func(){
	labels, labelledSwitch, elseIf, emptyForms, emptySelect, jumps, groups, fallsThrough, typeSwitches,
	namedResults, recovers, ranges, rangeFunc, rangeAssigns, rangeNilArray, loops, linkedLoop, channels, terminators, deferred,
}

func labels() {
outer:
	for i := 0; i < 3; i++ {
	inner:
		for _, j := range []int{0, 1, 2} {
			switch {
			case j == 1:
				continue outer
			case i == 2:
				break inner
			}
			show(i, j)
		}
	}
}

func labelledSwitch() {
pick:
	switch n := one(); n {
	case 1:
		for {
			break pick
		}
	}
	show("picked")
}

func one() int { return 1 }

func elseIf() {
	for n := range 4 {
		if a := n * 2; a == 0 {
			show("zero")
		} else if b := a + one(); b < 4 {
			show(a, b)
		} else if show("init"); a == 4 {
			a := "shadow"
			show(a, b)
		} else { show("last") }
		if n++; n > 3 {}
	}
}

func emptyForms() {
	switch {}
	switch one() {}
	switch x := one(); {default: show(x)}
	switch x := any(1); x.(type) {}
	switch one(); one() {case 1:}
	;
	{}
	for range 2 {}
	for ; false; {}
	var ()
	show("empty")
}

func emptySelect() {
	if one() == 2 {
		select {}
	}
	select { default: show("default") }
}

func jumps() {
	i := 0
again:
	if i++; i < 3 {
		goto again
	}
	func() { show(i) }()
	goto end
end:
}

func pair() (int, string) { return 2, "two" }

func groups() {
	x := 1
	{
		var (
			// A comment.
			a, b = pair() // Another.
			c    int
			x    = x + a; _ = one()
			d, e = func() int { return c }, []int{
				x,
			}
		)
		var (f = 1.5)
		var g, ok = map[int]int{}[1]
		const ( k = iota; l )
		type ( t struct{ n int }; u = t )
		show(a, b, c, x, d(), e, f, g, ok, u{l})
	}
}

func fallsThrough() {
	switch n := one(); n {
	case 1:
		if n > 0 {
			show("one")
		}
		fallthrough
	default:
		show("default")
		fallthrough
	case 2:
		show("two")
	}
}

func typeSwitches() {
	for _, x := range []any{1, "a", nil, errors.New("e"), []int{1}, struct{}{}} {
		switch y := x; x := y.(type) {
		case int, string:
			show(x)
		case nil:
			show("nil")
		case interface{ Error() string }:
			show(x.Error())
		case []int:
			x[0]++
			show(x)
		}
	}
}

func doubled(int, string) (n int, _ string, err error) {
	defer func() {
		if n *= 2; err != nil {
			err = errors.Join(err, errors.New("later"))
		}
	}()
	if n, err := 3, errors.New("inner"); n > 0 {
		return n, "s", err
	}
	return
}

func namedResults() { show(doubled(pair())) }

func rescue(into *any) { *into = recover() }

func indirect() any { return recover() }

func Panics(f func()) (r any) {
	defer rescue(&r)
	defer func() { show(indirect()) }()
	f()
	return "none"
}

func recovers() {
	var p *record
	var m map[string]int
	var s []int
	var f func() int
	var e error
	show(Panics(func() { panic(one()) }))
	show(Panics(func() { p.n = one() }))
	show(Panics(func() { m["a"] = one() }))
	show(Panics(func() { show(s[one()]) }))
	show(Panics(func() { show(s[one():]) }))
	show(Panics(func() { show(f()) }))
	show(Panics(func() { show(e.Error()) }))
	show(Panics(func() { show(1 / (one() - 1)) }))
	show(Panics(func() { show(any(s).(string)) }))
	show(Panics(func() { show(map[any]int{}[s]) }))
	show(Panics(func() { show([2]int(s)) }))
	show(Panics(func() { show(p.value()) }))
}

func ranges() {
	for i, r := range "aé" {
		show(i, r)
	}
	array := [2]int{1, 2}
	for i, n := range array {
		array[1] = 9
		show(i, n)
	}
	for _, v := range map[string]record{"k": {n: 1}} {
		show(v.n)
	}
	for i := range uint8(2) {
		show(i)
	}
	for _ = range 1 {
		show("blank")
	}
}

func count(yield func(int) bool) {
	for i := 0; yield(i); i++ {
	}
}

func firstOver(limit int) (n int) {
	for i := range count {
		defer func() { n += 10 }()
		if i > limit {
			return i
		}
	}
	return -1
}

func rangeFunc() {
	show(firstOver(1))
	for word := range strings.SplitSeq("a b", " ") {
		show(word)
	}
	for k, v := range maps.All(map[int]int{1: 2}) {
		show(k, v, slices.Collect(slices.Values([]int{k})))
	}
}

func rangeAssigns() {
	r, m := &record{}, map[string]int{}
	for r.n, m["last"] = range []int{7, 8} {
	}
	show(r.n, m)
}

func indices(r *record) {
	for i := range r.array { // not evaluated, so r may be nil
		show(i)
	}
}

func rangeNilArray() { indices(nil) }

func loops() {
	var later []func() int
	for i, j := 0, one()+3; i < j; i, j = i+1, j-1 {
		later = append(later, func() int { return i + j })
	}
	for i, f := range later {
		show(i, f())
	}
	for a, b := pair(); a < 3; a++ {
		show(b)
	}
}

func linkedLoop() {
	for r := (&record{next: &record{n: 2}}); r != nil; r = r.next {
		show(r.n)
	}
}

func channels() {
	c, r := make(chan int, 1), &record{}
	go func(n int) { c <- n; close(c) }(one())
	select {
	case r.n = <-c:
	case (chan int)(nil) <- one():
	}
	for range c {
	}
	show(r.n)
}

func sign(n int) int {
	if m := n; m < 0 {
		return -1
	} else if k := m; k == 0 {
		panic("zero")
	} else {
		switch j := k; {
		case j > 5:
			for {
				return 2
			}
		default:
			{
				return 1
			}
		}
	};;
}

func terminators() { show(sign(-1), sign(1), sign(9)) }

func deferred() {
	m := map[int]int{1: 1}
	defer func() { show(m) }()
	defer delete(m, one())
	defer show(pair())
	defer (&record{n: 4}).pointer()
	defer func(n int, rest ...string) { show(n, rest) }(pair())
	defer recover()
}
