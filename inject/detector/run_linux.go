package detector

import (
	"os"
	"os/exec"

	"github.com/bddup/bddup/internal/sys/process"
)

func run(cmd *exec.Cmd) error {
	// Linux counts the parent's peak memory towards a child's. This lowers it to what is held now.
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	return process.Run(cmd)
}
