package jvm

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/runner"
)

// A rerun can do without the build tool only if the build does nothing for the tests but compile them. One that
// starts a server, or resets a database or a folder, must do so again, or the rerun would meet what the first run left.

// inertTasks are the Maven plugins and the types of Gradle task that compile, test, pack, check, report or publish.
var inertTasks = strings.Fields(`
	nexus-staging-maven-plugin central-publishing-maven-plugin maven-gpg-plugin
	maven-resources-plugin maven-compiler-plugin maven-surefire-plugin maven-failsafe-plugin maven-jar-plugin
	maven-enforcer-plugin maven-toolchains-plugin maven-checkstyle-plugin maven-pmd-plugin maven-source-plugin
	maven-javadoc-plugin maven-bundle-plugin maven-cucumber-reporting kotlin-maven-plugin jacoco-maven-plugin
	build-helper-maven-plugin flatten-maven-plugin spotless-maven-plugin animal-sniffer-maven-plugin
	os-maven-plugin license-maven-plugin bddup-maven-plugin

	JavaCompile GroovyCompile KotlinCompile CheckKotlinGradlePluginConfigurationErrors ProcessResources
	Test Jar JacocoReport JacocoCoverageVerification Checkstyle Pmd Javadoc BddupTask`)

// testSetUp matches what the agent cannot repeat of a build's settings: listeners, variables that are
// taken away, and values that are new in each run, since one may name a fresh database or folder.
var testSetUp = regexp.MustCompile(`<name>\s*listener\s*<|excludedEnvironmentVariables|environment(\.remove|\s*=)|` +
	`maven\.build\.timestamp|timestamp-property|` +
	`currentTimeMillis|nanoTime|\bDate\(\)|\.now\(|[rR]andom(UUID)?[.(]|createTemp|(before|after)(Suite|Test)\b`)

// allowReplays has reruns start the test JVMs directly, unless the first run shows that the build does more.
func (b build) allowReplays(launch *runner.Launch, o runner.Config, scratch string) {
	if len(o.Command) > 0 && !buildTool.MatchString(filepath.Base(o.Command[0])) {
		return
	}
	const tasks = "tasks"
	launch.Replayable, launch.SlowStart = true, true
	launch.Commands[0].Env = append(launch.Commands[0].Env, "BDDUP_TASKS="+filepath.Join(scratch, tasks))
	launch.NeedsCommands = func() bool {
		return !areInert(string(read(scratch, tasks))) || testSetUp.MatchString(b.buildText())
	}
}

// areInert takes a list of what a build has run. If that is empty, the build was out of the agent's sight.
func areInert(tasks string) bool {
	names := strings.Fields(tasks)
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		return !slices.Contains(inertTasks, name)
	})
}
