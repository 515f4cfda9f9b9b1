package process

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// ownProgram also gives the watchdog a name that "killall bddup" does not match.
func ownProgram() string { return "/proc/self/exe" }

// dieWithParent covers the moment in which the watchdog does not yet know of a command.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// adoptOrphans makes this process the parent of any descendant that loses its
// own, so that even one in another session can be found.
func adoptOrphans() {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, the process group must do
}

type processInfo struct {
	pid, parent, group int
	zombie             bool
}

func allProcesses() (all []processInfo) {
	entries, _ := os.ReadDir("/proc")
	for _, e := range entries {
		pid, err := strconv.Atoi(e.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + e.Name() + "/stat")
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 2 {
			parent, _ := strconv.Atoi(string(fields[1]))
			group, _ := strconv.Atoi(string(fields[2]))
			all = append(all, processInfo{pid, parent, group, string(fields[0]) == "Z"})
		}
	}
	return all
}

// descendants returns the processes below one, each after its parent.
func descendants(pid int) (found []int) {
	tasks := "/proc/" + strconv.Itoa(pid) + "/task/"
	threads, _ := os.ReadDir(tasks) // it may have ended
	for _, thread := range threads {
		children, _ := os.ReadFile(tasks + thread.Name() + "/children")
		for word := range bytes.FieldsSeq(children) {
			if child, err := strconv.Atoi(string(word)); err == nil {
				found = append(append(found, child), descendants(child)...)
			}
		}
	}
	return found
}

func residentBytes(pid int) int64 {
	var size, resident int64
	sizes, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/statm")
	_, _ = fmt.Sscan(string(sizes), &size, &resident) // one that has ended holds nothing
	return resident * int64(os.Getpagesize())
}

// generations bounds the rounds of killing, since a process may start another as it dies, or be unable to die.
const generations = 100

// killOrphans ends this process's children, generation by generation. It spares
// those that others wait for.
func killOrphans(spared ...int) {
	for range generations {
		found := false
		for _, p := range allProcesses() {
			if p.parent == os.Getpid() && !slices.Contains(spared, p.pid) {
				found = true
				_ = syscall.Kill(p.pid, syscall.SIGKILL)
				_, _ = syscall.Wait4(p.pid, nil, syscall.WNOHANG, nil)
			}
		}
		if !found {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// killStrays ends the members of the groups, the processes that inherited the mark, and the descendants of both.
func killStrays(groups map[int]bool, mark string) {
	for range generations {
		var targets []int
		children := map[int][]int{}
		for _, p := range allProcesses() {
			if !p.zombie && (groups[p.group] || isMarked(p.pid, mark)) {
				targets = append(targets, p.pid)
			} else if !p.zombie {
				children[p.parent] = append(children[p.parent], p.pid)
			}
		}
		if len(targets) == 0 {
			return
		}
		for i := 0; i < len(targets); i++ {
			targets = append(targets, children[targets[i]]...)
			_ = syscall.Kill(targets[i], syscall.SIGKILL)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func isMarked(pid int, mark string) bool {
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ") // that of another user's is none of ours
	return bytes.Contains(append([]byte{0}, environment...), []byte("\x00"+mark+"\x00"))
}
