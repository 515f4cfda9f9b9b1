package buildtags

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFor(t *testing.T) {
	const never = "never"
	for header, want := range map[string]string{
		"":                                 "",
		"//go:build bdd":                   "bdd",
		"// +build bdd":                    "bdd",
		"//go:build bdd && slow":           "bdd slow",
		"//go:build bdd || slow":           "bdd",
		"//go:build !short":                "",
		"//go:build bdd && !(fast || dry)": "bdd",
		"//go:build bdd && go1.21":         "bdd",
		"//go:build bdd && go1.999":        never,
		"//go:build bdd && plan9":          never,
		"//go:build ignore":                never,
	} {
		tags, ok := For("a_test.go", []byte(header+"\n\npackage a\n"))
		got := strings.Join(tags, " ")
		if !ok {
			got = never
		}
		if got != want {
			t.Errorf("%q needs %q, want %q", header, got, want)
		}
	}
}

func TestASuiteWithoutTagsNeedsNone(t *testing.T) {
	dir := t.TempDir()
	write := func(name, source string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	const suite = "package a\n\nvar _ = godog.TestSuite{}\n"
	paths := []string{write("steps_test.go", "package a\n"), write("slow_test.go", "//go:build slow\n\n"+suite)}
	if got := Needed(paths); strings.Join(got, " ") != "slow" {
		t.Errorf("the only suite needs %q, want slow", got)
	}
	if got := Needed(append(paths, write("plain_test.go", suite))); len(got) > 0 {
		t.Errorf("got %q, want no tags", got)
	}
}
