package cli

import "runtime/debug"

// version is what the go command recorded: a tag, or a date and commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "unknown"
}
