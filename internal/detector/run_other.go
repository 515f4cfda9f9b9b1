//go:build !linux

package detector

import (
	"os/exec"

	"github.com/bddup/bddup/internal/process"
)

func run(cmd *exec.Cmd) error { return process.Run(cmd) }
