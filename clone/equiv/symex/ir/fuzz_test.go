package ir_test

import (
	"testing"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
)

const sample = `target triple = "x86_64-pc-linux-gnu"
%struct.p = type { i32, [2 x double], ptr }
%struct.q = type <{ i8, %struct.p }>
@text = private constant [3 x i8] c"a\0A\00", align 1
@first = global ptr getelementptr inbounds ([3 x i8], ptr @text, i64 0, i64 1)
@pair = global { i32, float } { i32 -1, float 0x3FF8000000000000 }
define i32 @f(i32 noundef %0, ptr byval(%struct.p) align 8 %1, ...) {
  %3 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  %4 = load i32, ptr %3
  %5 = getelementptr inbounds %struct.q, ptr %1, i32 0, i32 1, i32 1, i32 %4
  %6 = icmp slt i32 %4, 10
  br i1 %6, label %7, label %11
7:
  %8 = call { i64, i8 } @g(ptr @text, double 1.5e+00)
  %9 = extractvalue { i64, i8 } %8, 1
  %10 = sext i8 %9 to i32
  switch i32 %10, label %11 [
    i32 1, label %7
  ]
11:
  %12 = phi i32 [ 0, %2 ], [ %10, %7 ]
  %13 = add nsw i32 %12, 1
  %14 = select i1 %6, i32 %13, i32 undef
  %15 = fneg double 2.0
  ret i32 %14
}
`

func TestSampleIsUnderstood(t *testing.T) {
	m := ir.Parse([]byte(sample))
	if f := m.Functions["f"]; f == nil || len(f.Blocks) != 3 || len(m.Globals) != 3 {
		t.Fatalf("got %+v", m)
	}
	for _, block := range m.Functions["f"].Blocks {
		for _, in := range block {
			if in.Op == ir.Unknown {
				t.Errorf("%q is not understood", in.Text)
			}
		}
	}
}

// FuzzParse requires that what is read refers only to blocks and registers that exist, and has a layout.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("%a = type { %a }\n@g = global %a zeroinitializer\n")
	f.Fuzz(func(t *testing.T, text string) {
		m := ir.Parse([]byte(text))
		for name, g := range m.Globals {
			if g.Init != nil && g.Init.Type.Size() < 0 {
				t.Errorf("%s has size %d", name, g.Init.Type.Size())
			}
		}
		for _, fn := range m.Functions {
			for _, block := range fn.Blocks {
				for _, in := range block {
					ok := in.Dest < fn.Registers && in.Site < m.Sites && (in.Type == nil || in.Type.Size() >= 0)
					for _, target := range in.Targets {
						ok = ok && target < len(fn.Blocks)
					}
					for _, a := range in.Args {
						ok = ok && (a.Form != ir.Register || a.Register < fn.Registers)
					}
					if !ok {
						t.Errorf("%+v does not fit its function", in)
					}
				}
			}
		}
	})
}
