package cli

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

// release is set by the linker, as .goreleaser.yaml asks. The go command alone
// does not know a snapshot's name, and records nothing under -buildvcs=false.
var release string

// version is the release, or else what the go command recorded: a tag, or a date and commit.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "unknown"
}

// program names this bddup: by its version, or by its content if many programs have that version.
func program() string {
	if exe, err := os.Executable(); err == nil && (version() == "(devel)" || strings.HasSuffix(version(), "+dirty")) {
		return fmt.Sprintf("%.24s", tree.Sum(exe))
	}
	return version()
}
