package scratch

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

// IsPlain reports whether every toolchain can be told a path. GOFLAGS has no escape for
// quotes, PATH none for a colon and -javaagent none for "=", and a JVM in the C locale
// opens no file with an accent.
func IsPlain(path string) bool {
	return !strings.ContainsFunc(path[len(filepath.VolumeName(path)):], func(r rune) bool {
		return r > '~' || unicode.IsControl(r) || strings.ContainsRune(`'":=`, r)
	})
}

// NewPlain is New for a folder that toolchains are told of. If its path is not plain,
// it goes by that of a link in /tmp, where the system allows one.
func NewPlain() (*Dir, error) {
	d, err := New()
	if err != nil || IsPlain(d.Path) || runtime.GOOS == "windows" {
		return d, err
	}
	holder, err := create("/tmp/", "bddup-")
	if err != nil {
		return d, nil //nolint:nilerr // most toolchains take most paths
	}
	link := filepath.Join(holder.Path, "t")
	if os.Symlink(d.Path, link) != nil {
		holder.Remove()
		return d, nil
	}
	return &Dir{link, func() { d.Remove(); holder.Remove() }}, nil
}
