//go:build unix && !linux

package process

import (
	"os"
	"syscall"
)

func ownProgram() string {
	path, _ := os.Executable() // without one, no watchdog starts
	return path
}

// Only Linux lets a process find the descendants that left its process group.

func dieWithParent(*syscall.SysProcAttr) {}

func adoptOrphans() {}

func allProcesses() []processInfo { return nil }

func killOrphans(...int) {}

func killStrays(map[int]bool, string) {}
