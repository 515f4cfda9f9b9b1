package gherkin

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// builds gives the folders into which each kind of build copies feature files. They
// count only beside its build file, since a team may well have features about "build".
var builds = []struct{ files, outputs string }{
	{"pom.xml", "target bin out"},
	{"build.gradle build.gradle.kts settings.gradle settings.gradle.kts", "build out bin"},
	{"build.sbt Cargo.toml project.clj", "target"},
	{"*.csproj *.fsproj *.vbproj", "bin obj"},
	{"*.sln *.slnx", "artifacts TestResults"},
	{"package.json", "build dist out"},
	{"pyproject.toml setup.py setup.cfg", "build dist"},
	{"mix.exs", "_build deps"},
	{"pubspec.yaml CMakeLists.txt build.xml", "build"},
}

// environmentMarks stand in a virtual environment, a cache or a CMake build, whatever its name.
var environmentMarks = []string{"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"}

func isOutput(folder string, siblings []fs.DirEntry) bool {
	for _, b := range builds {
		if slices.Contains(strings.Fields(b.outputs), folder) && hasAny(siblings, strings.Fields(b.files)...) {
			return true
		}
	}
	return false
}

// isForeign reports whether a folder is hidden, or holds the files of other projects.
func isForeign(folder string) bool {
	return folder[0] == '.' || slices.Contains([]string{"vendor", "node_modules", "site-packages"}, folder)
}

func hasAny(entries []fs.DirEntry, patterns ...string) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return matchesAny(e.Name(), patterns...) })
}

func matchesAny(name string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(pattern, name) // the patterns are ours
		return ok
	})
}
