package jvm

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/runner"
)

const installJDK = "install a JDK, 8 or later (apt install default-jdk, brew install openjdk), " +
	"or set JAVA_HOME to one, or use --mode static"

// Examine reads the build's files and does not start it, since even a wrapper
// or a query would write into the project.
func (suite) Examine(ctx context.Context, o runner.Config, scratch string, report *runner.Checklist) {
	b := findBuild(o.Dir)
	classes := findClasses(b.root)
	examineCucumber(b, o, classes, report)
	java := examineJDK(ctx, scratch, report)
	if b.examineTool(ctx, o, scratch, report) {
		if command, err := b.testCommand(o); err != nil {
			report.Addf("command", runner.Problem, "%v", err)
		} else {
			report.Command(command.Args, command.Dir, o.Dir)
		}
	}
	suites := runner.Item{Name: "suites", Status: runner.OK}
	suites.Detail = "no class starts Cucumber, so the build or the command must"
	for _, c := range classes {
		if c.runsCucumber && strings.HasPrefix(c.source, o.Dir+string(filepath.Separator)) {
			suites.Detail, suites.List = "these classes start Cucumber", append(suites.List, c.dotted())
		}
	}
	report.Add(suites)
	jar, err := Agent(ctx, b.standIn(o.Dir, scratch))
	if err != nil {
		if java != "" { // otherwise the cause has been named
			report.Addf("agent", runner.Problem, "%v", err)
		}
		return
	}
	report.Addf("agent", runner.OK, "built at %s", jar)
	if java == "" {
		return
	}
	if units, err := roles(ctx, java, jar, scratch, o, classes); err != nil {
		report.Addf("api", runner.Warning, "the agent cannot list the roles: %v", err)
	} else {
		report.Roles(units)
	}
	examinePatterns(o, classes, report)
}

// examineJDK returns the java that belongs to the JDK, or "" if either does not work.
func examineJDK(ctx context.Context, scratch string, report *runner.Checklist) string {
	jdk, _ := findJDK() // without one, the programs are looked for on PATH
	java := filepath.Join(jdk, "java")
	for _, name := range []string{"java", "javac"} {
		item, err := runner.Program(ctx, name, filepath.Join(jdk, name), scratch, "-version")
		if err != nil {
			report.Addf(name, runner.Problem, "%v; %s", err, installJDK)
			java = ""
		} else {
			report.Add(item)
		}
	}
	return java
}

var (
	distribution = regexp.MustCompile(`(?m)^\s*distributionUrl.*-(\d[\w.-]*?)-(?:bin|all)\.`)
	installTool  = map[tool]string{
		maven: "apt install maven, brew install maven", gradle: "sdk install gradle, brew install gradle",
	}
)

// examineTool reports whether the command has the build tool that it needs.
func (b build) examineTool(ctx context.Context, o runner.Config, scratch string, report *runner.Checklist) bool {
	if b.tool == noTool {
		return true
	}
	name := string(b.tool)
	lack := runner.Problem
	if len(o.Command) > 0 && !strings.HasPrefix(filepath.Base(o.Command[0]), name) {
		lack = runner.Warning // the command may do without
	}
	if home := os.Getenv("JAVA_HOME"); home != "" {
		if _, err := exec.LookPath(filepath.Join(home, "bin", "java")); err != nil {
			report.Addf("java", lack, "JAVA_HOME is %s, which has no bin/java, so %s does not start; "+
				"set it to a JDK, or unset it", home, name)
			return lack != runner.Problem
		}
	}
	program, err := b.program()
	if err == nil && b.isWrapper(program) && (len(o.Command) == 0 || filepath.Base(o.Command[0]) != name) {
		item := runner.Item{Name: name, Status: runner.OK}
		settings := read(b.top, ".mvn/wrapper/maven-wrapper.properties", "gradle/wrapper/gradle-wrapper.properties")
		if m := distribution.FindSubmatch(settings); m != nil {
			item.Version = string(m[1])
		}
		wrapper := program[len(program)-1]
		item.Detail = cmp.Or(item.Version, "unknown version") + " (the project's wrapper, " + wrapper + ")"
		const jar = "gradle/wrapper/gradle-wrapper.jar"
		if bytes.Contains(read(b.top, "gradlew"), []byte(jar)) && b.tool == gradle && read(b.top, jar) == nil {
			item.Status, item.Detail = lack, item.Detail+" lacks "+jar+"; restore it, or make it with: gradle wrapper"
		}
		report.Add(item)
		return item.Status != runner.Problem
	}
	own := name
	if len(o.Command) > 0 && lack == runner.Problem {
		if own = o.Command[0]; filepath.Base(own) != name || own != name && !filepath.IsAbs(own) {
			return true // a script of the project's, which is only looked for
		}
	}
	item, err := runner.Program(ctx, name, own, scratch, "--version")
	if err != nil {
		report.Addf(name, lack, "%v; install it (%s), add the wrapper %sw, "+
			"or give the command that runs the suite after --", err, installTool[b.tool], name)
		return lack != runner.Problem
	}
	report.Add(item)
	return true
}

func (b build) isWrapper(program []string) bool {
	return strings.HasPrefix(program[len(program)-1], filepath.Join(b.top, string(b.tool)+"w"))
}

// standIn returns the folder from which to fetch ASM. Maven's wrapper downloads
// its own jar into the project, so a copy of it runs.
func (b build) standIn(dir, scratch string) string {
	program, err := b.program()
	if b.tool != maven || err != nil || !b.isWrapper(program) {
		return dir
	}
	dir = filepath.Join(scratch, "wrapper")
	wrapper := filepath.Base(program[len(program)-1])
	// If a copy is incomplete, the fetch fails and says why.
	_ = os.MkdirAll(dir, 0o700)
	_ = os.CopyFS(filepath.Join(dir, ".mvn"), os.DirFS(filepath.Join(b.top, ".mvn")))
	_ = os.WriteFile(filepath.Join(dir, wrapper), read(b.top, wrapper), 0o600)
	_ = os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(asm.project(fetchPom, pomDependency)), 0o600)
	return dir
}

// examinePatterns warns of likely typos, which a run takes for classes in a jar.
func examinePatterns(o runner.Config, classes []class, report *runner.Checklist) {
	for _, pattern := range slices.Concat(o.API, o.Glue) {
		matcher, err := regexp.Compile("^(?:" + classPattern([]string{pattern}) + ")$")
		if err != nil || !slices.ContainsFunc(classes, func(c class) bool { return matcher.MatchString(c.dotted()) }) {
			report.Addf("patterns", runner.Warning, "%q matches none of the project's classes; "+
				"unless it means a library, give a package or class such as com.example.billing", pattern)
		}
	}
}
