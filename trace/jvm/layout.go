package jvm

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

var layout = runner.Layout{
	Tools:       regexp.MustCompile(`^(mvn|gradle|java)w?(\.\w+)?$`),
	BuildFiles:  slices.Concat(buildFiles, gradleSettings),
	Code:        regexp.MustCompile(`\.(java|kts?|groovy|scala|gradle)$`),
	Inputs:      regexp.MustCompile(`\.properties$|(^|/)pom\.xml$`),
	Outlined:    isOutlined,
	Outputs:     map[string]string{"target": "pom.xml", "build": "*.gradle*", "out": "*.gradle*"},
	Copies:      "target/test-classes",
	Clean:       "mvn clean",
	Loads:       isResource,
	Needs:       needs,
	FromAbove:   fromAbove,
	BuildFolder: buildFolder,
	Reports:     reports,
}

var notOnClassPath = regexp.MustCompile(`(^|/)(buildSrc|build-logic|src/[^/]+/resources)/`)

func isOutlined(file string) bool { return isSource(file) && !notOnClassPath.MatchString(file) }

func needs(dir string) []string {
	if top, ok := tree.Above(dir, gradleSettings...); ok && tree.HasAny(dir, "build.gradle", "build.gradle.kts") {
		return append(mavenNeeds(dir), top)
	}
	return mavenNeeds(dir)
}

// isResource reports whether the build in dir puts a file on the class path under the
// given name. It may filter the file on the way, so that the content differs.
func isResource(file, dir, name string) bool {
	set, ok := strings.CutSuffix(file, "/resources/"+strings.TrimPrefix(name, "/"))
	return ok && path.Dir(set) == path.Join(dir, "src")
}

var buildTool = regexp.MustCompile(`^(mvn|gradle)w?(\.\w+)?$`)

// buildFolder returns the top of the build, since each module has its target or build folder below that.
func buildFolder(o runner.Config) (dir string, portable bool) {
	b := findBuild(o.Dir)
	if b.tool == noTool || len(o.Command) > 0 && strings.TrimSuffix(filepath.Base(o.Command[0]), ".exe") == "java" {
		return "", false
	}
	return b.root, len(o.Command) == 0 || buildTool.MatchString(filepath.Base(o.Command[0]))
}

func fromAbove(o runner.Config, top string) runner.Config {
	b, above := findBuild(o.Dir), runner.Config{Dir: top, API: o.API, Glue: o.Glue}
	if len(o.Command) > 0 || b.tool == noTool {
		return above
	}
	program, project := []string{string(b.tool)}, tree.Relative(top, o.Dir)
	if wrapper := string(b.tool) + "w"; tree.HasAny(top, wrapper) {
		program = []string{"sh", "./" + wrapper}
	}
	if b.tool == gradle {
		above.Command = append(program, "--no-daemon", "--console=plain", "--project-dir", project, "test")
		return above
	}
	goal, module := "test", []string{}
	if bytes.Contains(read(o.Dir, "pom.xml"), []byte("maven-failsafe-plugin")) {
		goal = "verify"
	}
	if b.isModule(o.Dir) {
		module = []string{"--projects", tree.Relative(b.top, o.Dir), "--also-make"}
	}
	if b.top != top {
		module = append(module, "--file", tree.Relative(top, b.top))
	}
	above.Command = slices.Concat(program, []string{"--batch-mode", "-Dmaven.test.failure.ignore=true", goal}, module)
	return above
}
