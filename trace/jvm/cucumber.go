package jvm

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace/runner"
)

// The group has other artifacts, such as gherkin, with versions of their own.
const artifact = `cucumber-(?:bom|core|java8?|junit|junit-platform-engine|testng|spring|picocontainer|guice)`

var (
	comment = regexp.MustCompile(`(?s:<!--.*?-->)|(?m:^\s*(?://|#).*)`)
	// dependencies find a version, or the name of one: in a pom, in Gradle's two notations, and in a catalog.
	dependencies = []*regexp.Regexp{
		regexp.MustCompile(`<artifactId>\s*` + artifact + `\s*</artifactId>` +
			`(?:\s*<(?:groupId|scope|type)>[^<]*</\w+>)*\s*<version>\s*([^<\s]+)`),
		regexp.MustCompile(`:` + artifact + `:([^'"\s]+)`),
		regexp.MustCompile(artifact + `['"]\s*,\s*version(?:\.ref)?\s*[:=]\s*['"]?([^'"\s,)]+)`),
	}
	noBuildFiles = regexp.MustCompile(`^(\..*|node_modules|target|build|src)$`)
	gradleFile   = regexp.MustCompile(`\.(gradle(\.kts)?|versions\.toml)$`)
	parentPom    = regexp.MustCompile(`<relativePath>\s*([^<]*[^<\s])`)
	release      = regexp.MustCompile(`^(\d+)\.(\d+)[\w.-]*$`)
)

// buildText joins the files that may name Cucumber's version, those that override others first.
func (b build) buildText() string {
	text := string(read(b.top, ".mvn/maven.config")) + string(read(b.root, "gradle.properties"))
	var poms []string
	_ = filepath.WalkDir(b.root, func(path string, e fs.DirEntry, err error) error {
		switch name := filepath.Base(path); {
		case err != nil: // the build will report it if it matters
		case e.IsDir() && path != b.root && noBuildFiles.MatchString(name):
			return filepath.SkipDir
		case b.tool == maven && name == "pom.xml":
			poms = append(poms, path)
		case b.tool == gradle && gradleFile.MatchString(name):
			text += string(read(filepath.Split(path)))
		}
		return nil
	})
	for i := 0; i < len(poms); i++ {
		pom := string(read(filepath.Split(poms[i])))
		text += pom
		parent := filepath.Join(poms[i], "..", "..")
		if m := parentPom.FindStringSubmatch(pom); m != nil {
			parent = filepath.Join(poms[i], "..", m[1])
		}
		if info, err := os.Stat(parent); err == nil && info.IsDir() {
			parent = filepath.Join(parent, "pom.xml")
		}
		if strings.Contains(pom, "<parent>") && !slices.Contains(poms, parent) {
			poms = append(poms, parent)
		}
	}
	return comment.ReplaceAllString(text, "")
}

// cucumberVersions returns the versions that the text of a build names.
func cucumberVersions(text string) []string {
	var versions []string
	for _, pattern := range dependencies {
		for _, m := range pattern.FindAllStringSubmatch(text, -1) {
			version := m[1]
			if !release.MatchString(version) {
				name := regexp.QuoteMeta(strings.Trim(version, "${}"))
				assignment := `(?m)(?:<` + name + `>|(?:^|-D|\s|ext\.)` + name + `\s*=)`
				definition, err := regexp.Compile(assignment + `\s*['"]?(\d[\w.-]*)`)
				if err != nil {
					continue
				}
				if m := definition.FindStringSubmatch(text); m != nil {
					version = m[1]
				}
			}
			if release.MatchString(version) {
				versions = append(versions, version)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(versions)))
}

// support says how the agent's RunnerRewriter fares with a version.
func support(version string) runner.Status {
	m := release.FindStringSubmatch(version)
	switch major, _ := strconv.Atoi(m[1]); {
	case major >= 5 && major <= 8 || major == 1 && m[2] == "2":
		return runner.OK
	case major >= 2 && major <= 4:
		return runner.Problem
	}
	return runner.Warning
}

const known = "bddup knows 1.2 and 5 to 8"

// supportText follows a version.
var supportText = map[runner.Status]string{
	runner.OK:      " is supported",
	runner.Warning: " is untested; " + known + ". If check cannot attach to it, use one of those or --mode static",
	runner.Problem: " is not supported; " + known + ". Use one of those, or use --mode static",
}

func examineCucumber(b build, o runner.Config, classes []class, report *runner.Checklist) {
	text := strings.Join(o.Command, " ") + "\n" + b.buildText()
	versions := cucumberVersions(text)
	hopeless := !slices.ContainsFunc(versions, func(v string) bool { return support(v) != runner.Problem })
	for _, version := range versions {
		item := runner.Item{Name: "cucumber", Status: support(version), Version: version}
		item.Detail = version + supportText[item.Status]
		if item.Status == runner.Problem && !hopeless { // the build may choose another
			item.Status = runner.Warning
		}
		report.Add(item)
	}
	used := strings.Contains(text, "cucumber") ||
		slices.ContainsFunc(classes, func(c class) bool { return c.usesCucumber })
	switch {
	case len(versions) > 0:
	case len(o.Command) > 0 || used:
		report.Addf("cucumber", runner.Warning, "the build's files do not tell its version; %s. "+
			"mvn dependency:tree or gradle dependencies shows it", known)
	default:
		report.Addf("cucumber", runner.Problem, "neither the build nor any class uses Cucumber; "+
			"give the folder of the suite, or use --mode static for another runner")
	}
}
