// Package jvm traces Cucumber-JVM suites with a Java agent, which it builds
// from embedded sources and attaches through JAVA_TOOL_OPTIONS.
//
// It sees the classes that the project's build compiles. It cannot see into
// libraries, or into programs that the suite starts.
package jvm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/runner"
)

// Runner is Cucumber-JVM. It takes any folder with a build file, or with Java or Kotlin code.
var Runner = &runner.Runner{
	Name: "cucumber-jvm", Language: "Java", Layout: layout,
	Sees:   runner.Steps | runner.Calls | runner.Values | runner.Mutants | runner.Workers | runner.Outlines,
	Absent: "it is no Maven or Gradle project",
	Plain:  plainCommand, Select: selectByProperty,
	Open: func(dir string) runner.Suite {
		if findBuild(dir).tool != noTool || hasSource(dir, func(string) bool { return true }) {
			return suite{}
		}
		return nil
	},
}

func isSource(path string) bool {
	return strings.HasSuffix(path, ".java") || strings.HasSuffix(path, ".kt")
}

// hasSource reports whether some Java or Kotlin file below dir is wanted.
func hasSource(dir string, wanted func(path string) bool) bool {
	return walkSources(dir, func(path string) bool { return isSource(path) && wanted(path) })
}

// walkSources visits the files below dir that Maven has not made, until one is wanted.
func walkSources(dir string, wanted func(path string) bool) (found bool) {
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		switch name := filepath.Base(path); {
		case err != nil: // the build will report it if it matters
		case e.IsDir() && path != dir && (name[0] == '.' || name == "node_modules" || name == "target"):
			return filepath.SkipDir
		case !e.IsDir() && wanted(path):
			found = true
			return filepath.SkipAll
		}
		return nil
	})
	return found
}

type suite struct{}

func (suite) Prepare(ctx context.Context, o runner.Config, scratch string) (*runner.Launch, error) {
	b := findBuild(o.Dir)
	jar, err := Agent(ctx, o.Dir)
	if err == nil {
		jar, err = attachable(jar, scratch)
	}
	if err != nil {
		return nil, err
	}
	command, err := b.testCommand(o)
	if err != nil {
		return nil, err
	}
	script := filepath.Join(scratch, "bddup.init.gradle")
	excludes, suites, err := b.withoutUnitTests(scratch)
	if err = errors.Join(err, os.WriteFile(script, []byte(initScript), 0o600)); err != nil {
		return nil, err
	}
	mutants, err := b.prepareMutants(ctx, o, scratch)
	if err != nil {
		return nil, err
	}
	options := slices.Concat([]string{"-javaagent:" + jar}, lateOptimising, mutants.options)
	command.Env = append(javaOptions(options...), "BDDUP_GRADLE="+script, "BDDUP_SUITES=", quickMaven())
	command.Env = slices.Concat(command.Env, roleSettings(b.root, o), mutants.env)
	if len(o.Command) == 0 && b.tool == maven && b.isModule(o.Dir) {
		command.Env = append(command.Env, "BDDUP_MODULE="+o.Dir)
	}
	// Under Cucumber 5, scenarios that a plan leaves out look like failures, which must not stop later modules.
	planned := append(options, "-Dmaven.test.failure.ignore=true")
	launch := &runner.Launch{
		Commands: []runner.Command{command}, Roots: []string{b.root}, Noise: downloads, Retries: true,
		PlannedEnv: javaOptions(planned...),
		NarrowEnv:  append(javaOptions(append(planned, excludes...)...), suites),
		Writable:   mutants.writable,
	}
	b.allowReplays(launch, o, scratch)
	return launch, nil
}

// lateOptimising makes the optimising compiler wait until a method has run 20 times as often as usual. Otherwise
// it takes a third of a short run's processor time for code that only starts the JVM up.
var lateOptimising = []string{"-XX:Tier4InvocationThreshold=100000", "-XX:Tier4CompileThreshold=300000"}

// quickMaven leaves that compiler out of Maven's own JVM, which is sooner done without it.
func quickMaven() string {
	return strings.TrimSpace("MAVEN_OPTS=-XX:TieredStopAtLevel=1 " + os.Getenv("MAVEN_OPTS"))
}

// roleSettings tell the agent which classes are the project's, its API and its glue.
func roleSettings(root string, o runner.Config) []string {
	return []string{"BDDUP_ROOT=" + root, "BDDUP_API=" + classPattern(o.API), "BDDUP_GLUE=" + classPattern(o.Glue)}
}

// javaOptions returns the variables that give options to every JVM. Surefire ignores
// -DargLine if the pom sets one; no build ignores these.
func javaOptions(options ...string) []string {
	own := `"` + strings.Join(options, `" "`) + `"`
	all := strings.TrimSpace(os.Getenv("JAVA_TOOL_OPTIONS") + " " + own)
	return []string{"JAVA_TOOL_OPTIONS=" + all, "BDDUP_JAVA_OPTIONS=" + own}
}

// downloads matches the lines in which Maven and Gradle tell what they fetch.
var downloads = regexp.MustCompile(
	`(?m)^(.*\r)?(\S*INFO\S* )?(Download(ing|ed)?( from \S+)?:? \w+:/|Progress \(\d+\): ).*\n`)

// classPattern turns patterns of packages and classes into a regular expression.
// A name stands for all within it; "*" matches within a name, and "**" or "..." across names.
func classPattern(patterns []string) string {
	var alternatives []string
	for _, p := range patterns {
		p = strings.TrimSuffix(strings.TrimSuffix(p, ".java"), ".kt")
		if _, name, ok := strings.Cut(p, "/java/"); ok {
			p = name
		}
		p = strings.NewReplacer("/...", "", "...", "**", "..*", ".**", "/", ".").Replace(strings.TrimSuffix(p, "/"))
		p = strings.NewReplacer(`\*\*`, ".*", `\*`, `[^.]*`).Replace(regexp.QuoteMeta(p))
		alternatives = append(alternatives, p+`([.$].*)?`)
	}
	return strings.Join(alternatives, "|")
}

var compileError = regexp.MustCompile(`COMPILATION ERROR|Compilation (failure|failed|error)`)

func (suite) Diagnose(output []byte) (string, error) {
	if compileError.Match(output) {
		return "", errors.New("the suite does not compile; fix the errors above")
	}
	return "", nil
}

func missing(program, remedy string) error {
	return fmt.Errorf("%s is not on PATH; %s", program, remedy)
}
