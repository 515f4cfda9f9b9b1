package tree_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/bddup/bddup/internal/sys/tree"
)

func TestFilesSkipsFoldersButNeverTheRoot(t *testing.T) {
	root := filepath.Join(t.TempDir(), "vendor")
	if err := os.CopyFS(root, fstest.MapFS{"b": {}, "a/vendor": {}, "vendor/c": {}}); err != nil {
		t.Fatal(err)
	}
	var got []string
	for path := range tree.Files(root, func(dir string) bool { return filepath.Base(dir) == "vendor" }) {
		got = append(got, tree.Relative(root, path))
	}
	if want := []string{"a/vendor", "b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for path := range tree.Files(filepath.Join(root, "missing"), nil) {
		t.Errorf("a missing folder holds %s", path)
	}
	for range tree.Files(root, nil) {
		break // going on after this would panic
	}
}
