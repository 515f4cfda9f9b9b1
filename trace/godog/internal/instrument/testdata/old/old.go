// +build !never

// Package forms is written for Go 1.14, where a loop has one variable for all its rounds.
package forms

import (
	"fmt"
	"runtime"
)

// These names were free before the language took them.
type any struct{ n int }

func min(a, b *any) int {
	if a.n < b.n {
		a.n++
	}
	return a.n
}

var counts = map[string]int{}

func Run() {
	var later []func() int
	for i := 0; i < 3; i++ {
		later = append(later, func() int { return i })
	}
	for _, n := range []int{4, 5} {
		later = append(later, func() int { return n })
	}
	for _, f := range later {
		counts["sum"] += f()
	}
	defer func() { select { default: } }()
	_, _, line, _ := runtime.Caller(0)
	fmt.Println(counts, min(&any{1}, &any{2}), line)
}
