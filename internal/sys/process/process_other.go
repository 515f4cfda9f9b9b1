//go:build !unix

package process

import (
	"os"
	"os/exec"
)

func cancelAsGroup(*exec.Cmd) {}

// PeakMemory returns 0, because this system does not say.
func PeakMemory(*os.ProcessState) int64 { return 0 }
