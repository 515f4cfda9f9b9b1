//go:build unix

package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var statusNote = regexp.MustCompile(`(?m)^(.*\S) +# exits with (\d)$`)

// follow does what a getting-started page says, up to the commands for the reader's own
// suite, and returns the folder in which it ends. Each command must exit with 0 or with what
// its comment says. A text block is a part of the output before it, where "…" stands for anything.
func follow(t *testing.T, name, example string) string {
	clone, tmp := t.TempDir(), t.TempDir()
	if err := os.CopyFS(filepath.Join(clone, "examples", example), os.DirFS(copyExample(t, example))); err != nil {
		t.Fatal(err)
	}
	dir, output, shown := clone, "", 0
	for _, b := range readPage(t, name).blocks {
		if strings.Contains(b.content, "bddup check -- ") {
			break
		}
		if b.language == "text" {
			if shown++; !regexp.MustCompile(`(?s)` + strings.ReplaceAll(regexp.QuoteMeta(b.content), "…", ".*")).MatchString(output) {
				t.Errorf("%s shows\n%s\nand the output is\n%s", name, b.content, output)
			}
			continue
		}
		script := statusNote.ReplaceAllString(strings.ReplaceAll(b.content, "/tmp/", tmp+"/"), `status=0; $1 || status=$$?; test $$status = $2`)
		// Only the last command's output is kept, so that an earlier one cannot stand in for it.
		lines := strings.Split(strings.TrimSpace(script), "\n")
		script = strings.Join(lines[:len(lines)-1], "\n") + "\nprintf '\\0'\n" + lines[len(lines)-1] + "\nprintf '\\0%s' \"$PWD\""
		parts := strings.Split(string(runIn(t, dir, 0, "sh", "-ec", script)), "\x00")
		output, dir = parts[1], parts[2]
	}
	if shown == 0 {
		t.Errorf("%s shows no output", name)
	}
	return dir
}

func TestGettingStartedWithGo(t *testing.T) {
	t.Parallel()
	follow(t, "docs/go.md", "lending")
}
