package unfold

import (
	"bytes"
	"go/format"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestExamples(t *testing.T) {
	for _, name := range []string{"parcels", "lending-java"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out, again := t.TempDir(), t.TempDir()
			r, err := Write(t.Context(), "../../examples/"+name, out, Options{})
			if err != nil || len(r.Warnings) > 0 || len(r.Methods) < 40 {
				t.Fatal(err, r)
			}
			if _, err := Write(t.Context(), "../../examples/"+name, again, Options{}); err != nil {
				t.Fatal(err)
			}
			// These flags stop javac once it has parsed.
			javac := exec.Command("javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8",
				"-XDshould-stop.ifError=PARSE", "-XDshould-stop.ifNoError=PARSE")
			for _, m := range r.Methods {
				content := read(t, out, m.File)
				if !bytes.Equal(content, read(t, again, m.File)) {
					t.Errorf("%s differs between runs", m.File)
				}
				lines := strings.Split(string(content), "\n")
				first, last := lines[m.Start-1], lines[m.End-1]
				margin := first[:len(first)-len(strings.TrimLeft(first, " "))]
				if !strings.Contains(first, " scenario(") || last != margin+"}" {
					t.Errorf("%s: the method runs from %q to %q", m.File, first, last)
				}
				if r.Language == "java" {
					javac.Args = append(javac.Args, filepath.Join(out, m.File))
				} else if formatted, err := format.Source(content); err != nil || !bytes.Equal(formatted, content) {
					t.Errorf("%s is not as gofmt would have it: %v", m.File, err)
				}
			}
			if r.Language == "java" {
				if output, err := javac.CombinedOutput(); err != nil {
					t.Errorf("%v\n%s", err, output)
				}
			}
		})
	}
}

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestAKeptIndexGivesOnlyMethodsInItsFolder(t *testing.T) {
	out := t.TempDir()
	if err := os.WriteFile(filepath.Join(out, IndexName), read(t, "testdata", "index-v1.json"), 0o600); err != nil {
		t.Fatal(err)
	}
	if files, err := earlierFiles(out); err != nil || !maps.Equal(files, map[string]bool{"a_feature/line2.go": true}) {
		t.Error(files, err)
	}
}
