package process

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAFamilyIsWeighedAndEndedWithThoseThatLeftItsGroup(t *testing.T) {
	adoptOrphans()
	cmd := exec.Command("sh", "-c", `setsid sh -c 'x=$(head -c 20000000 /dev/zero | tr "\0" x); echo $$; sleep 600; :'; :`)
	out, _ := cmd.StdoutPipe()
	family, err := Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	pid, err := bufio.NewReader(out).ReadString('\n')
	if memory := family.Memory(); err != nil || memory < 20e6 {
		t.Errorf("it holds %d bytes: %v", memory, err)
	}
	family.End(func() { _ = cmd.Wait() })
	if _, err := os.Stat("/proc/" + strings.TrimSpace(pid)); err == nil {
		t.Errorf("process %s is left", pid)
	}
}
