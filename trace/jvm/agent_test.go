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
	asm, err := findASM(t.Context(), findBuild(work), work)
	if err != nil {
		t.Fatal(err)
	}
	for _, jdk := range []string{usual, filepath.Join(e2e.NewestJDK(), "bin")} {
		command := []string{
			filepath.Join(jdk, "javac"), "--release", "8", "-Xlint:all,-options", "-Werror", "-proc:none", "-encoding", "UTF-8",
			"-cp", strings.Join(asm, string(os.PathListSeparator)), "-d", t.TempDir(),
		}
		if err := run(t.Context(), work, slices.Concat(command, names)); err != nil {
			t.Errorf("%s: %v", jdk, err)
		}
	}
}
