package jvm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bddup/bddup/trace/runner"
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

func TestABuildStartsInTheAggregatorBesideItsModules(t *testing.T) {
	root := t.TempDir()
	write(t, root, "parent/pom.xml", "<module>../app</module>")
	write(t, root, "parent/mvnw", "")
	write(t, root, "app/pom.xml", "")
	for dir, want := range map[string]string{
		".": " test", "app": " test --projects ../app --also-make", "parent": "the folder that holds them, " + root,
	} {
		o := runner.Config{Dir: filepath.Join(root, dir)}
		command, err := findBuild(o.Dir).testCommand(o)
		got := strings.Join(command.Args, " ")
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, want) || err == nil && command.Dir != filepath.Join(root, "parent") {
			t.Errorf("%s: got %q in %s, want %q", dir, got, command.Dir, want)
		}
	}
}
