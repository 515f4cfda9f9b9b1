package store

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

func TestADocumentHasLimits(t *testing.T) {
	const path, elements = "../../trace/testdata/v1.xml", 58
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if root, err := document(path, len(content), elements); err != nil || len(root.SelectElements("//call")) != 16 {
		t.Errorf("at the limits: %v", err)
	}
	for _, limits := range [][2]int{{len(content) - 1, elements}, {len(content), elements - 1}} {
		if _, err := document(path, limits[0], limits[1]); err == nil || !strings.HasPrefix(err.Error(), path+": a query takes up to") {
			t.Errorf("past the limits %v: %v", limits, err)
		}
	}
}
