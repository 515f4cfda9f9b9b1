package detector

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/sys/process"
)

// runWeighed runs a command, and returns the most memory that one of its processes held. Linux counts
// the parent's peak towards a child's, so a tool that stays below ours is sampled while it runs.
func runWeighed(cmd *exec.Cmd) (peak int64, err error) {
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // lowers our peak; other systems have no such file
	family, err := process.Start(cmd)
	if err != nil {
		return 0, err
	}
	defer family.Kill()
	ours, sampled := highWater("self"), int64(0)
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for start := time.Now(); ; {
		sampled = max(sampled, familyHighWater(strconv.Itoa(cmd.Process.Pid)))
		select {
		case <-time.After(time.Millisecond + time.Since(start)/20):
		case err := <-done:
			if cmd.ProcessState != nil {
				peak = process.PeakMemory(cmd.ProcessState)
			}
			if sampled > 0 && peak <= ours+ours/20 { // the kernel counts pages in batches
				peak = sampled
			}
			return peak, err
		}
	}
}

// highWater is 0 for a process that has ended, and without /proc.
func highWater(pid string) (bytes int64) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(rest, &bytes)
	return bytes << 10
}

func familyHighWater(pid string) int64 {
	peak := highWater(pid)
	children, _ := os.ReadFile("/proc/" + pid + "/task/" + pid + "/children")
	for child := range strings.FieldsSeq(string(children)) {
		peak = max(peak, familyHighWater(child))
	}
	return peak
}
