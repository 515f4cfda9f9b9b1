//go:build unix

package detector_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/inject/detector"
)

const twin = `package p

func f%s(a, b int) int {
	if a > b {
		return a*b + 17
	}
	return b - a
}
`

// twins has a function on lines 3 to 8 for each language. C's is not in ASCII.
var twins = map[string]string{
	"go":   twin,
	"c":    "// \xe9\n\nint f%s(int a, int b) {\n\tif (a > b) {\n\t\treturn a*b + 17;\n\t}\n\treturn b - a;\n}\n",
	"java": "class C%s {\n\nint f(int a, int b) {\n\tif (a > b) {\n\t\treturn a*b + 17;\n\t}\n\treturn b - a;\n}}\n",
}

func run(t *testing.T, spec string, timeout time.Duration) detector.Outcome {
	t.Helper()
	return runOn(t, spec, "go", timeout)
}

func runOn(t *testing.T, spec, language string, timeout time.Duration) detector.Outcome {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "it's here")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a", "b"} {
		if err := os.WriteFile(filepath.Join(dir, name+"."+language), fmt.Appendf(nil, twins[language], name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	tool, err := detector.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	o, err := tool.Run(t.Context(), detector.Job{Dir: dir, Language: language, MinTokens: 15, Timeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

const both = "[[{a.go 3 8} {b.go 3 8}]]"

// bddup's own variants need its executable, so the end-to-end tests run those.
func TestShippedToolsFindATwin(t *testing.T) {
	for _, c := range []struct{ tool, language, want string }{
		{"cpd", "go", both},
		{"cpd-tuned", "java", "[[{a.java 1 8} {b.java 1 8}]]"},
		{"jscpd", "go", both},
		{"jscpd-tuned", "go", "[[{a.go 1 8} {b.go 1 8}]]"},
		{"dupl", "go", "[[{a.go 1 8} {b.go 1 8}]]"},
		{"sim", "c", "[[{a.c 3 8} {b.c 3 8}]]"},
		{"sim", "java", "[[{a.java 1 8} {b.java 1 8}]]"},
	} {
		t.Run(c.tool+" on "+c.language, func(t *testing.T) {
			t.Parallel()
			o := runOn(t, c.tool, c.language, 0)
			for _, class := range o.Classes {
				slices.SortFunc(class, func(a, b detector.Fragment) int { return strings.Compare(a.File, b.File) })
			}
			if o.Status != detector.Finished || fmt.Sprint(o.Classes) != c.want || o.PeakBytes == 0 {
				t.Errorf("got %+v, want %s", o, c.want)
			}
		})
	}
}

func version(t *testing.T, spec, language string) string {
	t.Helper()
	tool, err := detector.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	v, err := tool.Version(t.Context(), language)
	if err != nil {
		return err.Error()
	}
	return v
}

func TestShippedToolsTellTheirVersions(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"cpd", "c", "PMD 7."}, {"jscpd", "c", "jscpd 5."}, {"sim", "c", "Build "}, {"dupl", "go", "v1."},
		{"dupl", "c", "dupl cannot read c"}, {"sim", "go", "sim cannot read go"},
	} {
		if got := version(t, c[0], c[1]); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestAnEditedScriptIsAnotherVersion(t *testing.T) {
	script := filepath.Join(t.TempDir(), "detect.sh")
	var versions []string
	for _, content := range []string{"true", "true", "exit"} {
		if err := os.WriteFile(script, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		versions = append(versions, version(t, "sh '"+script+"'", "go"))
	}
	if versions[0] != versions[1] || versions[1] == versions[2] {
		t.Errorf("got %q", versions)
	}
}

func TestAnyCommandCanReport(t *testing.T) {
	for script, want := range map[string]string{
		`echo "a.go,3,8,$0/b.go,3,8"`:                                       both,
		`echo FileA,Start,End,FileB,Start,End; echo a.go, 3, 8, b.go, 3, 8`: both,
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

func TestOurMemoryDoesNotCountAsTheTools(t *testing.T) {
	ours := bytes.Repeat([]byte{1}, 64<<20)
	if o := run(t, "sh -c 'sleep 0.3'", 0); o.PeakBytes == 0 || o.PeakBytes >= int64(len(ours)) {
		t.Errorf("got %+v", o)
	}
	runtime.KeepAlive(ours)
}

func TestAHangIsNoMiss(t *testing.T) {
	if o := run(t, "sh -c 'sleep 600 & wait'", 50*time.Millisecond); o.Status != detector.TimedOut {
		t.Errorf("got %+v", o)
	}
}
