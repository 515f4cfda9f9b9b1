package forms

import (
	"cmp"
	"fmt"
	"time"
)

var generics = []func(){genericFunctions, genericTypes, coreTypes}

func Largest[T cmp.Ordered](first T, rest ...T) T {
	for _, x := range rest {
		if x > first {
			first = x
		}
	}
	return first
}

func convert[A, B ~int | ~float64](a A) B { return B(a) * 2 }

func spell[T fmt.Stringer](x T) string { f := x.String; return f() + x.String() }

func genericFunctions() {
	var inferred func(int, ...int) int = Largest
	explicit := convert[int, float64]
	show(Largest("a", "b"), Largest[float64](1, 2), inferred(1, 3), explicit(2), spell(time.Second))
}

type Stack[T any] struct {
	items []T
	index map[string]T
}

type ints = Stack[int]

func (s *Stack[T]) Push(x T) *Stack[T] { s.items = append(s.items, x); s.index["top"] = x; return s }

func (s Stack[_]) Len() int { return len(s.items) }

func (s *Stack[T]) Pop() (top T, ok bool) {
	if n := len(s.items); n > 0 {
		top, s.items, ok = s.items[n-1], s.items[:n-1], true
	}
	return
}

func genericTypes() {
	s := &ints{index: map[string]int{}}
	show(s.Push(1).Push(2).Len())
	show(s.Pop())
}

func fill[M ~map[K]V, K comparable, V any](k K, v V) M {
	m := M{k: v}
	m[k] = v
	for key := range m {
		delete(m, key)
	}
	m[k] = v
	return m
}

func build[S ~struct{ n int }, L ~[]S, P ~*S]() (L, P) { return L{{n: 1}, S{2}}, &S{n: 3} }

func drain[C ~chan int, F ~func(int) int, A ~[2]int, B ~bool](c C, f F, a A, b B) int {
	for n := range c {
		if b && n > 0 {
			a[1] += f(n)
		}
	}
	return a[1]
}

func first[T ~string | ~[]byte](text T) (byte, T) { return text[0], text[1:] }

func coreTypes() {
	show(fill[map[string]int]("k", 1))
	show(build[struct{ n int }, []struct{ n int }, *struct{ n int }]())
	show(first("ab"))
	show(drain(closed(), func(n int) int { return n }, [2]int{}, true))
}

func closed() chan int {
	c := make(chan int, 1)
	c <- 4
	close(c)
	return c
}
