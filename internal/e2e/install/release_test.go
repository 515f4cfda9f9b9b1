//go:build install && unix

package install_test

import (
	"crypto/sha256"
	"debug/buildinfo"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

const host = runtime.GOOS + "_" + runtime.GOARCH

// makeRelease builds only the targets that the tests run, in a clone without a tag, and returns that clone.
var makeRelease = sync.OnceValues(func() (string, error) {
	clone := filepath.Join(scratch, "release")
	// GoReleaser reads the owner and the name from the remote's address, and sends nothing.
	cmd := exec.Command("sh", "-ec", `git clone -q --no-tags "file://$0" "$1"; cd "$1"
		git remote set-url origin https://example.com/team/bddup.git
		scripts/release $2 windows_amd64`, source, clone, host)
	cmd.Env = environment
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("scripts/release: %w\n%s", err, out)
	}
	return clone, nil
})

// released returns the one file of the release that matches a pattern.
func released(t *testing.T, pattern string) string {
	t.Helper()
	clone, err := makeRelease()
	must(t, err)
	return folder{t: t, dir: filepath.Join(clone, "dist")}.only(pattern)
}

// unpacked returns a folder with the archive for this system.
func unpacked(t *testing.T) folder {
	f := newFolder(t)
	f.run(0, "tar", "-xzf", released(t, "bddup_*_"+host+".tar.gz"))
	return f
}

func (f folder) only(pattern string) string {
	f.t.Helper()
	names, err := filepath.Glob(f.path(pattern))
	if len(names) != 1 {
		f.t.Fatalf("%s matches %q (%v), want one file", pattern, names, err)
	}
	return names[0]
}

// without takes programs off the PATH. A folder that has one gives way to links to its other files.
func (f folder) without(programs ...string) folder {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	for i, dir := range dirs {
		entries, _ := os.ReadDir(dir) // PATH may name what is not there
		kept := slices.DeleteFunc(slices.Clone(entries), func(e os.DirEntry) bool { return slices.Contains(programs, e.Name()) })
		if len(kept) < len(entries) {
			dirs[i] = f.t.TempDir()
			for _, e := range kept {
				must(f.t, os.Symlink(filepath.Join(dir, e.Name()), filepath.Join(dirs[i], e.Name())))
			}
		}
	}
	f = f.with("PATH=" + strings.Join(dirs, ":"))
	for _, program := range programs {
		f.run(127, program)
	}
	return f
}

func TestReleaseHasChecksumsAndLeavesTheCloneClean(t *testing.T) {
	t.Parallel()
	sums := released(t, "checksums.txt")
	clone := folder{t: t, dir: filepath.Dir(filepath.Dir(sums))}
	clone.run(0, "goreleaser", "check")
	if changed := clone.run(0, "git", "status", "--porcelain"); changed != "" {
		t.Errorf("GoReleaser refuses to release from a tree with changes, and the release made these:\n%s", changed)
	}
	for _, pattern := range []string{"*_" + host + ".tar.gz", "*.zip", "*-maven.tar.gz", "*.tgz", "*-win_amd64.whl"} {
		file := released(t, pattern)
		requireText(t, clone.read(sums), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(clone.read(file))), filepath.Base(file)))
	}
	commit := strings.TrimSpace(clone.run(0, "git", "rev-parse", "--short", "HEAD"))
	requireText(t, unpacked(t).run(0, "./bddup", "--version"), "bddup version v0.0.0-SNAPSHOT-"+commit+"\n")
}

func TestReleaseArchive(t *testing.T) {
	t.Parallel()
	home := unpacked(t)
	for file, text := range map[string]string{
		"LICENSE": "MIT", "README.md": "# bddup", "docs/ci.md": "pre-commit", "docs/img/report.png": "PNG",
		"CHANGELOG.md": "# Changelog", "examples/lending-java/pom.xml": "cucumber", "examples/ci/gitlab.yml": "bddup",
		"completions/bddup.bash": "__start_bddup", "completions/_bddup": "#compdef bddup",
		"completions/bddup.fish": "complete -c bddup", "completions/bddup.ps1": "Register-ArgumentCompleter",
	} {
		requireText(t, home.read(file), text)
	}
	home.run(1, "./bddup", "check", "examples/lending", "--output", "json:report.json")
	home.requireGating("report.json", duplicates)
	home.requireClonesInEachLanguage("./bddup")

	notices := home.read("THIRD_PARTY_NOTICES.txt")
	requireText(t, notices, "The Go Authors", "Max Brunsfeld", "Ayman Nadeem", "Damien Guard", "Unicode, Inc.",
		"France Telecom", "= pitest", "= acorn =", "= acorn-walk =", "Rich Felker", "mingw-w64 project", "SQLite")
	for _, program := range []string{home.path("bddup"), released(t, "*windows*/bddup.exe")} {
		info, err := buildinfo.ReadFile(program)
		must(t, err)
		for _, module := range info.Deps {
			requireCount(t, notices, "= "+module.Path+" "+module.Version+" =", 1)
		}
	}

	program, err := elf.Open(home.path("bddup"))
	must(t, err)
	defer func() { _ = program.Close() }() // it was only read
	if slices.ContainsFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Error("the program needs the system's C library")
	}
}

func (f folder) requireClonesInEachLanguage(bddup ...string) {
	f.t.Helper()
	method := "int sum(int n) {\n  int all = 0;\n" + strings.Repeat("  if (n > all) { all += n * 3 - 1; }\n", 8) + "  return all;\n}\n"
	for _, name := range []string{"a", "b"} {
		f.write("copied/"+name+".c", method)
		f.write("copied/"+name+".cs", "class A {\n"+method+"}\n")
		f.write("copied/"+name+".java", "class A {\n"+method+"}\n")
	}
	requireText(f.t, f.run(0, append(bddup, "clones", "copied")...), "a.c:1", "b.c:1", "a.cs:2", "b.cs:2", "a.java:2", "b.java:2")
}

// Nothing that could fetch is on the PATH, and the home folder has no caches.
func TestReleaseCarriesTheLibrariesOfTheProbes(t *testing.T) {
	t.Parallel()
	home := unpacked(t)
	home = home.without("go", "mvn", "gradle", "npm").
		with("HOME="+home.dir, "GRADLE_USER_HOME=", "BDDUP_ASM=", "BDDUP_CACHE="+home.path("cache"))
	requireText(t, home.run(0, "./bddup", "agent"), "bddup-agent.jar")
	// The mutator's jars take the same way, and a run of mutants takes long.
	program := home.read("bddup")
	for _, jar := range []string{"pitest-[0-9]*.jar", "pitest-entry-*.jar"} {
		if !strings.Contains(program, home.read(released(t, "../internal/sys/bundled/libraries/org.pitest/"+jar))) {
			t.Errorf("the program lacks %s", jar)
		}
	}

	home.try("./bddup", "doctor", "examples/lending-js") // it misses cucumber-js
	home.run(0, "node", home.only("cache/js-probe/*/node_modules/acorn-walk"))
}
