package jvm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

// class is the class that a source file is named for.
type class struct {
	// name has slashes, as in a class file.
	name, source               string
	usesCucumber, runsCucumber bool
}

func (c class) dotted() string { return strings.ReplaceAll(c.name, "/", ".") }

var (
	packageLine    = regexp.MustCompile(`(?m)^(?:\x{FEFF})?\s*package\s+([\pL\pN_.]+)`)
	startsCucumber = regexp.MustCompile(`Cucumber(::|\.)class|@Cucumber\b|IncludeEngines\([^)]*"cucumber"|` +
		`AbstractTestNGCucumberTests|CucumberWithSerenity|cucumber\.(core|api)\.cli\.Main`)
	sourceSet   = regexp.MustCompile(`^(.*)/src/([^/]+)/(java|kotlin)/`)
	notCompiled = regexp.MustCompile(
		`^(buildSrc|(.*/)?build/(generated|tmp|resources)[^/]*|(.*/)?src/[^/]+/resources)/|` +
			`(package|module)-info\.java$|\n`)
)

func findClasses(root string) []class {
	var classes []class
	hasSource(root, func(file string) bool {
		content := read(filepath.Split(file))
		if content == nil || notCompiled.MatchString(tree.Relative(root, file)) {
			return false
		}
		c := class{name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), source: file}
		if m := packageLine.FindSubmatch(content); m != nil {
			c.name = strings.ReplaceAll(string(m[1]), ".", "/") + "/" + c.name
		}
		c.usesCucumber = bytes.Contains(bytes.ToLower(content), []byte("cucumber"))
		c.runsCucumber = startsCucumber.Match(content)
		classes = append(classes, c)
		return false
	})
	return classes
}

// location returns the folder that the class is loaded from, and its file. If
// it has not been compiled since its last change, the source stands in for the
// file, and a folder in scratch for that of its source set.
func (c class) location(root, scratch string) (folder, file string, err error) {
	source, err := os.Stat(c.source)
	if err != nil {
		return "", "", err
	}
	module := filepath.Dir(c.source)
	for len(module) > len(root) && read(module, buildFiles...) == nil {
		module = filepath.Dir(module)
	}
	for _, pattern := range []string{"target/*classes", "build/classes/*/*"} {
		folders, _ := fs.Glob(os.DirFS(module), pattern) // the patterns are sound
		for _, folder := range folders {
			file := filepath.Join(module, folder, c.name+".class")
			if info, err := os.Stat(file); err == nil && !info.ModTime().Before(source.ModTime()) {
				return filepath.Join(module, folder), file, nil
			}
		}
	}
	folder = filepath.Join(scratch, "other")
	if m := sourceSet.FindStringSubmatch(filepath.ToSlash(c.source)); m != nil {
		folder = filepath.Join(scratch, "build", "classes", "java", m[2])
	}
	return folder, c.source, os.MkdirAll(folder, 0o700)
}

// roles asks the agent what it would take the classes for.
func roles(ctx context.Context, java, jar, scratch string, o runner.Config, classes []class) ([]runner.Unit, error) {
	root := findBuild(o.Dir).root
	var input, stderr bytes.Buffer
	for _, c := range classes {
		folder, file, err := c.location(root, scratch)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&input, "%s\n%s\n%s\n", c.name, folder, file)
	}
	cmd := exec.CommandContext(ctx, java, "-cp", jar, "bddup.agent.Survey")
	cmd.Dir, cmd.Stdin, cmd.Stderr = scratch, &input, &stderr
	cmd.Env = append(cmd.Environ(), roleSettings(root, o)...)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	answers := roleLine.FindAllSubmatch(out, -1)
	if len(answers) != len(classes) {
		return nil, fmt.Errorf("it answered for %d of %d classes", len(answers), len(classes))
	}
	var units []runner.Unit
	for i, c := range classes {
		pkg, name := path.Split(c.name)
		if role := runner.Role(bytes.ToLower(answers[i][1])); role != "library" {
			pkg = cmp.Or(strings.ReplaceAll(strings.TrimSuffix(pkg, "/"), "/", "."), "the unnamed package")
			units = append(units, runner.Unit{Package: pkg, Name: name, Role: role})
		}
	}
	return units, nil
}

var roleLine = regexp.MustCompile(`(?m)^role (API|PRODUCTION|GLUE|LIBRARY)\b`)
