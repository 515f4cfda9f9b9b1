package jvm

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestMavenBuild(t *testing.T) {
	top := t.TempDir()
	if err := os.CopyFS(top, fstest.MapFS{
		"pom.xml": {Data: []byte(`<module>libs/core</module> <module> ./apps/ </module> <module>x/y/pom.xml</module>
			<!-- <module>old</module> -->`)},
		"apps/pom.xml":        {Data: []byte("<module>web/shop</module>")},
		"flat/parent/pom.xml": {Data: []byte("<module>../core</module> <module>../web/app</module>")},
		"flat/.git/HEAD":      {},
		"flat/core/pom.xml":   {},
		"other/pom.xml":       {Data: []byte("<module>../flat/lone</module>")},
	}); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string][2]string{
		"libs/core": {".", "."}, "apps/web/shop": {".", "."}, "x/y": {".", "."},
		"old": {"old", "old"}, "core": {"core", "core"}, "apps/shop": {"apps/shop", "apps/shop"},
		"flat/core": {"flat/parent", "flat"}, "flat/web/app": {"flat/parent", "flat"},
		"flat/parent": {"flat/parent", "flat"}, "flat/lone": {"flat/lone", "flat/lone"},
	} {
		aggregator, root := mavenBuild(filepath.Join(top, dir))
		if aggregator != filepath.Join(top, want[0]) || root != filepath.Join(top, want[1]) {
			t.Errorf("%s belongs to %s in %s, want %s", dir, aggregator, root, want)
		}
	}
}
