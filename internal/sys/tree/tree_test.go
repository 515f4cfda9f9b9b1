package tree

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func isCopy(path string) bool { return strings.Contains(path, "test-classes") }

func TestCopyKeepsDates(t *testing.T) {
	from, to, date := t.TempDir(), t.TempDir(), time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC)
	old := filepath.Join(from, "Old.class")
	if err := errors.Join(os.WriteFile(old, nil, 0o600), os.Chtimes(old, date, date), Copy(from, to, isCopy)); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(filepath.Join(to, "Old.class")); err != nil || !info.ModTime().Equal(date) {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAMirrorHasTestClassesButNoCopiesOfFeatures(t *testing.T) {
	root := t.TempDir()
	classes := filepath.Join("target", "test-classes")
	if err := os.MkdirAll(filepath.Join(root, classes), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Steps.class", "a.feature"} {
		if err := os.WriteFile(filepath.Join(root, classes, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	copied, err := Mirror(root, t.TempDir(), isCopy)
	if err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(filepath.Join(copied, classes))
	if err != nil || len(entries) != 1 || entries[0].Name() != "Steps.class" {
		t.Errorf("got %v, %v", entries, err)
	}
}
