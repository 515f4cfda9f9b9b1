package build

import (
	"encoding/json"
	"os"
	"testing"
	"time"
)

// The toolchains that depend on this are older than the one that runs the tests.
func TestStoredFilesAreOldEnoughForGosIndex(t *testing.T) {
	t.Setenv("BDDUP_CACHE", t.TempDir())
	youngest := time.Now().Add(-2 * time.Second)
	file, err := store(map[string][]byte{"probe.go": []byte("package probe")})
	if err != nil {
		t.Fatal(err)
	}
	var overlay struct{ Replace map[string]string }
	content, err := os.ReadFile(file)
	if err != nil || json.Unmarshal(content, &overlay) != nil {
		t.Fatalf("the overlay is %q, %v", content, err)
	}
	info, err := os.Stat(overlay.Replace["probe.go"])
	if err != nil {
		t.Fatal(err)
	}
	if info.ModTime().After(youngest) {
		t.Errorf("the file is from %v, which is after %v", info.ModTime(), youngest)
	}
}
