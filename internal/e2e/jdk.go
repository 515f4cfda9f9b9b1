package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

var javaVersion = regexp.MustCompile(`JAVA_VERSION="(\d+)`)

// NewestJDK returns the home of the newest JDK in the usual places, or "" if there is none.
func NewestJDK() string {
	homes := []string{os.Getenv("JAVA_HOME")}
	for _, pattern := range []string{"/usr/lib/jvm/*", "/Library/Java/JavaVirtualMachines/*/Contents/Home"} {
		found, _ := filepath.Glob(pattern) // the patterns are sound
		homes = append(homes, found...)
	}
	if javac, err := exec.LookPath("javac"); err == nil {
		if javac, err = filepath.EvalSymlinks(javac); err == nil {
			homes = append(homes, filepath.Dir(filepath.Dir(javac)))
		}
	}
	newest, highest := "", 0
	for _, home := range homes {
		release, _ := os.ReadFile(filepath.Join(home, "release")) // without one, it is no JDK
		_, err := os.Stat(filepath.Join(home, "bin", "javac"))
		if m := javaVersion.FindSubmatch(release); m != nil && err == nil {
			if version, _ := strconv.Atoi(string(m[1])); version > highest {
				newest, highest = home, version
			}
		}
	}
	return newest
}
