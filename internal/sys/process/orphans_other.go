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

func descendants(int) []int { return nil }

func residentBytes(int) int64 { return 0 }

func killOrphans(...int) {}

func killStrays(map[int]bool, string) {}
