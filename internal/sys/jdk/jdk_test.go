//go:build unix

package jdk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestBin(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	in := func(path string) string { return filepath.Join(dir, path) }
	for _, bin := range []string{"chosen/bin", "usual/bin"} {
		err = errors.Join(err, os.MkdirAll(in(bin), 0o700), os.WriteFile(in(bin+"/javac"), nil, 0o700))
	}
	if err = errors.Join(err, os.Symlink(in("usual/bin/javac"), in("javac"))); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ home, path, want string }{
		"JAVA_HOME wins":                 {in("chosen"), dir, in("chosen/bin")},
		"a link on PATH is followed":     {"", dir, in("usual/bin")},
		"a JAVA_HOME without a compiler": {in("jre"), dir, in("usual/bin")},
		"none":                           {"", in("jre"), ""},
	} {
		t.Setenv("JAVA_HOME", c.home)
		t.Setenv("PATH", c.path)
		if got, err := Bin(); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
