package gherkin

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bddup/bddup/internal/sys/git"
)

func tree(t *testing.T, files fstest.MapFS) string {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestFind(t *testing.T) {
	want := []string{"a.feature", "a/b.feature", "bin/E.FEATURE", "build/c.feature", "target/d.feature", "x.feature.md"}
	files := fstest.MapFS{}
	for _, name := range append(strings.Fields(`notes.txt ._a.feature .git/x.feature vendor/x.feature a/node_modules/x.feature
		m/pom.xml m/target/x.feature g/build.gradle.kts g/build/x.feature g/out/x.feature g/bin/x.feature
		n/n.csproj n/bin/x.feature n/obj/x.feature j/package.json j/dist/x.feature
		env/pyvenv.cfg env/x.feature lib/site-packages/x.feature x.md`), want...) {
		files[name] = &fstest.MapFile{}
	}
	if got, err := Find(tree(t, files)); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestFindLeavesOutWhatGitIgnores(t *testing.T) {
	root := tree(t, fstest.MapFS{
		".gitignore": {Data: []byte("made/\nkept/\n*.local.feature\n")}, "a.feature": {}, "a.local.feature": {},
		"made/deep/b.feature": {}, "kept/c.feature": {},
		"inner/.gitignore": {Data: []byte("out\n")}, "inner/d.feature": {}, "inner/out/e.feature": {},
	})
	if got, _ := Find(root); strings.Join(got, " ") != "a.feature inner/d.feature" {
		t.Errorf("without a repository: got %q", got)
	}
	for _, args := range []string{"init", "add -f kept", "init inner"} {
		if _, err := git.Run(t.Context(), root, "", strings.Fields(args)...); err != nil {
			t.Fatal(err)
		}
	}
	// A folder that the user names is read, ignored or not.
	for dir, want := range map[string]string{
		".": "a.feature inner/d.feature kept/c.feature", "made": "deep/b.feature", "made/deep": "b.feature",
	} {
		if got, err := Find(filepath.Join(root, dir)); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v, want %s", dir, got, err, want)
		}
	}
}

func TestExclude(t *testing.T) {
	root := tree(t, fstest.MapFS{"a.feature": {}, "t/a.feature": {}, "t/old/b.feature": {}, "told/c.feature": {}})
	for glob, want := range map[string]string{
		"t":            "a.feature told/c.feature",
		"./t/old/":     "a.feature t/a.feature told/c.feature",
		"old":          "a.feature t/a.feature told/c.feature",
		"a.feature":    "t/old/b.feature told/c.feature",
		"./a.feature":  "t/a.feature t/old/b.feature told/c.feature",
		"t*/**/[bc].*": "a.feature t/a.feature",
	} {
		if got, _ := Open(root, Options{Exclude: []string{glob}}).Find(); strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", glob, got, want)
		}
	}
}

func TestFindFollowsLinksOnce(t *testing.T) {
	top := tree(t, fstest.MapFS{"root/z/a.feature": {}, "shared/b.feature": {}, "neighbour.feature": {}})
	for link, target := range map[string]string{
		"root/alias": "z", "root/alias.feature": "z/a.feature", "root/z/loop": "..", "root/up": "..",
		"root/self": "self", "root/common": "../shared", "shared/back": "../root",
	} {
		if err := os.Symlink(target, filepath.Join(top, link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	want := []string{"common/b.feature", "z/a.feature"}
	if got, err := Find(filepath.Join(top, "root")); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestLoadReportsEveryBadFile(t *testing.T) {
	root := tree(t, fstest.MapFS{
		"a.feature": {Data: []byte("junk")}, "b/good.feature": {Data: []byte(everything)}, "c.feature": {Data: []byte("\njunk")},
	})
	file, err := Load(root)
	if err == nil || !strings.HasPrefix(err.Error(), "a.feature:1: ") || !strings.Contains(err.Error(), "\nc.feature:2: ") {
		t.Errorf("got error %v", err)
	}
	if len(file.Scenarios) != 3 || file.Scenarios[0].File != "b/good.feature" {
		t.Errorf("got %+v", file.Scenarios)
	}
	_, err = Load(filepath.Join(root, "absent"))
	if _, ok := errors.AsType[*Problem](err); !ok || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got error %v for a missing root", err)
	}
}
