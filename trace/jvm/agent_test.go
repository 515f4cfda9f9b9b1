package jvm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/e2e"
)

func TestAgentCompilesWithoutWarnings(t *testing.T) {
	usual, err := findJDK()
	if err != nil {
		t.Fatal(err)
	}
	work := t.TempDir()
	names, err := sources.Unpack(work)
	if err != nil {
		t.Fatal(err)
	}
	jars, err := asm.find(t.Context(), findBuild(work), work)
	if err != nil {
		t.Fatal(err)
	}
	for _, jdk := range []string{usual, filepath.Join(e2e.NewestJDK(), "bin")} {
		command := []string{
			filepath.Join(jdk, "javac"), "--release", "8", "-Xlint:all,-options", "-Werror", "-proc:none", "-encoding", "UTF-8",
			"-cp", strings.Join(jars, string(os.PathListSeparator)), "-d", t.TempDir(),
		}
		if err := run(t.Context(), work, slices.Concat(command, names)); err != nil {
			t.Errorf("%s: %v", jdk, err)
		}
	}
}

// TestAgentUnits runs the Java tests in testdata/unit. They lie as in a Maven project, since the agent goes by that.
func TestAgentUnits(t *testing.T) {
	t.Parallel()
	bin, err := findJDK()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	jar, err := Agent(t.Context(), dir)
	if err == nil {
		err = os.CopyFS(dir, os.DirFS("testdata/unit"))
	}
	if err != nil {
		t.Fatal(err)
	}
	tests, _ := filepath.Glob(filepath.Join(dir, "src/test/java/bddup/agent/*.java")) // javac fails if there are none
	classPath := strings.Join([]string{jar, "target/classes", "target/test-classes"}, string(os.PathListSeparator))
	javac := []string{filepath.Join(bin, "javac"), "-J-XX:TieredStopAtLevel=1", "-g", "-cp", classPath, "-d"}
	java := []string{filepath.Join(bin, "java"), "-cp", classPath, "bddup.agent.Tests"}
	for _, file := range tests {
		if name, isTest := strings.CutSuffix(filepath.Base(file), "Test.java"); isTest {
			java = append(java, name+"Test")
		}
	}
	for _, command := range [][]string{
		slices.Concat(javac, []string{"target/classes", "src/main/java/shop/Shop.java"}),
		slices.Concat(javac, []string{"target/test-classes"}, tests),
		java,
	} {
		if err := run(t.Context(), dir, command); err != nil {
			t.Fatal(err)
		}
	}
}
