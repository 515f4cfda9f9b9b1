package minimize

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/trace"
)

// script is the shell script that runs a set. Its commands start in the project's folder, and are
// empty if they are not known: the script's arguments are then the command.
type script struct {
	// project is the path of that folder from the script's.
	project string
	// unchanged is a condition that holds while the feature files are as they were.
	unchanged  string
	set, whole string
	patches    bool
}

const applyPatch = `git apply --whitespace=nowarn "$here/` + patchFile + `" || exit 2
trap 'git apply --whitespace=nowarn --reverse "$here/` + patchFile + `"' EXIT
trap 'exit 130' HUP INT TERM
`

func (s script) text() []byte {
	call := func(command string) string {
		if command == "" {
			return `: "${1:?give the test command as arguments}"; "$@"`
		}
		return command + ` "$@"`
	}
	text := fmt.Appendf(nil, `#!/bin/sh
# Runs the least set of scenarios. Written by bddup minimize.
here=$(CDPATH= cd -- "$(dirname -- "$0")" && pwd -P) && cd -- "$here"/%s || exit 2
if ! %s; then
	echo "The feature files have changed since the set was chosen, so the whole suite runs." >&2
	%s
	exit
fi
`, inert.Shell(s.project), s.unchanged, call(s.whole))
	if s.patches {
		text = append(text, applyPatch...)
	}
	return append(text, call(s.set)+"\n"...)
}

// unchanged returns a shell condition on the feature files of a suite in dir, and on those beside them.
// Lines and numbers of rows mean something else after an edit, and would leave out the wrong scenarios.
func unchanged(dir string, set *trace.Set) string {
	kinds := map[string][2]string{}
	for _, e := range set.Scenarios {
		if folder, extension := path.Dir(e.File), path.Ext(e.File); extension != "" {
			kinds[inert.Shell(folder)+"/*"+inert.Shell(extension)] = [2]string{folder, extension}
		}
	}
	var globs []string
	var content []byte
	for _, glob := range slices.Sorted(maps.Keys(kinds)) {
		folder, before := filepath.Join(dir, kinds[glob][0]), len(content)
		entries, _ := os.ReadDir(folder) // a feature may have no file
		for _, e := range entries {
			if name := e.Name(); strings.HasSuffix(name, kinds[glob][1]) && name[0] != '.' {
				text, _ := os.ReadFile(filepath.Join(folder, name)) // cat passes over the same
				content = append(content, text...)
			}
		}
		if len(content) > before {
			globs = append(globs, glob)
		}
	}
	return fmt.Sprintf(`[ "$(LC_ALL=C; cat -- %s /dev/null | cksum)" = "%d %d" ]`,
		strings.Join(globs, " "), cksum(content), len(content))
}

// cksum is the sum of POSIX's program of that name, the only one that every shell has.
// The bits of its CRC go the other way than those of hash/crc32.
func cksum(content []byte) uint32 {
	content = slices.Clip(content)
	for length := len(content); length > 0; length >>= 8 {
		content = append(content, byte(length))
	}
	var sum uint32
	for _, b := range content {
		sum ^= uint32(b) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*0x04c11db7
		}
	}
	return ^sum
}
