//go:build install && unix

package install_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// The module's zip, unlike a clone, leaves out nested modules and refuses some names of files.
func TestGoInstallFromGitURL(t *testing.T) {
	t.Parallel()
	const module = "github.com/bddup/bddup"
	home := newFolder(t)
	home.run(0, "go", "-C", source, "mod", "download")
	downloads := filepath.Join(strings.TrimSpace(home.run(0, "go", "env", "GOMODCACHE")), "cache", "download")
	home.with(
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+source+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
		"GONOPROXY="+module, "GOBIN="+home.dir,
		// The made-up version must stay out of the real module cache, which serves the dependencies.
		"GOMODCACHE="+home.path("modules"), "GOPROXY=file://"+downloads, "GOSUMDB=off", "GOFLAGS=-trimpath -modcacherw",
	).run(0, "go", "install", module+"/cmd/bddup@"+tag)
	requireText(t, home.run(0, "./bddup", "--version"), "bddup version "+tag+"\n")
	project := example(t, "lending")
	project.run(1, home.path("bddup"), "check", "--output", "json:report.json")
	project.requireGating("report.json", duplicates)
}
