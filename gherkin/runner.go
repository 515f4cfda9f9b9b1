package gherkin

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
)

// A runner is what the files in a folder, and above it, tell of the program that runs its features.
type runner struct {
	behave, karate bool
	// home is the folder of the nearest project within the one that is read, or empty.
	home string
	// languages lists the dialects that its settings name. Few files need that search.
	languages func() []string
}

var plainRunner = &runner{languages: func() []string { return nil }}

const maxSettingsBytes = 4 << 20

// otherProjects mark a project with glue of its own, and leave its syntax that of the project around it.
var otherProjects = strings.Fields(`pyproject.toml setup.py conftest.py build.sbt project.clj
	cucumber.json cucumber.y*ml cucumber.*js behat.y*ml karate-config.js`)

// runnerIn needs the project's mutex.
func (p *Project) runnerIn(dir string) *runner {
	if r := p.runners[dir]; r != nil {
		return r
	}
	entries, _ := os.ReadDir(dir) // an old revision's folder may be gone
	outer := plainRunner
	if up := filepath.Dir(dir); up != dir && !hasAny(entries, ".git") {
		outer = p.runnerIn(up)
	}
	// A project in another language may lie within that of a runner.
	foreign := hasAny(entries, "go.mod", "package.json", "*.csproj", "*.fsproj", "*.vbproj", "Gemfile", "composer.json",
		"Cargo.toml", "mix.exs", "pubspec.yaml", "Package.swift")
	jvm := hasAny(entries, "pom.xml", "build.gradle", "build.gradle.kts")
	behave, home := isBehave(dir, entries), outer.home
	if name, within := strings.CutPrefix(dir, p.dir+string(filepath.Separator)); within &&
		(foreign || jvm || behave || hasAny(entries, otherProjects...)) {
		home = filepath.ToSlash(name)
	}
	p.runners[dir] = &runner{
		home:   home,
		behave: outer.behave && !foreign && !jvm || behave,
		karate: outer.karate && !foreign || hasAny(entries, "karate-config*.js"),
		languages: sync.OnceValue(func() []string {
			return slices.Concat(configuredLanguages(dir, entries), godogDialects(dir, entries), outer.languages())
		}),
	}
	return p.runners[dir]
}

func settingsText(dir, name string) string {
	content, _ := input.Read(filepath.Join(dir, name), maxSettingsBytes) // what cannot be read tells nothing
	return charset.Text(content)
}

var behaveSection = regexp.MustCompile(`(?m)^\[(tool\.)?behave[.\]]`)

// isBehave looks for behave's settings, or for steps in Python that are not another runner's.
// A step file need not import behave.
func isBehave(dir string, entries []fs.DirEntry) bool {
	for _, e := range entries {
		if matchesAny(e.Name(), "behave.ini", ".behaverc") ||
			matchesAny(e.Name(), "setup.cfg", "tox.ini", "pyproject.toml") &&
				behaveSection.MatchString(settingsText(dir, e.Name())) {
			return true
		}
	}
	if !hasAny(entries, "steps") {
		return false
	}
	if hasAny(entries, "environment.py") {
		return true
	}
	files, _ := fs.Glob(os.DirFS(dir), "steps/*.py") // the pattern is ours
	return len(files) > 0 && !slices.ContainsFunc(files, func(name string) bool {
		text := settingsText(dir, name)
		return strings.Contains(text, "pytest_bdd") || strings.Contains(text, "from radish")
	})
}

// languageSettings say where runners keep their default dialect.
var languageSettings = []struct {
	files string
	value *regexp.Regexp
}{
	{"cucumber.json cucumber.y*ml cucumber.*js", regexp.MustCompile(`\blanguage["']?\s*[: =]\s*["']?([\w-]+)`)},
	{"reqnroll.json specflow.json", regexp.MustCompile(`"feature"\s*:\s*"([\w-]+)"`)},
	{"behave.ini .behaverc setup.cfg tox.ini pyproject.toml", regexp.MustCompile(`(?m)^lang\s*[:=]\s*["']?([\w-]+)`)},
}

func configuredLanguages(dir string, entries []fs.DirEntry) (codes []string) {
	for _, e := range entries {
		for _, s := range languageSettings {
			if matchesAny(e.Name(), strings.Fields(s.files)...) {
				codes = append(codes, firstGroups(s.value, settingsText(dir, e.Name()))...)
			}
		}
	}
	return codes
}

var (
	dialectField = regexp.MustCompile(`\bDialect\s*[:=]\s*["` + "`" + `]?([\w.-]+)`)
	stringValue  = regexp.MustCompile(`\b(\w+)(?:\s+string)?\s*:?=\s*"([\w-]+)"`)
)

// godogDialects returns what the module in dir gives Options.Dialect, as a literal or through a name.
func godogDialects(dir string, entries []fs.DirEntry) (codes []string) {
	if !hasAny(entries, "go.mod") {
		return nil
	}
	var given []string
	values := map[string][]string{}
	_ = filepath.WalkDir(dir, func(file string, e fs.DirEntry, err error) error {
		if err == nil && e.IsDir() && file != dir && isForeign(e.Name()) {
			return fs.SkipDir
		}
		if err == nil && e.Type().IsRegular() && filepath.Ext(file) == ".go" {
			content, _ := input.Read(file, maxSettingsBytes)
			if bytes.Contains(content, []byte("github.com/cucumber/godog")) {
				given = append(given, firstGroups(dialectField, string(content))...)
			}
			for _, m := range stringValue.FindAllStringSubmatch(string(content), -1) {
				values[m[1]] = append(values[m[1]], m[2])
			}
		}
		return nil
	})
	for _, word := range given {
		codes = append(append(codes, values[word[strings.LastIndex(word, ".")+1:]]...), word)
	}
	return codes
}

func firstGroups(pattern *regexp.Regexp, text string) (groups []string) {
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, m[1])
	}
	return groups
}
