package jvm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace/runner"
)

func TestTheSuiteRunsWithTheOptionsOfTheCallingBuild(t *testing.T) {
	const maven, gradle = "/a b/mvn\n--offline\n-Dx=1 2", "/g/gradle\n-Py=1"
	dir := t.TempDir()
	for _, name := range []string{"pom.xml", "build.gradle", "mvnw"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ caller, command, want string }{
		{maven, "", "/a b/mvn|--offline|-Dx=1 2|--batch-mode|" + ignoreFailures + "|test"},
		{maven, "mvn verify", "/a b/mvn|--offline|-Dx=1 2|verify"},
		{maven, "./mvnw verify", "./mvnw|--offline|-Dx=1 2|verify"},
		{maven, "make test", "make|test"},
		{maven, "gradle test", "gradle|test"},
		{gradle, "", "/g/gradle|-Py=1|--no-daemon|--console=plain|test"},
		{"", "mvn verify", "mvn|verify"},
	} {
		t.Setenv("BDDUP_BUILD_TOOL", c.caller)
		command, err := findBuild(dir).testCommand(runner.Config{Dir: dir, Command: strings.Fields(c.command)})
		if got := strings.Join(command.Args, "|"); got != c.want || err != nil {
			t.Errorf("%q under %q: got %q and %v, want %q", c.command, c.caller, got, err, c.want)
		}
	}
}
