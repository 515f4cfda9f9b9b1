package jvm

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/jdk"
	"github.com/bddup/bddup/internal/sys/scratch"
)

//go:embed agent/bddup/agent/*.java agent/bddup/agent/identities.tsv
var embedded embed.FS

var sources = jdk.Sources{FS: embedded}

// Agent returns the path of the agent's jar. It builds the jar if the cache has
// none for these sources; the build tool of the project in dir fetches ASM.
func Agent(ctx context.Context, dir string) (string, error) {
	const jar = "bddup-agent.jar"
	entry, err := cache.Entry("agent", cache.Key(append(sources.Key(), asm.version)...), func(draft, _ string) error {
		work := filepath.Join(draft, "work")
		return errors.Join(compile(ctx, findBuild(dir), work, filepath.Join(draft, jar)), os.RemoveAll(work))
	})
	return filepath.Join(entry, jar), err
}

// attachable returns the jar, or a copy in dir if a JVM might not take its path.
func attachable(jar, dir string) (string, error) {
	if scratch.IsPlain(jar) {
		return jar, nil
	}
	copied := filepath.Join(dir, filepath.Base(jar))
	if err := atomicfile.Copy(jar, copied); err != nil {
		return "", scratch.NoRoom(err)
	}
	return copied, nil
}

// findJDK returns the folder of the javac that a build tool would use.
func findJDK() (string, error) {
	if bin, err := jdk.Bin(); err == nil {
		return bin, nil
	}
	return "", missing("javac", "bddup builds its agent with a JDK (8 or later): install one or set JAVA_HOME, "+
		"or use --mode static")
}

func compile(ctx context.Context, b build, work, jar string) error {
	bin, err := findJDK()
	if err != nil {
		return err
	}
	names, err := sources.Unpack(work)
	if err != nil {
		return err
	}
	jars, err := asm.find(ctx, b, work)
	if err != nil {
		return err
	}
	classPath := strings.Join(append(jars, "."), string(os.PathListSeparator))
	// The agent runs in whatever JVM the tests do, so it is compiled for Java 8.
	// A later JDK's new warnings must not stop a user; the tests look for those.
	flags := []string{"--release", "8", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-cp", classPath, "-d", "."}
	javac := filepath.Join(bin, "javac")
	version, _ := exec.CommandContext(ctx, javac, "-version").CombinedOutput()
	if bytes.Contains(version, []byte("javac 1.8")) {
		flags = flags[2:]
	}
	if err := run(ctx, work, slices.Concat([]string{javac}, flags, names)); err != nil {
		return fmt.Errorf("cannot compile bddup's agent: %w", err)
	}
	pack := []string{filepath.Join(bin, "java"), "-cp", classPath, "bddup.agent.Packager", jar, "."}
	if err := run(ctx, work, slices.Concat(pack, jars)); err != nil {
		return fmt.Errorf("cannot pack bddup's agent: %w", err)
	}
	return nil
}

func run(ctx context.Context, dir string, args []string) error {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "LC_ALL=C.UTF-8") // in the C locale, a JVM opens no file with an accent
	output, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(args[0]), err, bytes.TrimSpace(output[max(0, len(output)-4000):]))
	}
	return nil
}
