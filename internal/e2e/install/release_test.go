//go:build install && unix

package install_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func requireWorks(t *testing.T, bddup, version string, examples ...string) {
	t.Helper()
	if got, want := newFolder(t).run(0, bddup, "--version"), "bddup version "+version+"\n"; got != want {
		t.Errorf("--version prints %q, want %q", got, want)
	}
	for _, name := range examples {
		project := example(t, name)
		project.run(1, bddup, "check", "--output", "json:report.json")
		project.requireGating("report.json", duplicates)
	}
}

func TestReleaseArchive(t *testing.T) {
	t.Parallel()
	clone, home := newFolder(t), newFolder(t)
	clone.run(0, "git", "clone", "-q", "file://"+source, ".")
	// GoReleaser reads the owner and the name from this address, and a snapshot sends nothing.
	clone.run(0, "git", "remote", "set-url", "origin", "https://example.com/team/bddup.git")
	clone.run(0, "goreleaser", "check")

	// GoReleaser's --single-target makes no archive, so the configuration is narrowed instead.
	var config map[string]any
	readYAML(t, ".goreleaser.yaml", &config)
	for _, build := range config["builds"].([]any) {
		build.(map[string]any)["targets"] = []string{runtime.GOOS + "_" + runtime.GOARCH}
	}
	narrowed, err := yaml.Marshal(config)
	must(t, err)
	home.write("goreleaser.yaml", string(narrowed))
	clone.run(0, "goreleaser", "release", "--snapshot", "--config", home.path("goreleaser.yaml"))
	if changed := clone.run(0, "git", "status", "--porcelain"); changed != "" {
		t.Errorf("GoReleaser refuses to release from a tree with changes, and made these:\n%s", changed)
	}

	version := tag + "-SNAPSHOT-" + strings.TrimSpace(clone.run(0, "git", "rev-parse", "--short", "HEAD"))
	name := fmt.Sprintf("bddup_%s_%s_%s.tar.gz", version[1:], runtime.GOOS, runtime.GOARCH)
	archive := clone.path(filepath.Join("dist", name))
	requireText(t, clone.read("dist/checksums.txt"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(clone.read(archive))), name))

	home.run(0, "tar", "-xzf", archive)
	for file, text := range map[string]string{
		"LICENSE": "MIT", "README.md": "# bddup", "docs/ci.md": "pre-commit", "docs/img/report.png": "PNG",
		"completions/bddup.bash": "__start_bddup", "completions/_bddup": "#compdef bddup",
		"completions/bddup.fish": "complete -c bddup", "completions/bddup.ps1": "Register-ArgumentCompleter",
	} {
		requireText(t, home.read(file), text)
	}
	requireWorks(t, home.path("bddup"), version, "lending", "lending-java")
}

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
	requireWorks(t, home.path("bddup"), tag, "lending")
}
