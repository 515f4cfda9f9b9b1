package tree

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestCopyKeepsDates(t *testing.T) {
	from, to, date := t.TempDir(), t.TempDir(), time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC)
	old := filepath.Join(from, "Old.class")
	if err := errors.Join(os.WriteFile(old, nil, 0o600), os.Chtimes(old, date, date), Copy(from, to)); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(filepath.Join(to, "Old.class")); err != nil || !info.ModTime().Equal(date) {
		t.Errorf("got %v, %v", info, err)
	}
}
