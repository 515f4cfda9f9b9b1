package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bddup/bddup/internal/sys/tree"
)

// runSockets has those that a container got from its host, which the kernel's list lacks.
var runSockets = sync.OnceValue(func() (paths []string) {
	// Disks and containers are mounted below /run.
	for path, e := range tree.Files("/run", func(dir string) bool { return strings.Count(dir, "/") > 3 }) {
		if e.Type()&fs.ModeSocket != 0 {
			paths = append(paths, path)
		}
	}
	return paths
})

// sockets lists the socket files that confined code would see.
func sockets(mounts []Mount) (paths []string) {
	named := slices.Clone(runSockets())
	table, _ := os.ReadFile("/proc/net/unix") // without it, bubblewrap does not work either
	for line := range strings.Lines(string(table)) {
		if _, path, ok := strings.Cut(strings.TrimSuffix(line, "\n"), " /"); ok {
			named = append(named, "/"+path)
		}
	}
	slices.Sort(named)
	for _, path := range slices.Compact(named) {
		path, _ = filepath.EvalSymlinks(path)
		info, err := os.Stat(path)
		covered := slices.ContainsFunc(mounts, func(m Mount) bool { return strings.HasPrefix(path, m.At+"/") })
		if err == nil && info.Mode()&fs.ModeSocket != 0 && !covered && !strings.HasPrefix(path, "/dev/") {
			paths = append(paths, path)
		}
	}
	return paths
}
