package jvmlex_test

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/glue/jvmlex"
)

// FuzzScan requires that tokens are the source's own text, in order, and that brackets pair both ways.
func FuzzScan(f *testing.F) {
	f.Add("class A { /* { */ int f(int[] a) { return a[0] >>>= '}'; } // }\n String s = \"\"\"\n)\"\"\"; }")
	f.Add(")(] `a b` \"open \xff /*")
	f.Fuzz(func(t *testing.T, source string) {
		ts, end := jvmlex.Scan(source), 0
		for i, token := range ts {
			if token.Start < end || token.Text == "" || token.Text != source[token.Start:token.End] || ts[token.Pair].Pair != i ||
				token.Pair > i && !strings.Contains("([{", token.Text) {
				t.Fatalf("token %d is %+v", i, token)
			}
			end = token.End
		}
	})
}
