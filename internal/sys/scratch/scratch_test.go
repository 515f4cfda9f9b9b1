package scratch

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func names(t *testing.T, dir string) (all []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		all = append(all, e.Name())
	}
	return all
}

// asLaterRun searches a folder that this process may have searched already.
func asLaterRun(dir string) {
	reclaimed.Delete(dir)
	Reclaim(dir)
}

func TestOnlyAbandonedFoldersAreReclaimed(t *testing.T) {
	parent, elsewhere := t.TempDir(), t.TempDir()
	used, err := Beside(filepath.Join(parent, "file"))
	if err != nil {
		t.Fatal(err)
	}
	defer used.Remove()
	want := []string{".bddup-baseline.json", "bddup-cache-0", "bddup-notes.tmp", filepath.Base(used.Path)}
	for _, name := range append(slices.Clone(want), Abandoned(), name("bddup-")) {
		if err := os.MkdirAll(filepath.Join(parent, name, "content"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if link := Abandoned(); os.Symlink(elsewhere, filepath.Join(parent, link)) == nil {
		want = append(want, link)
	}
	asLaterRun(parent)
	if slices.Sort(want); !slices.Equal(names(t, parent), want) {
		t.Errorf("got %q, want %q", names(t, parent), want)
	}
}

func TestNoFolderIsReclaimedWhileItIsBeingMade(t *testing.T) {
	parent := t.TempDir()
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			for range 200 {
				d, err := Beside(filepath.Join(parent, "file"))
				if err != nil {
					t.Error(err)
					return
				}
				if asLaterRun(parent); d.Room() != nil {
					t.Errorf("%s is gone", d.Path)
				}
				d.Remove()
			}
		})
	}
	runs.Wait()
}
