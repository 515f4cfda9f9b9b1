//go:build unix && !linux

package record

import "syscall"

// Only Linux lets a process find the descendants that left its process group.

func adoptOrphans(*syscall.SysProcAttr) {}

func killOrphans(int) {}
