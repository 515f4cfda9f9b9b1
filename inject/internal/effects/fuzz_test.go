package effects

import (
	"testing"

	"github.com/bddup/bddup/glue/jvmlex"
)

// FuzzJVM requires that the reading of any source ends, and that each body starts at its brace.
func FuzzJVM(f *testing.F) {
	f.Add("record R(int a) {} class A { Map<K, List<V>> m = x(); A() { this.m = null; } void f(int n) throws E { m.put(n, a[0]++); } }", false)
	f.Add("object A { var n: Int = 0\n fun f() = n\n fun g(s: String) { n += \"${s}\".length } }", true)
	f.Fuzz(func(t *testing.T, source string, kotlin bool) {
		j := &jvmProgram{classes: map[string]bool{}, types: map[string][]string{},
			fields: map[string]bool{}, methods: map[string][]*summary{}}
		j.declare(jvmlex.Scan(source), kotlin)
		for _, body := range j.bodies {
			if j.walk(body); body.tokens.At(0) != "{" {
				t.Errorf("a body starts with %q", body.tokens.At(0))
			}
		}
	})
}
