package jvm

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestMutantsActAsPitestsOwn also compiles the mutator with all warnings on.
func TestMutantsActAsPitestsOwn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	bin := must(findJDK())(t)
	names := must(mutatorSources.Unpack(dir))(t)
	jars := append(must(pitest.find(t.Context(), findBuild(dir), dir))(t), must(Agent(t.Context(), dir))(t), "checks")
	if err := os.CopyFS(dir, os.DirFS("testdata/mutants")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "sources.json"), listSources(dir, dir), 0o600); err != nil {
		t.Fatal(err)
	}
	classPath := strings.Join(jars, string(os.PathListSeparator))
	javac := []string{filepath.Join(bin, "javac"), "-J-XX:TieredStopAtLevel=1", "-g", "-encoding", "UTF-8", "-d"}
	for _, command := range [][]string{
		slices.Concat(javac, []string{"classes", "shop/Sample.java"}),
		slices.Concat(javac, []string{"checks", "-Xlint:all,-path", "-Werror", "-cp", classPath}, names,
			[]string{"SchemataCheck.java", "Switch.java"}),
	} {
		if err := run(t.Context(), dir, command); err != nil {
			t.Fatal(err)
		}
	}
	check := exec.CommandContext(t.Context(), filepath.Join(bin, "java"), "-XX:TieredStopAtLevel=1",
		"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", classPath, "bddup.mutator.SchemataCheck")
	check.Dir, check.Stderr = dir, t.Output()
	check.Env = append(check.Environ(), "BDDUP_REACHED="+filepath.Join(dir, "reached"))
	got := strings.Split(string(must(check.Output())(t)), "\n")
	want := strings.Split(string(read(dir, "want.txt")), "\n")
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("unwanted: %s", line)
		}
	}
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("missing: %s", line)
		}
	}
}

func TestSourcesAreListedFromTheProjectsFolder(t *testing.T) {
	root := t.TempDir()
	for _, file := range []string{"app/src/Cart.kt", "core/src/main/java/Cart.kt", "core/target/generated/Made.java"} {
		path := filepath.Join(root, file)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte("package a.shop"), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	var got map[string][]struct{ File string }
	if err := json.Unmarshal(listSources(root, filepath.Join(root, "app")), &got); err != nil {
		t.Fatal(err)
	}
	want := []struct{ File string }{{"src/Cart.kt"}, {"../core/src/main/java/Cart.kt"}}
	if len(got) != 1 || !slices.Equal(got["a/shop/Cart.kt"], want) {
		t.Errorf("got %v, want only a/shop/Cart.kt with %v", got, want)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
