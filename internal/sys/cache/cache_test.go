package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func useCache(t *testing.T) string {
	root := t.TempDir()
	t.Setenv("BDDUP_CACHE", root)
	return root
}

// entry returns the content of an entry, which is the given one if it is new.
func entry(t *testing.T, key, content string) string {
	t.Helper()
	dir, err := Entry("kind", key, func(draft, _ string) error {
		return os.WriteFile(filepath.Join(draft, "file"), []byte(content), 0o600)
	})
	got, readErr := os.ReadFile(filepath.Join(dir, "file"))
	if err := errors.Join(err, readErr); err != nil {
		t.Error(err)
	}
	return string(got)
}

func TestKeyKeepsPartsApart(t *testing.T) {
	seen := map[string]bool{}
	for _, parts := range [][]string{{}, {""}, {"ab"}, {"a", "b"}, {"a b"}, {`a" "b`}, {"ab", ""}, {"b", "a"}} {
		if seen[Key(parts...)] {
			t.Errorf("%q has the key of other parts", parts)
		}
		seen[Key(parts...)] = true
	}
}

func TestEntryIsFilledOnce(t *testing.T) {
	useCache(t)
	if got := entry(t, "a", "1") + entry(t, "a", "2") + entry(t, "b", "3"); got != "113" {
		t.Errorf("got %s, want 113", got)
	}
}

func TestFailedFillLeavesNothing(t *testing.T) {
	root := useCache(t)
	full := errors.New("disk full")
	_, err := Entry("kind", "a", func(draft, _ string) error {
		return errors.Join(os.WriteFile(filepath.Join(draft, "file"), nil, 0o600), full)
	})
	if left, _ := os.ReadDir(filepath.Join(root, "kind")); !errors.Is(err, full) || len(left) > 0 {
		t.Errorf("got %v, and the cache holds %v", err, left)
	}
}

func TestRacingRunsAgree(t *testing.T) {
	useCache(t)
	got := make([]string, 16)
	var runs sync.WaitGroup
	for i := range got {
		runs.Go(func() { got[i] = entry(t, "a", string(rune('a'+i))) })
	}
	runs.Wait()
	if all := strings.Join(got, ""); all != strings.Repeat(got[0], len(got)) {
		t.Errorf("the runs saw %s", all)
	}
}

func TestUnusedEntriesExpire(t *testing.T) {
	root := useCache(t)
	entry(t, "used", "old")
	entry(t, "unused", "old")
	then := time.Now().Add(-maxAge - time.Hour)
	for _, key := range []string{"used", "unused"} {
		if err := os.Chtimes(filepath.Join(root, "kind", key), then, then); err != nil {
			t.Fatal(err)
		}
	}
	Touch(filepath.Join(root, "kind", "used"))
	if used, unused := entry(t, "used", "new"), entry(t, "unused", "new"); used != "old" || unused != "new" {
		t.Errorf("the used entry is %s, and the unused one %s", used, unused)
	}
}

func TestFolderFallsBackToTemporaryOne(t *testing.T) {
	temporary := t.TempDir()
	file := filepath.Join(temporary, "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	useTemporary := func(dir string) {
		t.Setenv("TMPDIR", dir)
		t.Setenv("TMP", dir)
	}
	t.Setenv("BDDUP_CACHE", file)
	useTemporary(temporary)
	if dir, err := Folder("kind"); err != nil || filepath.Dir(filepath.Dir(dir)) != temporary {
		t.Errorf("got %q, %v", dir, err)
	}
	useTemporary(file)
	if _, err := Folder("kind"); err == nil || !strings.Contains(err.Error(), "set BDDUP_CACHE") {
		t.Errorf("with no writable folder: got %v", err)
	}
}

func TestEntryIsNotKeptIfTheCacheWasEmptiedMeanwhile(t *testing.T) {
	root := useCache(t)
	_, err := Entry("kind", "a", func(draft, _ string) error {
		return errors.Join(os.RemoveAll(root), os.MkdirAll(filepath.Join(draft, "second half"), 0o700))
	})
	if err == nil || !strings.Contains(err.Error(), "was emptied") || entry(t, "a", "whole") != "whole" {
		t.Errorf("got %v", err)
	}
}
