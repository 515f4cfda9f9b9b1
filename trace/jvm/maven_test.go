package jvm

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestMavenRoot(t *testing.T) {
	top := t.TempDir()
	if err := os.CopyFS(top, fstest.MapFS{
		"pom.xml": {Data: []byte(`<module>libs/core</module> <module> ./apps/ </module> <module>x/y/pom.xml</module>
			<!-- <module>old</module> -->`)},
		"apps/pom.xml": {Data: []byte("<module>web/shop</module>")},
	}); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]string{
		"libs/core": ".", "apps/web/shop": ".", "x/y": ".", "old": "old", "core": "core", "apps/shop": "apps/shop",
	} {
		if got := mavenRoot(filepath.Join(top, dir)); got != filepath.Join(top, want) {
			t.Errorf("%s belongs to %s, want %s", dir, got, want)
		}
	}
}
