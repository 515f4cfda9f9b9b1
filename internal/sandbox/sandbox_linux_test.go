package sandbox_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/sandbox"
)

func TestCodeWritesOnlyToItsFolderAndHasNoNetwork(t *testing.T) {
	t.Setenv("SECRET", "hush")
	scratch, outside := t.TempDir(), filepath.Join(t.TempDir(), "file")
	out, _ := sandbox.Command(t.Context(), scratch, "sh", "-c", `echo in >file; echo out >"$0"; env; cat /proc/net/dev`, outside).Output()
	if _, err := os.Stat(filepath.Join(scratch, "file")); err != nil || strings.Contains(string(out), "hush") {
		t.Errorf("got %v and\n%s", err, out)
	}
	// Where the system lets bubblewrap make no namespace, bddup warns instead.
	if _, err := os.Stat(outside); sandbox.Confines() != (err != nil) {
		t.Errorf("Confines is %t, and writing elsewhere gave %v", sandbox.Confines(), err)
	}
	if sandbox.Confines() && (strings.Contains(string(out), " eth0:") || !strings.Contains(string(out), "lo:")) {
		t.Errorf("want no interface but the loopback:\n%s", out)
	}
}
