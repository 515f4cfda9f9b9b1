package stored

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
)

func TestDamagedGzipIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.xml.gz")
	if err := Write(path, &trace.Set{Runner: "godog", Warnings: []string{strings.Repeat("long ", 100)}}); err != nil {
		t.Fatal(err)
	}
	whole, err := os.ReadFile(path)
	if _, failure := Read([]string{path}); err != nil || failure != nil {
		t.Fatal(err, failure)
	}
	wrongSum := bytes.Clone(whole)
	wrongSum[len(whole)-5]++
	contents := [][]byte{wrongSum, append(bytes.Clone(whole), "and something else"...)}
	for n := 2; n < len(whole); n++ {
		contents = append(contents, whole[:n])
	}
	for _, content := range contents {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Read([]string{path}); err == nil || !strings.HasPrefix(err.Error(), path+":") || !strings.Contains(err.Error(), "cut off or damaged") {
			t.Errorf("%d of %d bytes: %v", len(content), len(whole), err)
		}
	}
}
