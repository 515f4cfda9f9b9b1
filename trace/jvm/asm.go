package jvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/tree"
)

const asmVersion = "9.11.1"

// asmJars are the parts of ASM that the agent needs, with their SHA-256 sums.
var asmJars = []struct{ name, sum string }{
	{"asm", "ae4e6e10d59d0a1500317764b21881ad883f8550e33c66e6142f7032c6fb566c"},
	{"asm-tree", "2b15c3c1b288a9fad3bb2cd6d988ba9521554914ed1f2a2029141fa3f483154a"},
	{"asm-commons", "6a5095ec53726156a78b2cd2efd45bc4e877754eca7c234f61224a53d6bfa661"},
}

// These projects copy ASM into their own folder. The user's build tool runs
// them, so that its mirrors and credentials apply.
const (
	asmPom = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>bddup</groupId><artifactId>asm</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.ow2.asm</groupId><artifactId>asm-commons</artifactId><version>` + asmVersion + `</version>
  </dependency></dependencies>
</project>
`
	asmGradle = `if (repositories.isEmpty()) repositories.mavenCentral()
configurations { asm }
dependencies { asm 'org.ow2.asm:asm-commons:` + asmVersion + `' }
task asm(type: Copy) { from configurations.asm; into 'jars' }
`
)

// findASM returns the paths of ASM's jars: from BDDUP_ASM, from Maven's or
// Gradle's cache, or fetched into work.
func findASM(ctx context.Context, b build, work string) ([]string, error) {
	if jars, err := localASM(work); err == nil {
		return jars, nil
	}
	if err := fetchASM(ctx, b, work); err != nil {
		return nil, fmt.Errorf("cannot get ASM %s, which bddup's agent needs: %w\n"+
			"To work offline, put the jars of asm, asm-tree and asm-commons into a folder and set BDDUP_ASM to it",
			asmVersion, err)
	}
	return localASM(work)
}

func localASM(work string) ([]string, error) {
	home, _ := os.UserHomeDir() // without one, only the other places are tried
	gradleHome := cmp.Or(os.Getenv("GRADLE_USER_HOME"), filepath.Join(home, ".gradle"))
	var jars []string
	for _, jar := range asmJars {
		file := jar.name + "-" + asmVersion + ".jar"
		inMaven := filepath.Join(home, ".m2", "repository", "org", "ow2", "asm", jar.name, asmVersion)
		places := []string{filepath.Join(work, "jars"), inMaven}
		if dir, err := filepath.Abs(os.Getenv("BDDUP_ASM")); err == nil && os.Getenv("BDDUP_ASM") != "" {
			places = append(places, dir)
		}
		cached := filepath.Join(gradleHome, "caches", "modules-2", "files-2.1", "org.ow2.asm", jar.name, asmVersion)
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

func fetchASM(ctx context.Context, b build, work string) error {
	b.tool = cmp.Or(b.tool, maven)
	program, err := b.program()
	if err != nil {
		return err
	}
	files := map[string]string{"pom.xml": asmPom}
	args := []string{
		"--batch-mode", "--quiet", "--file", filepath.Join(work, "pom.xml"),
		"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies",
		"-DoutputDirectory=" + filepath.Join(work, "jars"),
	}
	if b.tool == gradle {
		files = map[string]string{"build.gradle": asmGradle, "settings.gradle": ""}
		args = []string{"--no-daemon", "--quiet", "--project-dir", work, "asm"}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(work, name), []byte(content), 0o600); err != nil {
			return err
		}
	}
	return run(ctx, b.top, append(program, args...))
}
