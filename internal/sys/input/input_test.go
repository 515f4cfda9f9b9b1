package input_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/sys/input"
)

type sample struct{ Value any }

func (*sample) Check() error { return nil }

func read(t testing.TB, path, content string) (sample, error) {
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	var s sample
	err := input.Format{Name: "sample", Remedy: "restore it", Version: 1, MaxBytes: 1 << 20}.Read(path, &s)
	return s, err
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return `{"version": 1, "value": ` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	padded := func(size int) string { return nested(2) + strings.Repeat(" ", size-len(nested(2))) }
	path := filepath.Join(t.TempDir(), "s.json")
	for _, content := range []string{nested(1000), padded(1 << 20)} {
		if s, err := read(t, path, content); err != nil || s.Value == nil {
			t.Errorf("at the limit: %v", err)
		}
	}
	for content, want := range map[string]string{
		nested(1001): "limit of 1000 levels", nested(400_000): "max depth", padded(1<<20 + 1): "limit of 1 MiB",
	} {
		if _, err := read(t, path, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzFormat requires that a refusal gives a line, and what to do.
func FuzzFormat(f *testing.F) {
	for _, seed := range []string{`{"version": 1, "value": [{"a": 1e999}]}`, "{\"version\":\n\"1\"}",
		`{"version": 2}`, "\xff\xfe{\x00", "null"} {
		f.Add(seed)
	}
	path, form := filepath.Join(f.TempDir(), "s.json"), regexp.MustCompile(`(?s)s\.json:[1-9]\d*: .*; (restore it|upgrade bddup)$`)
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := read(t, path, content); err != nil && !form.MatchString(err.Error()) {
			t.Error(err)
		}
	})
}
