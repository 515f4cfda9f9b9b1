//go:build unix

package mutation

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestACopyIsRestoredAfterMutantsHaveDamagedIt(t *testing.T) {
	top := t.TempDir()
	shell := func(script string) string {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir = top
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}
	shell("mkdir -p p/dir p/packages; cd p; ln -s kept link")
	shell("cd p; for f in kept edited gone dir/file packages/big; do echo 1 >$f; done")
	c := projectCopy{filepath.Join(top, "p"), filepath.Join(top, "copy"), []string{filepath.Join(top, "p", "packages")}}
	const harm = "cd copy; echo 22 >edited; rm -r gone dir link; mkdir -p new/sub gone; touch dir link"
	for _, damage := range []string{"", harm} {
		shell(damage)
		if err := c.restore(); err != nil {
			t.Fatal(err)
		}
		want(t, shell("diff -r p copy || true"), "Only in p/packages: big\n")
	}
}
