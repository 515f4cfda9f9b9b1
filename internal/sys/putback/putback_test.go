package putback

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"
)

const failing, passing = "3 scenarios (2 passed, 1 failed)\n", "ok  \tshop\t0.01s\n"

// project returns the rules for a folder, and functions that write and check its files. "" stands for no file.
func project(t *testing.T) (r Reports, write, want func(name, content string)) {
	r = Reports{Root: t.TempDir(), Skip: regexp.MustCompile("^testdata$"), Start: regexp.MustCompile("^<testsuite")}
	r.Endings = []string{"", ".txt", ".xml"}
	t.Setenv("BDDUP_CACHE", filepath.Join(r.Root, "cache"))
	write = func(name, content string) {
		if err := os.WriteFile(filepath.Join(r.Root, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return r, write, func(name, content string) {
		t.Helper()
		if got, _ := os.ReadFile(filepath.Join(r.Root, name)); string(got) != content {
			t.Errorf("%s holds %q, want %q", name, got, content)
		}
	}
}

func start(t *testing.T, run string, r Reports) (Journal, func() error) {
	j, err := Of(run)
	if err != nil {
		t.Fatal(err)
	}
	restore, err := j.Start(r)
	if err != nil {
		t.Fatal(err)
	}
	return j, restore
}

func TestWhatIsPutBack(t *testing.T) {
	files := []struct{ name, before, during, after string }{
		{"replaced.txt", failing, passing, failing},
		{"new.txt", "", passing, ""},
		{"junit.xml", "<testsuite>", "<testsuite> ", "<testsuite>"},
		{"program", "old", "with probes", "old"},
		{"added-to.txt", failing, failing + passing, failing + passing},
		{"notes.txt", "ok then", "edited", "edited"},
		{"new-notes.txt", "", "3 scenarios to write", "3 scenarios to write"},
	}
	r, write, want := project(t)
	for _, f := range files {
		if f.before != "" {
			write(f.name, f.before)
		}
	}
	j, restore := start(t, "run", r)
	if err := j.Keep(filepath.Join(r.Root, "program")); err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		write(f.name, f.during)
	}
	if err := restore(); err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		want(f.name, f.after)
	}
}

func TestTheNextRunUndoesAKilledOneButNotLaterWork(t *testing.T) {
	r, write, want := project(t)
	write("falsified.txt", failing)
	write("renewed.txt", failing)
	j, restore := start(t, "run", r)
	// A copy of a journal is one that no run holds.
	if err := os.CopyFS(string(j)+"-killed", os.DirFS(string(j))); err != nil {
		t.Fatal(err)
	}
	if err := restore(); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"falsified.txt", "renewed.txt", "new.txt"} {
		write(name, passing)
	}
	if err := os.Chtimes(filepath.Join(r.Root, "renewed.txt"), time.Time{}, time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	_, restore = start(t, "next", r)
	if err := restore(); err != nil {
		t.Fatal(err)
	}
	want("falsified.txt", failing)
	want("renewed.txt", passing)
	want("new.txt", "")
}

func TestMentioned(t *testing.T) {
	t.Setenv("OUT", "/out")
	got := Mentioned("/a/b", `"junit:/x/j.xml,json:../c.json" >${OUT}/t.log -d=/r/test-results
		local/l.xml /usr/bin /tmp https://host/secret.json`)
	if want := []string{"/x/j.xml", "/a/c.json", "/out/t.log", "/r/test-results"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
