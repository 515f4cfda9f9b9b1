package jvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/bundled"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
)

// library is a set of jars that one of bddup's Java programs needs.
type library struct {
	title, neededBy, group, version string
	jars                            []pinnedJar
}

// pinnedJar is an artifact with its SHA-256 sum.
type pinnedJar struct{ name, sum string }

var asm = library{"ASM", "bddup's agent", "org.ow2.asm", "9.11.1", []pinnedJar{
	{"asm", "ae4e6e10d59d0a1500317764b21881ad883f8550e33c66e6142f7032c6fb566c"},
	{"asm-tree", "2b15c3c1b288a9fad3bb2cd6d988ba9521554914ed1f2a2029141fa3f483154a"},
	{"asm-commons", "6a5095ec53726156a78b2cd2efd45bc4e877754eca7c234f61224a53d6bfa661"},
}}

// These projects copy jars into their own folder. The user's build tool runs
// them, so that its mirrors and credentials apply.
const (
	fetchPom = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>bddup</groupId><artifactId>jars</artifactId><version>1</version>
  <dependencies>%s</dependencies>
</project>
`
	pomDependency = `<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
    <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>`
	fetchGradle = `if (repositories.isEmpty()) repositories.mavenCentral()
configurations { wanted }
dependencies {%s}
task jars(type: Copy) { from configurations.wanted; into 'jars' }
`
	gradleDependency = "\n    wanted '%s:%s:%s@jar'\n"
)

// Bundle puts all jars below dir, for a release to carry.
func Bundle(ctx context.Context, dir string) error {
	work, err := scratch.New()
	if err != nil {
		return err
	}
	defer work.Remove()
	for _, l := range []library{asm, pitest} {
		jars, err := l.find(ctx, findBuild(work.Path), work.Path)
		if err = cmp.Or(err, os.MkdirAll(filepath.Join(dir, l.group), 0o777)); err != nil {
			return err
		}
		for _, jar := range jars {
			if err := atomicfile.Copy(jar, filepath.Join(dir, l.group, filepath.Base(jar))); err != nil {
				return err
			}
		}
	}
	return nil
}

// find returns the paths of the jars: those that a release carries, from BDDUP_ASM, from
// Maven's or Gradle's cache, or fetched into work.
func (l library) find(ctx context.Context, b build, work string) ([]string, error) {
	if bundled.Has(l.group) {
		if err := bundled.Copy(l.group, filepath.Join(work, "jars")); err != nil {
			return nil, err
		}
	}
	if jars, err := l.local(work); err == nil {
		return jars, nil
	}
	if err := l.fetch(ctx, b, work); err != nil {
		var names []string
		for _, jar := range l.jars {
			names = append(names, jar.name)
		}
		last := len(names) - 1
		return nil, fmt.Errorf("cannot get %s %s, which %s needs: %w\n"+
			"To work offline, put the jars of %s and %s into a folder and set BDDUP_ASM to it",
			l.title, l.version, l.neededBy, err, strings.Join(names[:last], ", "), names[last])
	}
	return l.local(work)
}

func mavenHome() string  { return inHome(".m2") }
func gradleHome() string { return cmp.Or(os.Getenv("GRADLE_USER_HOME"), inHome(".gradle")) }

func inHome(name string) string {
	home, _ := os.UserHomeDir() // without one, nothing is found there
	return filepath.Join(home, name)
}

func (l library) local(work string) ([]string, error) {
	var jars []string
	for _, jar := range l.jars {
		file := jar.name + "-" + l.version + ".jar"
		inMaven := filepath.Join(mavenHome(), "repository", strings.ReplaceAll(l.group, ".", "/"), jar.name, l.version)
		places := []string{filepath.Join(work, "jars"), inMaven}
		if dir, err := filepath.Abs(os.Getenv("BDDUP_ASM")); err == nil && os.Getenv("BDDUP_ASM") != "" {
			places = append(places, dir)
		}
		cached := filepath.Join(gradleHome(), "caches", "modules-2", "files-2.1", l.group, jar.name, l.version)
		entries, _ := os.ReadDir(cached)
		for _, e := range entries {
			places = append(places, filepath.Join(cached, e.Name()))
		}
		i := slices.IndexFunc(places, func(dir string) bool { return tree.Sum(filepath.Join(dir, file)) == jar.sum })
		if i < 0 {
			return nil, fmt.Errorf("found no %s with the SHA-256 sum %s; "+
				"delete the damaged copy from the build tool's cache, or check its mirror", file, jar.sum)
		}
		jars = append(jars, filepath.Join(places[i], file))
	}
	return jars, nil
}

func (l library) fetch(ctx context.Context, b build, work string) error {
	b.tool = cmp.Or(b.tool, maven)
	program, err := b.program()
	if err != nil {
		return err
	}
	files := map[string]string{"pom.xml": l.project(fetchPom, pomDependency)}
	args := []string{
		"--batch-mode", "--quiet", "--file", filepath.Join(work, "pom.xml"),
		"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies",
		"-DoutputDirectory=" + filepath.Join(work, "jars"),
	}
	if b.tool == gradle {
		files = map[string]string{"build.gradle": l.project(fetchGradle, gradleDependency), "settings.gradle": ""}
		args = []string{"--no-daemon", "--quiet", "--project-dir", work, "jars"}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(work, name), []byte(content), 0o600); err != nil {
			return err
		}
	}
	return run(ctx, b.top, append(program, args...))
}

// project fills in a build file with a dependency for each jar.
func (l library) project(file, dependency string) string {
	var list []byte
	for _, jar := range l.jars {
		list = fmt.Appendf(list, dependency, l.group, jar.name, l.version)
	}
	return fmt.Sprintf(file, list)
}
