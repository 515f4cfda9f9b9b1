package lock

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
)

func TestWaitTakesItsTurn(t *testing.T) {
	dir := t.TempDir()
	other, err := Try(dir)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Wait(ctx, dir, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("while another holds it: got %v", err)
	}
	release, err := Wait(t.Context(), dir, other)
	if err != nil {
		t.Fatal(err)
	}
	inner, err := Wait(t.Context(), dir, func() { t.Fatal("the process waits for itself") })
	if err != nil {
		t.Fatal(err)
	}
	inner()
	if _, err := Try(dir); !errors.Is(err, ErrHeld) {
		t.Errorf("before the outer release: got %v", err)
	}
	release()
	if release, err = Try(dir); err != nil {
		t.Fatalf("after it: got %v", err)
	}
	release()
}

func TestMissingFolder(t *testing.T) {
	if _, err := Try(filepath.Join(t.TempDir(), "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
