package godog

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace/runner"
)

// go test links its program anew each time, unless -o names one that is up to
// date. So bddup keeps the last one, and the go command judges whether it will do.

// keepLinked has a go test of one package start from the program of the run before.
// If the cache fails, the program is linked as usual.
func keepLinked(command *runner.Command, goflags, scratch string, launch *runner.Launch) {
	if !linksOneProgram(slices.Concat(strings.Fields(goflags), withoutFlag(command.Args, "C")[2:])) {
		return
	}
	folder, err := cache.Folder("linked")
	// The go command does not replace its output in one step, so it gets a folder of its own.
	dir := filepath.Join(scratch, "linked-"+strconv.Itoa(len(launch.Commands)))
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	kept := filepath.Join(folder, cache.Key(append([]string{command.Dir}, command.Args...)...))
	var old os.FileInfo
	if name := programIn(kept); name != "" && cache.Touch(kept) {
		old = fetchProgram(filepath.Join(kept, name), filepath.Join(dir, name))
	}
	// Without -o, go test leaves out the symbols too.
	command.Args = withFlags(command.Args, "-o="+dir+string(filepath.Separator), "-ldflags=-s -w")
	launch.Finished = append(launch.Finished, func() {
		name := programIn(dir)
		now, err := os.Stat(filepath.Join(dir, name))
		if name != "" && err == nil && !os.SameFile(old, now) && os.MkdirAll(kept, 0o700) == nil {
			_ = atomicfile.Copy(filepath.Join(dir, name), filepath.Join(kept, name)) // the next run links again
		}
	})
}

// The flags of go test that go together with -o and -ldflags, by whether a value follows.
var (
	plainFlags  = strings.Fields("v x race short failfast json trimpath buildvcs modcacherw")
	valuedFlags = strings.Fields("run skip bench tags count timeout parallel p mod modfile vet shuffle")
)

// linksOneProgram reports whether the arguments of a go test surely name one package or none.
func linksOneProgram(args []string) bool {
	packages := 0
	for i := 0; i < len(args) && args[i] != "-args"; i++ {
		name, _, joined := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case !strings.HasPrefix(args[i], "-"):
			if packages++; packages > 1 || strings.Contains(args[i], "...") || args[i] == "all" || args[i] == "work" {
				return false
			}
		case slices.Contains(plainFlags, name), joined && strings.HasPrefix(name, "godog."):
		case !slices.Contains(valuedFlags, name):
			return false
		case !joined:
			i++
		}
	}
	return true
}

// programIn returns the name of the test program that was last written to a folder, or "".
func programIn(dir string) (name string) {
	var latest time.Time
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		isProgram := strings.HasSuffix(strings.TrimSuffix(e.Name(), ".exe"), ".test")
		if info, err := e.Info(); err == nil && isProgram && info.ModTime().After(latest) {
			name, latest = e.Name(), info.ModTime()
		}
	}
	return name
}

// fetchProgram returns nil if it fails.
func fetchProgram(from, to string) os.FileInfo {
	if os.Link(from, to) != nil && atomicfile.Copy(from, to) != nil || os.Chmod(to, 0o700) != nil {
		_ = os.Remove(to) // there may be none
	}
	info, _ := os.Stat(to)
	return info
}
