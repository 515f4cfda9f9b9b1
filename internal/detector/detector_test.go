//go:build unix

package detector_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/internal/detector"
)

const twin = `package p

func f%s(a, b int) int {
	if a > b {
		return a*b + 17
	}
	return b - a
}
`

func run(t *testing.T, spec string, timeout time.Duration) detector.Outcome {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "it's here")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a", "b"} {
		if err := os.WriteFile(filepath.Join(dir, name+".go"), fmt.Appendf(nil, twin, name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	tool, err := detector.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	o, err := tool.Run(t.Context(), detector.Job{Dir: dir, Language: "go", MinTokens: 15, Timeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

const both = "[[{a.go 3 8} {b.go 3 8}]]"

func TestShippedToolsFindATwin(t *testing.T) {
	for _, name := range []string{"cpd", "jscpd"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if o := run(t, name, 0); o.Status != detector.Finished || fmt.Sprint(o.Classes) != both || o.PeakBytes < 1<<20 {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func TestAnyCommandCanReport(t *testing.T) {
	for script, want := range map[string]string{
		`echo "a.go,3,8,$0/b.go,3,8"`:                                       both,
		`echo fileA,start,end,fileB,start,end; echo a.go, 3, 8, b.go, 3, 8`: both,
		`echo "<c><clone><s file=\"a.go\" startline=\"3\" endline=\"8\"/><s file=\"b.go\" startline=\"3\" endline=\"8\"/></clone></c>"`: both,
		`echo noise; echo a.go,3,8,b.go,3,8 >"$1" # {out}`: both,
		`true`:                   "[]",
		`echo sorry >&2; exit 3`: "crashed: exit status 3: sorry",
		`kill -SEGV $$`:          "crashed: signal: segmentation fault",
		`echo Found 1 clone`:     "crashed: its report cannot be read: line 1 is not",
		`echo "<clones><clone>"`: "crashed: its report cannot be read: XML syntax error",
		`echo a.go,3,8,c.go,3,8`: "crashed: its report cannot be read: c.go, lines 3 to 8, is no part",
		`true # {out}`:           "crashed: its report cannot be read: it wrote none",
	} {
		script, out := strings.CutSuffix(script, " # {out}")
		o := run(t, "mine=sh -c '"+script+"' {dir}"+map[bool]string{true: " {out}"}[out], 0)
		got := fmt.Sprint(o.Status, ": ", o.Detail)
		if o.Status == detector.Finished {
			got = fmt.Sprint(o.Classes)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestAHangIsNoMiss(t *testing.T) {
	if o := run(t, "sh -c 'sleep 600 & wait'", 50*time.Millisecond); o.Status != detector.TimedOut {
		t.Errorf("got %+v", o)
	}
}
