package java_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/clone/equiv/java"
	"github.com/bddup/bddup/clone/equiv/subject"
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "bddup-java-")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }() // it is in the temporary folder
		err = os.Setenv("BDDUP_CACHE", dir)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, paper bool) subject.Language {
	limits := subject.Limits{Tests: 100, Elements: 100, Timeout: time.Second, Seed: 1, PaperFilters: paper}
	l := must(java.Open(context.Background(), must(filepath.EvalSymlinks(t.TempDir())), limits))
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func extract(t *testing.T, l subject.Language, file string) (functions []*subject.Function, leftOut []subject.LeftOut, lines []string) {
	functions, leftOut, err := l.Extract(t.Context(), []string{file})
	if err != nil {
		t.Fatal(err)
	}
	return functions, leftOut, strings.Split(string(must(os.ReadFile(file))), "\n")
}

func TestFilters(t *testing.T) {
	for column, paper := range []bool{false, true} {
		l := open(t, paper)
		functions, leftOut, lines := extract(t, l, "testdata/Filters.java")
		got := map[int]subject.LeftOut{}
		for _, f := range functions {
			if _, err := l.Prepare(t.Context(), f); err != nil {
				t.Errorf("%s: %v", f.Name, err)
			}
			got[f.Line] = subject.LeftOut{Kind: "kept"}
		}
		for _, left := range leftOut {
			got[left.Line] = left
		}
		for i, line := range lines {
			if want := regexp.MustCompile(`// (.*) \| (.*)`).FindStringSubmatch(line); want != nil && got[i+1].Kind != want[1+column] {
				t.Errorf("with the paper's filters %v, got %+v for\n%s", paper, got[i+1], line)
			}
		}
	}
}

func TestFileThatDoesNotParse(t *testing.T) {
	file := filepath.Join(t.TempDir(), "Broken.java")
	if err := os.WriteFile(file, []byte("class Broken {\n  int f( {\n}"), 0o600); err != nil {
		t.Fatal(err)
	}
	functions, leftOut, _ := extract(t, open(t, false), file)
	if len(functions) != 0 || len(leftOut) != 1 || !strings.HasPrefix(leftOut[0].Detail, "line 2: ") {
		t.Errorf("got %v and %v", functions, leftOut)
	}
}

func TestTwins(t *testing.T) {
	functions, leftOut, _ := extract(t, open(t, false), "testdata/Twins.java")
	if len(leftOut) > 0 || len(functions) == 0 {
		t.Fatalf("left out: %v", leftOut)
	}
	for i, a := range functions {
		for _, b := range functions[:i] {
			if want := strings.TrimRight(a.Name, "12") == strings.TrimRight(b.Name, "12"); want != (a.Normal == b.Normal) {
				t.Errorf("%s and %s: want twins to be %v", a.Name, b.Name, want)
			}
		}
	}
}

func describe(o subject.Outcome) string {
	if o.Status != subject.Finished {
		return string(o.Status)
	}
	parts := []string{o.Result}
	if o.Thrown != "" {
		parts = append(parts, "throws "+o.Thrown)
	}
	if changed := strings.Join(o.Args, ""); changed != "" {
		parts = append(parts, "argument "+changed)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Globals)) {
		parts = append(parts, name+"="+o.Globals[name])
	}
	if o.Printed != "" {
		parts = append(parts, fmt.Sprintf("prints %q", o.Printed))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func TestCalls(t *testing.T) {
	l := open(t, false)
	functions, leftOut, lines := extract(t, l, "testdata/Calls.java")
	var inputs []subject.Input
	var want []string
	for i, line := range lines {
		if call := regexp.MustCompile(`// (\{.*\}) -> (.*)`).FindStringSubmatch(line); call != nil {
			var in subject.Input
			if err := json.Unmarshal([]byte(call[1]), &in); err != nil {
				t.Fatal(err)
			}
			inputs, want = append(inputs, in), append(want, call[2])
			continue
		} else if inputs == nil {
			continue
		}
		if at := slices.IndexFunc(functions, func(f *subject.Function) bool { return f.Line == i+1 }); at < 0 {
			t.Errorf("line %d is among %v", i+1, leftOut)
		} else if p, err := l.Prepare(t.Context(), functions[at]); err != nil {
			t.Errorf("%s: %v", functions[at].Name, err)
		} else {
			for j, o := range must(p.Run(t.Context(), inputs, subject.Mode{})) {
				if got := describe(o); got != want[j] {
					t.Errorf("%s, call %d: got %s (%s), want %s", functions[at].Name, j+1, got, o.Detail, want[j])
				}
			}
		}
		inputs, want = nil, nil
	}
}

func TestSearchFindsNeedlesAndRepeats(t *testing.T) {
	l := open(t, false)
	functions, leftOut, _ := extract(t, l, "testdata/Needles.java")
	if len(leftOut) > 0 || len(functions) == 0 {
		t.Fatalf("left out: %v", leftOut)
	}
	for _, f := range functions {
		p := must(l.Prepare(t.Context(), f))
		found := must(p.Explore(t.Context()))
		if !slices.ContainsFunc(must(p.Run(t.Context(), found.Inputs, subject.Mode{})), func(o subject.Outcome) bool { return o.Result == "true" }) {
			t.Errorf("%s is true for none of %d inputs", f.Name, len(found.Inputs))
		}
		if !reflect.DeepEqual(found, must(p.Explore(t.Context()))) {
			t.Errorf("%s: a second search found other inputs", f.Name)
		}
	}
}

func TestMissingJDK(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("JAVA_HOME", "")
	if _, err := java.Open(t.Context(), t.TempDir(), subject.Limits{}); err == nil || !strings.Contains(err.Error(), "apt-get install default-jdk") {
		t.Errorf("got %v", err)
	}
}

func TestWorkerCompilesWithoutWarnings(t *testing.T) {
	flags := []string{"-J-XX:TieredStopAtLevel=1", "-Xlint:all", "-Werror", "-proc:none", "-d", t.TempDir()}
	flags = append(flags, "../../../internal/sys/jdk/Json.java")
	if output, err := exec.Command("javac", append(flags, must(filepath.Glob("worker/*.java"))...)...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
