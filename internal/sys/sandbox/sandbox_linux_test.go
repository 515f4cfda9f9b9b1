package sandbox_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/sys/sandbox"
)

func TestCodeWritesOnlyToItsFolderAndHasNoNetwork(t *testing.T) {
	if err := sandbox.Check(); err != nil {
		t.Fatalf("%v; scripts/test-tools installs it", err)
	}
	t.Setenv("SECRET", "hush")
	scratch, outside := t.TempDir(), filepath.Join(t.TempDir(), "file")
	script := `echo in >file; echo out >"$0"; env; cat /proc/net/dev`
	out, _ := sandbox.Command(t.Context(), scratch, "sh", "-c", script, outside).Output()
	if _, err := os.Stat(filepath.Join(scratch, "file")); err != nil || strings.Contains(string(out), "hush") {
		t.Errorf("got %v and\n%s", err, out)
	}
	if _, err := os.Stat(outside); err == nil {
		t.Error("it wrote outside its folder")
	}
	if strings.Contains(string(out), " eth0:") || !strings.Contains(string(out), "lo:") {
		t.Errorf("want no interface but the loopback:\n%s", out)
	}
}

func TestAServersSocketIsHidden(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "s")
	server, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	script := fmt.Sprintf("test -S %q && echo socket || echo hidden", socket)
	if out, err := sandbox.Command(t.Context(), t.TempDir(), "sh", "-c", script).Output(); string(out) != "hidden\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
