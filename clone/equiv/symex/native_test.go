package symex

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bddup/bddup/clone/equiv/symex/machine"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// interpret gives what a call prints and then its result, or "" if its behaviour is undefined.
// It also checks that the terms of the result and of the path agree with the concrete values.
func interpret(t *testing.T, target Target, in Input) string {
	t.Helper()
	p := load(target, nil, 0)
	l, model := lay([]*Shape{&i32, &f64, &text}, in.Args)
	path := &machine.Path{Terms: &term.Builder{}, MaxSteps: defaultSteps, MaxBranches: maxBranches}
	c := p.newCall(path, l, model)
	if end := path.Try(func() { c.run(nil) }); end == machine.Undefined {
		return ""
	} else if end != machine.Returned {
		t.Fatalf("%s%v stopped: %v", target.Function, in.Args, path.Doubts)
	}
	known := map[*term.Term]uint64{}
	for _, d := range path.Decisions {
		if evaluate(d.Cond, model, known) != 1 {
			t.Errorf("%s%v does not meet a condition of its own path", target.Function, in.Args)
		}
	}
	if c.result.Sym != nil && evaluate(c.result.Sym, model, known) != c.result.Bits {
		t.Errorf("%s%v: the term of the result has another value", target.Function, in.Args)
	}
	var out strings.Builder
	for _, piece := range c.Printed {
		out.WriteString(piece.String())
	}
	return fmt.Sprint(out.String(), int64(c.result.Bits))
}

func evaluate(t *term.Term, model []uint64, known map[*term.Term]uint64) uint64 {
	switch v, ok := known[t]; {
	case ok || t == nil || t.Op == term.Undef:
		return v
	case t.Op == term.Const:
		return t.K
	case t.Op == term.Var:
		return model[t.K]
	}
	known[t] = term.Apply(t.Op, t.W, t.A.W, t.K, evaluate(t.A, model, known), evaluate(t.B, model, known), evaluate(t.C, model, known))
	return known[t]
}

func randomInput(r *rand.Rand) Input {
	s := Value{Elems: make([]Value, r.IntN(6))}
	for i := range s.Elems {
		const alphabet = "abcabc -+0179Z\t\xe9"
		s.Elems[i].Bits = uint64(alphabet[r.IntN(len(alphabet))])
	}
	x := math.Ldexp(r.NormFloat64(), r.IntN(20))
	return Input{Args: []Value{{Bits: uint64(uint32(r.Int32N(math.MaxInt32) << 1 >> r.IntN(32)))}, {Bits: math.Float64bits(x)}, s}}
}

// opaque rewrites IR with opaque pointers, which a clang before 15 does not print.
func opaque(t *testing.T, ir []byte) []byte {
	t.Helper()
	if strings.Contains(string(ir), "i8*") {
		ir = run(t, ir, "opt", "-S", "-opaque-pointers")
	}
	if !strings.Contains(string(ir), "alloca ptr") {
		t.Fatal("the pointers are not opaque")
	}
	return ir
}

func TestInterpreterAgreesWithNativeExecution(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("testdata/native.c")
	if err != nil {
		t.Fatal(err)
	}
	plain := compile(t, string(source))
	forms := [][]byte{plain, opaque(t, compile(t, string(source), "-g", "-fno-builtin", "-fno-discard-value-names"))}
	var calls strings.Builder
	var names, interpreted []string
	r := rand.New(rand.NewPCG(1, 2))
	for _, match := range regexp.MustCompile(`(?m)^CASE\((\w+)`).FindAllSubmatch(source, -1) {
		target := Target{IR: plain, Function: string(match[1]), Params: []Shape{i32, f64, text}}
		found, err := Explore(t.Context(), target, nil, Limits{Paths: 15, Effort: defaultEffort / 4, Backstop: patient.Backstop})
		if err != nil || len(found.Inputs) < 3 {
			t.Fatalf("%s: %+v, %v", target.Function, found, err)
		}
		inputs := found.Inputs
		for range 15 {
			inputs = append(inputs, randomInput(r))
		}
		for i, in := range inputs {
			target.IR = forms[i%2]
			out := interpret(t, target, in)
			if out == "" {
				t.Errorf("%s%v is taken to be undefined", target.Function, in.Args)
			}
			var s strings.Builder
			for _, c := range in.Args[2].Elems {
				fmt.Fprintf(&s, `\%03o`, c.Bits)
			}
			fmt.Fprintf(&calls, `printf("%%ld%%c", %s(%dL, (union { unsigned long b; double x; }){%dUL}.x, "%s"), 0);`+"\n",
				target.Function, integer(in.Args[0]), in.Args[1].Bits, &s)
			names, interpreted = append(names, fmt.Sprint(target.Function, in.Args)), append(interpreted, out)
		}
	}
	program := filepath.Join(t.TempDir(), "native")
	run(t, fmt.Appendf(nil, "%s%s\nint main(void) {\n%s}\n", headers, source, &calls),
		"clang", "-x", "c", "-", "-w", "-ffp-contract=off", "-lm", "-o", program)
	native := strings.Split(string(run(t, nil, program)), "\x00")
	if len(native) != len(names)+1 {
		t.Fatalf("%d native results for %d calls", len(native)-1, len(names))
	}
	for i, name := range names {
		if native[i] != interpreted[i] {
			t.Errorf("%s: native %q, interpreted %q", name, native[i], interpreted[i])
		}
	}
}
