package jvm

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

const (
	valueFile        = "scenarios.txt"
	gradleSelectFile = "scenarios.init.gradle"
)

// gradleSelect hands a property to the tests, which Gradle does not do for -D.
const gradleSelect = `def list = new File(initscript.sourceFile.parentFile, '` + valueFile + `')
def value = list.getText('UTF-8').trim()
gradle.projectsEvaluated {
    gradle.rootProject.allprojects {
        tasks.withType(Test).configureEach {
            systemProperty '%s', value
            if (%t && options.respondsTo('excludeEngines')) options.excludeEngines 'cucumber'
        }
    }
}
`

// plainCommand runs the tests from dir, and fails if one does.
func plainCommand(dir string) []string {
	b := findBuild(dir)
	program := []string{string(b.tool)}
	if wrapper := string(b.tool) + "w"; tree.HasAny(b.top, wrapper) {
		program = []string{"sh", path.Join(tree.Relative(dir, b.top), wrapper)}
	}
	switch b.tool {
	case noTool:
		return nil
	case gradle:
		return append(program, "--no-daemon", "test")
	}
	args := slices.DeleteFunc(b.mavenArguments(dir), func(arg string) bool { return arg == ignoreFailures })
	if b.top != dir {
		args = append(args, "--file", path.Join(tree.Relative(dir, b.top), "pom.xml"))
	}
	return append(program, args...)
}

// selectByProperty gives Cucumber a filter on titles if those tell the spare scenarios from the rest,
// and otherwise the lines of the kept ones.
func selectByProperty(o runner.Config, choices []runner.Choice, folder string) (runner.Selection, error) {
	command, b := o.Command, findBuild(o.Dir)
	if len(command) == 0 {
		command = plainCommand(o.Dir)
	} else if !buildTool.MatchString(filepath.Base(command[0])) {
		command = nil
	}
	if command == nil || b.tool == noTool {
		return runner.Selection{}, errors.New("the test command is neither Maven nor Gradle")
	}
	property, value, twice := "cucumber.filter.name", titleFilter(choices), false
	if value == "" {
		inAnother := func(c runner.Choice) bool { return c.Suite != choices[0].Suite || c.Dir != choices[0].Dir }
		if slices.ContainsFunc(choices, inAnother) {
			return runner.Selection{}, errors.New("a spare scenario has the title of a kept one, " +
				"and cucumber.features would give every suite the same lines")
		}
		// JUnit's platform would run those lines once for the suite's class, and once more without it.
		property, value = "cucumber.features", keptLines(choices)
		twice = slices.ContainsFunc(findClasses(b.root), func(c class) bool { return c.runsCucumber })
	}
	s := runner.Selection{Files: map[string][]byte{valueFile: []byte(value + "\n")}}
	if b.tool == gradle {
		s.Files[gradleSelectFile] = fmt.Appendf(nil, gradleSelect, property, twice)
		s.Command = slices.Concat(command, []string{"--init-script", path.Join(folder, gradleSelectFile)})
		return s, nil
	}
	if twice {
		command = slices.Concat(command, []string{"-Dsurefire.excludeJUnit5Engines=cucumber"})
	}
	s.Command = slices.Concat(command, []string{"-D" + property + "=" + value})
	s.Shell = fmt.Sprintf(`%s "-D%s=$(cat %s)"`,
		inert.Shell(command...), property, inert.Shell(path.Join(folder, valueFile)))
	return s, nil
}

// titleFilter matches every title but those of the spare scenarios. It is empty if a kept one has such a title.
func titleFilter(choices []runner.Choice) string {
	kept := map[string]bool{}
	for _, c := range choices {
		kept[c.Name] = kept[c.Name] || c.Keep
	}
	var spare []string
	for _, c := range choices {
		if !c.Keep && kept[c.Name] {
			return ""
		} else if !c.Keep {
			spare = append(spare, regexp.QuoteMeta(c.Name))
		}
	}
	return "^(?!(?:" + strings.Join(slices.Compact(spare), "|") + ")$).*$"
}

// keptLines gives "a.feature:3:9,b.feature:4", with paths from where the suite runs.
func keptLines(choices []runner.Choice) string {
	var files []string
	lines := map[string]string{}
	for _, c := range choices {
		if file := tree.Relative(c.Dir, c.File); c.Keep {
			if lines[file] == "" {
				files = append(files, file)
			}
			lines[file] += ":" + strconv.Itoa(c.Line)
		}
	}
	for i, file := range files {
		files[i] += lines[file]
	}
	return strings.Join(files, ",")
}
