package jvm

import (
	"testing"

	"github.com/bddup/bddup/trace/runner"
)

func TestOnlyABuildThatCompilesAndTestsIsLeftOutOfReruns(t *testing.T) {
	const usual = "maven-compiler-plugin\nmaven-surefire-plugin\n"
	for name, c := range map[string]struct {
		command    []string
		pom, tasks string
		want       bool
	}{
		"Maven":             {tasks: usual, want: true},
		"its wrapper":       {command: []string{"./mvnw", "verify"}, tasks: usual, want: true},
		"Gradle":            {tasks: "JavaCompile\nTest\n", want: true},
		"a publisher":       {tasks: usual + "nexus-staging-maven-plugin\n", want: true},
		"a script":          {command: []string{"sh", "test.sh"}, tasks: usual},
		"a server":          {tasks: usual + "jetty-maven-plugin\n"},
		"a doFirst":         {tasks: "JavaCompile\nTest+\n"},
		"a daemon":          {},
		"a listener":        {pom: "<property><name>listener</name></property>", tasks: usual},
		"a folder each run": {pom: "<data>target/${maven.build.timestamp}</data>", tasks: usual},
	} {
		dir, launch := t.TempDir(), &runner.Launch{Commands: make([]runner.Command, 1)}
		write(t, dir, "pom.xml", "<project>"+c.pom+"</project>")
		write(t, dir, "tasks", c.tasks)
		findBuild(dir).allowReplays(launch, runner.Config{Dir: dir, Command: c.command}, dir)
		if got := launch.Replayable && !launch.NeedsCommands(); got != c.want {
			t.Errorf("%s: replays are %v, want %v", name, got, c.want)
		}
	}
}
