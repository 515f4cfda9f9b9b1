package godog

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// profileFlags make go test write a file, which would describe the probes as much as the user's code.
var profileFlags = []string{"coverprofile", "cpuprofile", "memprofile", "blockprofile", "mutexprofile", "trace"}

// withoutProfiles keeps a go test in dir from writing the user's profiles. A team's command
// may go on to read its cover profile, so it gets one if there is none, which is removed later.
func withoutProfiles(args []string, dir, scratch string) (rest []string) {
	for i := 0; i < len(args); i++ {
		flag, path, joined := strings.Cut(args[i], "=")
		name := strings.TrimPrefix(strings.TrimLeft(flag, "-"), "test.")
		if !strings.HasPrefix(flag, "-") || !slices.Contains(profileFlags, name) || !joined && i+1 == len(args) {
			rest = append(rest, args[i])
			continue
		}
		if !joined {
			i++
			path = args[i]
		}
		if name != "coverprofile" {
			continue
		}
		if os.Getenv(standInVar) == "" || isThere(dir, path) {
			path = filepath.Join(scratch, "cover-"+strconv.Itoa(os.Getpid())+".out")
		} else {
			keep(dir, path, scratch)
		}
		rest = append(rest, flag+"="+path)
	}
	return rest
}

// flagsWithoutProfiles is withoutProfiles for the value of GOFLAGS.
func flagsWithoutProfiles(goflags, dir, scratch string) string {
	var flags []string
	for _, flag := range strings.Split(goflags, " ") {
		for _, kept := range withoutProfiles([]string{flag}, dir, scratch) {
			if kept != flag {
				kept = quoteFlag(kept)
			}
			flags = append(flags, kept)
		}
	}
	return strings.Join(flags, " ")
}

func isThere(dir, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}
