package browsertest

import (
	"strings"
	"testing"
)

// Other tests pass when the watch sees nothing, so it must be shown to see.
func TestEveryFaultIsSeen(t *testing.T) {
	p := Open(t, `<!doctype html><img src="missing.png"><script>alert("hello"); console.error("oh"); nothing();</script>`)
	faults := strings.Join(p.takeFaults(), "\n")
	for _, want := range []string{"missing.png", "dialog: hello", "console.error", "nothing is not defined", "ERR_FILE_NOT_FOUND"} {
		if !strings.Contains(faults, want) {
			t.Errorf("no %q in:\n%s", want, faults)
		}
	}
}
