package syntax

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, files map[string]string) {
	t.Helper()
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func list(t *testing.T, paths ...string) string {
	t.Helper()
	files, err := List(paths)
	if err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(strings.Join(files, " "))
}

func TestListIgnoresWhatGitDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	git := func(args ...string) []string {
		out, err := exec.CommandContext(t.Context(), "git", args...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(string(out))
	}
	git("init", "-q", ".")
	const names = "a.go b.c gen/a.go gen/keep.go src/a.go src/b.c src/x_gen.go src/gen/a.go src/deep/er/a.go src/deep/b.c"
	for _, name := range strings.Fields(names) {
		write(t, map[string]string{name: ""})
	}
	for _, ignores := range [][2]string{
		{"gen/", ""}, {"/gen", ""}, {"*.c\r\n# a.go\r\n", "!b.c"}, {"\ufeff*_gen.go  ", "/a.go"}, {"gen/*\n!gen/keep.go", "deep/"},
		{"gen\n!gen/keep.go", ""}, {"**/gen/a.go", "deep/**"}, {"src/**/a.go", ""}, {"*\n!*/\n!*.go", ""}, {"*.c\n!src", ""},
		{"/*\n!/src", "[ab].c"}, {"[!a].c", ""}, {"src/*.go", ""}, {"a.go/", "deep/**/b.c"}, {"src/**\n!src/a.go", ""},
	} {
		write(t, map[string]string{".gitignore": ignores[0], "src/.gitignore": ignores[1]})
		for _, dir := range []string{".", "src"} {
			want := git("ls-files", "--others", "--exclude-per-directory=.gitignore", dir)
			want = slices.DeleteFunc(want, func(name string) bool { return strings.HasSuffix(name, ".gitignore") })
			if got := list(t, dir); got != strings.Join(want, " ") && len(want) > 0 {
				t.Errorf("%q in %s:\n got %s\nwant %s", ignores, dir, got, strings.Join(want, " "))
			}
		}
	}
	write(t, map[string]string{".gitignore": "gen/\n*.c"})
	if got := list(t, "gen", "b.c"); got != "b.c gen/a.go gen/keep.go" {
		t.Errorf("named although ignored: %s", got)
	}
}

func TestListGivesEachFileOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, map[string]string{"src/m.go": "", "src/notes.txt": "", "other/o.java": ""})
	for link, target := range map[string]string{"src/loop": "..", "src/a.go": "m.go", "src/z.go": "m.go",
		"src/self.go": "self.go", "src/o.java": "../other/o.java", "alias": "src"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	if got := list(t, "alias", "src", "./src/m.go"); got != "alias/o.java src/m.go" {
		t.Errorf("got %s", got)
	}
}

func TestReadDecodes(t *testing.T) {
	t.Chdir(t.TempDir())
	for content, want := range map[string]string{
		"\xff\xfea\x00\xe9\x00": "aé", "a\xe9": "a\ufffd", "\ufeffa\rb\r\nc": "a\nb\r\nc",
	} {
		write(t, map[string]string{"a.c": content})
		if got, err := Read("a.c"); got != want || err != nil {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}
