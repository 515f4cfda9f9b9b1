//go:build !unix

package build

import "os/exec"

// cancelAsGroup does nothing where there are no process groups. The compilers
// end when they have finished their package.
func cancelAsGroup(*exec.Cmd) {}
