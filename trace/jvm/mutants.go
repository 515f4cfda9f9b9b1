package jvm

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/jdk"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace/runner"
)

//go:embed mutator/bddup/mutator/*.java
var embeddedMutator embed.FS

// mutatorSources are those of the program that the agent asks for the mutants of a class.
var mutatorSources = jdk.Sources{FS: embeddedMutator}

// pitest has the mutators. Its second jar has their filters, and all of ASM.
var pitest = library{"pitest", "bddup's mutator", "org.pitest", "1.30.2", []pinnedJar{
	{"pitest", "8f142c43e6f5f2d26baae4f317fc6c37a4b4b765b30481f21db721b89f15ee81"},
	{"pitest-entry", "775ccf7d2d99f5fa99baecd3fa9fd84fecf14132d63cfef22ff81e409d73a34c"},
}}

// mutatorOptions suit a short run, and keep the JVM's own messages out of the answers.
var mutatorOptions = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss16m",
	"-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
}

// mutantSetup is what mutants add to a launch: options of the JVM, variables, and folders to write to.
type mutantSetup struct{ options, env, writable []string }

func (b build) prepareMutants(ctx context.Context, o runner.Config, work string) (mutantSetup, error) {
	if !o.Mutants {
		return mutantSetup{}, nil
	}
	folder, err := b.mutatorFolder(ctx, o.Dir, work)
	if err != nil {
		return mutantSetup{}, err
	}
	// A JVM ignores TMPDIR, and a confined one cannot write to its usual folder.
	temp := filepath.Join(folder, "tmp")
	if err := os.Mkdir(temp, 0o700); err != nil {
		return mutantSetup{}, scratch.NoRoom(err)
	}
	return mutantSetup{
		// Most of a worker's time goes into its start, which the optimising compiler only slows.
		options:  []string{"-Djava.io.tmpdir=" + temp, "-XX:TieredStopAtLevel=1"},
		env:      []string{"BDDUP_MUTATOR=" + folder},
		writable: []string{temp, mavenHome(), gradleHome()},
	}, nil
}

// mutatorFolder makes the folder in work that has the mutator's command for the project in dir, and gets its answers.
func (b build) mutatorFolder(ctx context.Context, dir, work string) (string, error) {
	bin, err := findJDK()
	if err != nil {
		return "", err
	}
	program, err := mutator(ctx, b, bin)
	if err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(work, "m")
	if err == nil && !scratch.IsPlain(program) {
		err = os.CopyFS(folder, os.DirFS(program))
		program = folder
	}
	if err != nil {
		return "", scratch.NoRoom(err)
	}
	list := filepath.Join(folder, "sources.json")
	command := slices.Concat([]string{filepath.Join(bin, "java")}, mutatorOptions,
		[]string{"-cp", withJars(program), "bddup.mutator.Main", list})
	if err := cmp.Or(os.WriteFile(list, listSources(b.root, dir), 0o600),
		os.WriteFile(filepath.Join(folder, "command"), []byte(strings.Join(command, "\x00")), 0o600)); err != nil {
		return "", scratch.NoRoom(err)
	}
	return folder, nil
}

// withJars returns the class path of a folder and the jars in it.
func withJars(dir string) string { return dir + string(os.PathListSeparator) + filepath.Join(dir, "*") }

// mutator returns a folder of the cache with the mutator's classes and pitest's jars.
func mutator(ctx context.Context, b build, bin string) (string, error) {
	key := cache.Key(append(mutatorSources.Key(), pitest.version)...)
	return cache.Entry("mutator", key, func(draft, _ string) error {
		work := filepath.Join(draft, "work")
		return errors.Join(compileMutator(ctx, b, bin, work, draft), os.RemoveAll(work))
	})
}

func compileMutator(ctx context.Context, b build, bin, work, out string) error {
	names, err := mutatorSources.Unpack(work)
	if err != nil {
		return err
	}
	jars, err := pitest.find(ctx, b, work)
	if err != nil {
		return err
	}
	for _, jar := range jars {
		if err := atomicfile.Copy(jar, filepath.Join(out, filepath.Base(jar))); err != nil {
			return err
		}
	}
	javac := []string{
		filepath.Join(bin, "javac"), "-J-XX:TieredStopAtLevel=1", "--release", "11", "-nowarn", "-proc:none",
		"-encoding", "UTF-8", "-cp", withJars(".."), "-d", "..",
	}
	if err := run(ctx, work, append(javac, names...)); err != nil {
		return fmt.Errorf("cannot compile bddup's mutator, which needs JDK 11 or later: %w", err)
	}
	return nil
}

// listSources returns the source files below root, as JSON. They are listed under the names
// that class files give them, such as shop/Cart.java, each with its path from dir.
func listSources(root, dir string) []byte {
	byName := map[string][]map[string]string{}
	for _, c := range findClasses(root) {
		name := c.name + path.Ext(c.source)
		file, _ := filepath.Rel(dir, c.source) // both are absolute
		byName[name] = append(byName[name],
			map[string]string{"path": filepath.ToSlash(c.source), "file": filepath.ToSlash(file)})
	}
	list, _ := json.Marshal(byName) // plain data
	return list
}
