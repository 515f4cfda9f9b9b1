//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, content string, mode fs.FileMode) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Lstat(path)
	must(t, err)
	if string(got) != content || info.Mode() != mode {
		t.Errorf("%s has %q and mode %v, want %q and %v", path, got, info.Mode(), content, mode)
	}
}

func TestNewFileObeysUmask(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, WriteBytes("file", []byte("new")))
	expect(t, "file", "new", 0o640)
}

func TestReplacesInOneStepAndKeepsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("old"), 0o700), Write("file", func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		expect(t, "file", "old", 0o700)
		return err
	}))
	expect(t, "file", "new", 0o700)
}

func TestFailureLeavesOnlyTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("old"), 0o600))
	full := errors.New("disk full")
	err := Write("file", func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
	expect(t, "file", "old", 0o600)
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWritesThroughLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o022))
	must(t, os.MkdirAll("a/b", 0o700), os.Symlink("a/b", "folder"), os.Symlink("../file", "a/b/link"), os.Symlink("folder/link", "first"))
	for _, content := range []string{"the target is missing", "the target exists"} {
		must(t, WriteBytes("first", []byte(content)))
		expect(t, "a/file", content, 0o644)
	}
}

func TestWritesPipeInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err, WriteBytes("pipe", []byte("new")))
	got, err := io.ReadAll(reader)
	must(t, err, reader.Close())
	if string(got) != "new" {
		t.Errorf("the pipe gave %q", got)
	}
}

func TestErrorNamesThePath(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("loop", "loop"), os.Mkdir("folder", 0o700))
	for _, path := range []string{filepath.Join("missing", "file"), "loop", "folder"} {
		err := WriteBytes(path, nil)
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".bddup-") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
