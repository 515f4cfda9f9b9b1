package symex

import (
	"bytes"
	"math"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const headers = `#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
`

var (
	i32  = Shape{Kind: Int, Bits: 32, Signed: true}
	u32  = Shape{Kind: Int, Bits: 32}
	i64  = Shape{Kind: Int, Bits: 64, Signed: true}
	f32  = Shape{Kind: Float, Bits: 32}
	f64  = Shape{Kind: Float, Bits: 64}
	text = Shape{Kind: Pointer, Len: 5, Elem: &Shape{Kind: Int, Bits: 8, Signed: true}, Text: true}
	ints = Shape{Kind: Pointer, Len: 4, Elem: &i32}

	// patient keeps a loaded machine from deciding a test.
	patient = Limits{Backstop: time.Minute}
)

func run(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return out
}

func compile(t *testing.T, source string, flags ...string) []byte {
	t.Helper()
	return run(t, []byte(headers+source), "clang",
		append(strings.Fields("-x c - -o - -S -emit-llvm -O0 -w -ffp-contract=off"), flags...)...)
}

func integer(v Value) int32 { return int32(v.Bits) }

func double(v Value) float64 { return math.Float64frombits(v.Bits) }

func spelled(v Value) string {
	var s []byte
	for _, c := range v.Elems {
		s = append(s, byte(c.Bits))
	}
	return string(s)
}
