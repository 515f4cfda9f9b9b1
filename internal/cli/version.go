package cli

import "runtime/debug"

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
