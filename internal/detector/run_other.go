//go:build !linux

package detector

import "os/exec"

func run(cmd *exec.Cmd) error { return cmd.Run() }
