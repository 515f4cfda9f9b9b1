package jvm

import (
	"bytes"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// initScript makes Gradle run all test tasks although nothing has changed, and in a rerun only the given classes.
// It lists the types of the tasks that will run, and marks a test task to which the build has added an action.
const initScript = `gradle.startParameter.continueOnFailure = true
def suites = System.getenv('BDDUP_SUITES')
def tasksFile = System.getenv('BDDUP_TASKS')
if (tasksFile && gradle.parent == null) {
    gradle.taskGraph.whenReady { graph ->
        graph.allTasks.findAll { it.actions }.each { task ->
            def added = task instanceof Test && task.actions.size() > (task.extensions.findByName('jacoco') ? 2 : 1)
            new File(tasksFile) << task.class.simpleName - '_Decorated' + (added ? '+' : '') + '\n'
        }
    }
}
allprojects {
    tasks.withType(Test) {
        outputs.upToDateWhen { false }
        outputs.cacheIf { false }
        if (suites) {
            def wanted = java.util.regex.Pattern.compile(new File(suites).getText('UTF-8'))
            exclude { !it.directory && !wanted.matcher(it.path).matches() }
        }
    }
}
`

// suiteClasses returns a regular expression for the class files that may start Cucumber: those
// whose source mentions it, or names a class that starts it, as a subclass or a JUnit suite does.
func suiteClasses(classes []class) string {
	runners := slices.DeleteFunc(slices.Clone(classes), func(c class) bool { return !c.runsCucumber })
	var names []string
	for _, c := range classes {
		if !c.usesCucumber && !c.namesAny(runners) {
			continue
		}
		for _, name := range c.namesInFile() {
			// Surefire may match a name with either kind of slash.
			names = append(names, strings.ReplaceAll(regexp.QuoteMeta(name), "/", "."))
		}
	}
	return `(` + strings.Join(names, "|") + `)\.class`
}

var declaration = regexp.MustCompile(`(?m)(?:^|[\s;})])class\s+(\p{Lu}[\pL\pN_]*)`)

// namesInFile adds the classes that share its source. In Kotlin, none need be named as the file is.
func (c class) namesInFile() []string {
	names := []string{c.name}
	for _, m := range declaration.FindAllSubmatch(read(filepath.Split(c.source)), -1) {
		if name := path.Join(path.Dir(c.name), string(m[1])); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (c class) namesAny(classes []class) bool {
	content := read(filepath.Split(c.source))
	return slices.ContainsFunc(classes, func(other class) bool {
		return bytes.Contains(content, []byte(path.Base(other.name)))
	})
}

// withoutUnitTests returns the options for Maven's JVM and the variable for Gradle that leave
// other tests out. Both exclude, so that no class runs which the build itself would not choose.
func (b build) withoutUnitTests(scratch string) (options []string, variable string, err error) {
	wanted := suiteClasses(findClasses(b.root))
	suites, excludes := filepath.Join(scratch, "suites"), filepath.Join(scratch, "excludes")
	options = []string{"-Dsurefire.excludesFile=" + excludes, "-Dfailsafe.excludesFile=" + excludes}
	// Surefire refuses "(?!". A wanted name is used up by the possessive group, and leaves nothing for ".+".
	return options, "BDDUP_SUITES=" + suites, errors.Join(
		os.WriteFile(suites, []byte(wanted), 0o600),
		os.WriteFile(excludes, []byte("%regex[("+wanted+"$)?+.+]\n"), 0o600))
}
