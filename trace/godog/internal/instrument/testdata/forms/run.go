// Package forms holds the awkward forms of Go. Each has a function of its own,
// so that one which the probe does not follow hides no other.
package forms

import (
	"fmt"
	"runtime"
)

var shown int

func show(values ...any) {
	_, _, line, _ := runtime.Caller(1)
	shown++
	fmt.Println(shown, line, fmt.Sprintln(values...))
}

func Run() {
	for _, group := range [][]func(){statements, expressions, generics, order} {
		for _, f := range group {
			f()
		}
	}
}
