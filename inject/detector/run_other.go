//go:build !linux

package detector

import (
	"os/exec"

	"github.com/bddup/bddup/internal/sys/process"
)

func run(cmd *exec.Cmd) error { return process.Run(cmd) }
