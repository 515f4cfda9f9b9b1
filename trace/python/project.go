package python

import (
	"bytes"
	"iter"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

// project is a folder of Python code.
type project struct{ dir string }

// isForeign reports whether a folder holds nothing that the project's authors wrote.
func isForeign(folder string) bool {
	name := filepath.Base(folder)
	return name[0] == '.' || name == "node_modules" || name == "__pycache__" || name == "site-packages" ||
		tree.HasAny(folder, "pyvenv.cfg", "conda-meta")
}

// sources yields the names of its Python files.
func (p project) sources() iter.Seq[string] {
	return func(yield func(string) bool) {
		for file, entry := range tree.Files(p.dir, isForeign) {
			if strings.HasSuffix(file, ".py") && !entry.IsDir() && !yield(tree.Relative(p.dir, file)) {
				return
			}
		}
	}
}

// read returns nothing for a file that cannot be read.
func (p project) read(name string) []byte {
	content, _ := os.ReadFile(filepath.Join(p.dir, name))
	return content
}

// importers yields the files that import a module, or one within it.
func (p project) importers(module string) iter.Seq[string] {
	statement := regexp.MustCompile(`(?m)^\s*(from|import) +` + module + `[\s.]`)
	return func(yield func(string) bool) {
		for name := range p.sources() {
			source := p.read(name)
			if bytes.Contains(source, []byte(module)) && statement.Match(source) && !yield(name) {
				return
			}
		}
	}
}

func (p project) imports(module string) bool {
	for range p.importers(module) {
		return true
	}
	return module == "behave" && len(p.behaveFolders()) > 0
}

// behaveFolders lists those that have a folder of steps. behave gives such glue its
// decorators without an import.
func (p project) behaveFolders() (folders []string) {
	for name := range p.sources() {
		above, _, isStep := strings.Cut("/"+name, "/steps/")
		folder := path.Clean("./" + above)
		if isStep && !slices.Contains(folders, folder) && isBehaveGlue(p.read(name)) {
			folders = append(folders, folder)
		}
	}
	return folders
}

var (
	stepDecorator  = regexp.MustCompile(`(?mi)^@(behave\.)?(given|when|then|step)\(`)
	importsBehave  = regexp.MustCompile(`(?m)^(from|import) +behave\b`)
	importsAStep   = regexp.MustCompile(`(?mi)^from \S+ import .*(\*|\(|\b(given|when|then|step)\b)`)
	behavePaths    = regexp.MustCompile(`(?m)^\[(tool\.)?behave\]\s*\n(([^\[\n].*)?\n)*paths\s*[=:]`)
	behaveSettings = []string{"behave.ini", ".behaverc", "setup.cfg", "tox.ini", "pyproject.toml"}
)

func isBehaveGlue(source []byte) bool {
	return importsBehave.Match(source) || stepDecorator.Match(source) && !importsAStep.Match(source)
}

// behaveStart returns the arguments with which Python starts behave.
func (p project) behaveStart() []string {
	if manage := p.djangoScript(); manage != "" {
		return []string{manage, "behave", "--noinput"}
	}
	return []string{"-m", "behave"}
}

func behaveArguments(p project) [][]string {
	start, folders := p.behaveStart(), p.behaveFolders()
	hasPaths := slices.ContainsFunc(behaveSettings, func(name string) bool { return behavePaths.Match(p.read(name)) })
	if hasPaths || len(folders) == 0 || slices.Equal(folders, []string{"features"}) {
		return [][]string{start}
	}
	var suites [][]string
	for _, folder := range folders {
		suites = append(suites, append(slices.Clone(start), folder))
	}
	return suites
}

// djangoScript returns the manage.py of a project that has behave-django among its apps, or "".
func (p project) djangoScript() (script string) {
	installed := false
	for name := range p.sources() {
		if path.Base(name) == "manage.py" && (script == "" || len(name) < len(script)) {
			script = name
		}
		if strings.Contains(name, "settings") && bytes.Contains(p.read(name), []byte("behave_django")) {
			installed = true
		}
	}
	if !installed {
		return ""
	}
	return script
}

// pytestArguments lets the scenarios run even if some other test module cannot be imported.
func pytestArguments(project) [][]string {
	return [][]string{{"-m", "pytest", "--continue-on-collection-errors"}}
}
