package jvm

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

type tool string

const (
	noTool tool = ""
	maven  tool = "mvn"
	gradle tool = "gradle"
)

// build is a project's build tool, and the folder of the whole build.
type build struct {
	tool tool
	root string
	// top is where the build starts. It is root, unless a pom there lists modules beside itself.
	top string
}

// buildFiles mark the folder of a module, and gradleSettings that of a whole build.
var (
	buildFiles     = []string{"pom.xml", "build.gradle", "build.gradle.kts"}
	gradleSettings = []string{"settings.gradle", "settings.gradle.kts"}
)

// read returns the content of the first of the files that exists.
func read(dir string, names ...string) []byte {
	for _, name := range names {
		if content, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			return append(content, '\n')
		}
	}
	return nil
}

func findBuild(dir string) build {
	b := build{root: dir, top: dir}
	switch {
	case read(dir, "pom.xml") != nil && findCaller().tool != gradle:
		b.tool = maven
		b.top, b.root = mavenBuild(dir)
	case tree.HasAny(dir, buildFiles...) || tree.HasAny(dir, gradleSettings...):
		b.tool = gradle
		if top, ok := tree.Above(dir, gradleSettings...); ok {
			b.root, b.top = top, top
		}
	default:
		for _, project := range projectsIn(dir) {
			if top, root := mavenBuild(project); root == dir {
				return build{maven, root, top}
			}
		}
	}
	return b
}

// isModule reports whether dir is only a part of the build.
func (b build) isModule(dir string) bool { return dir != b.top && dir != b.root }

// program returns the command that starts the build tool: that of the caller, or else the project's wrapper.
func (b build) program() ([]string, error) {
	if c := findCaller(); c.tool == b.tool {
		return c.adopt([]string{c.program}), nil
	}
	wrapper := filepath.Join(b.top, string(b.tool)+"w")
	if runtime.GOOS == "windows" {
		wrapper += map[tool]string{maven: ".cmd", gradle: ".bat"}[b.tool]
	}
	if info, err := os.Stat(wrapper); err == nil {
		if runtime.GOOS != "windows" && info.Mode()&0o100 == 0 {
			return []string{"sh", wrapper}, nil
		}
		return []string{wrapper}, nil
	}
	path, err := exec.LookPath(string(b.tool))
	if err != nil {
		return nil, missing(string(b.tool), "install it, or give the command that runs the suite after --")
	}
	return []string{path}, nil
}

func (b build) testCommand(o runner.Config) (runner.Command, error) {
	if len(o.Command) > 0 {
		return runner.Command{Args: findCaller().adopt(o.Command), Dir: o.Dir}, nil
	}
	if b.tool == noTool {
		return runner.Command{}, fmt.Errorf("%s has no pom.xml or build.gradle; "+
			"give the command that runs the suite after --, or use --mode static", o.Dir)
	}
	if o.Dir == b.top && b.top != b.root && !walkSources(o.Dir, gherkin.IsFeature) {
		return runner.Command{}, fmt.Errorf("the pom in %s lists modules beside it; "+
			"give the folder that holds them, %s", o.Dir, b.root)
	}
	program, err := b.program()
	if b.tool == maven {
		return runner.Command{Args: append(program, b.mavenArguments(o.Dir)...), Dir: b.top}, err
	}
	return runner.Command{Args: append(program, "--no-daemon", "--console=plain", "test"), Dir: o.Dir}, err
}

var failsafeName = regexp.MustCompile(`^IT|IT(Case)?\.\w+$`)

const ignoreFailures = "-Dmaven.test.failure.ignore=true"

func (b build) mavenArguments(dir string) []string {
	args := []string{"--batch-mode", ignoreFailures, "test"}
	// Failsafe runs the classes whose names start or end with IT.
	if hasSource(dir, func(path string) bool {
		return failsafeName.MatchString(filepath.Base(path)) &&
			bytes.Contains(read(filepath.Split(path)), []byte("cucumber"))
	}) {
		args[2] = "verify"
	}
	if b.isModule(dir) {
		args = append(args, "--projects", tree.Relative(b.top, dir), "--also-make")
	}
	return args
}
