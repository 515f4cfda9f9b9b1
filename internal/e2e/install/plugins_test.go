//go:build install && unix

package install_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const gated = "48 scenarios: 12 can be deleted"

// newHome returns a home folder whose Maven has this machine's settings and downloads, and no bddup.
func newHome(t *testing.T) folder {
	own, err := os.UserHomeDir()
	must(t, err)
	home := newFolder(t)
	must(t, os.MkdirAll(home.path(".m2/repository"), 0o777))
	groups, err := filepath.Glob(filepath.Join(own, ".m2", "repository", "[^.]*"))
	must(t, err)
	for _, path := range append(groups, filepath.Join(own, ".m2", "settings.xml")) {
		if filepath.Base(path) != "bddup" {
			must(t, os.Symlink(path, home.path(strings.TrimPrefix(path, own+"/"))))
		}
	}
	return home
}

func TestMavenPlugin(t *testing.T) {
	t.Parallel()
	home := newHome(t)
	project := example(t, "lending-java").without("go", "gradle").with("HOME="+home.dir, "MAVEN_OPTS=-Duser.home="+home.dir)
	project.download("bddup-maven.tar.gz")

	readme := block(t, "README.md", "bddup-maven-plugin")
	out := project.run(1, "sh", "-ec", readme)
	requireText(t, out, gated, "BUILD FAILURE")
	project.run(0, "sh", "-ec", regexp.MustCompile(`mvn \S+:baseline`).FindString(out)) // as the failure advises
	requireText(t, project.run(0, "sh", "-ec", readme), "BUILD SUCCESS")

	// That has fetched all that this needs offline.
	testMavenModules(t, home.path(".m2/repository"))
}

// The modules compile only with the settings, the profiles and the property, and find the plugin only in repository.
func testMavenModules(t *testing.T, repository string) {
	project := example(t, "lending-java").without("go")
	project.run(0, "sh", "-ec", "mkdir -p core/src suite; mv src/main core/src; mv src suite")
	project.write("pom.xml", strings.NewReplacer(
		">17<", ">${from.settings}${from.profile}<", ">UTF-8<", ">UTF${from.command}8<",
		"<properties>", `<packaging>pom</packaging>
			<modules><module>core</module><module>suite</module></modules>
			<profiles>
			  <profile><id>on</id><properties><from.profile>7</from.profile></properties></profile>
			  <profile><id>off</id><activation><jdk>[1,)</jdk></activation><modules><module>none</module></modules></profile>
			</profiles>
			<properties>`,
		"<version>3.5.4</version>", `<version>3.5.4</version>
			<configuration><argLine>-Xlog:gc:file=offline-${session.offline}</argLine></configuration>`,
		"</plugins>", block(t, "docs/java.md", "<plugin>")+"</plugins>",
	).Replace(project.read("pom.xml")))
	const lending = "<groupId>com.example</groupId><version>1.0</version>"
	module := "<project><modelVersion>4.0.0</modelVersion><parent><artifactId>lending</artifactId>" + lending + "</parent>"
	project.write("core/pom.xml", module+"<artifactId>core</artifactId></project>")
	project.write("suite/pom.xml", module+`<artifactId>suite</artifactId>
		<dependencies><dependency><artifactId>core</artifactId>`+lending+`</dependency></dependencies></project>`)
	project.write("my settings.xml", `<settings><activeProfiles><activeProfile>team</activeProfile></activeProfiles>
		<profiles><profile><id>team</id><properties><from.settings>1</from.settings></properties></profile></profiles></settings>`)
	project.write(".bddup.yaml", "version: 1\ncommand: mvn verify\n") // which reaches the plugin again
	maven := func(status int, args ...string) string {
		t.Helper()
		return project.run(status, append([]string{
			"mvn", "-B", "-o", "-s", "my settings.xml", "-Pon,!off", "-Dfrom.command=-", "-Dmaven.repo.local=" + repository,
		}, args...)...)
	}

	requireText(t, maven(1, "bddup:check", "-DskipTests"), gated, "suite/src/test/resources/features/")
	project.only("suite/offline-true")
	project.run(1, "test", "-e", "suite/offline-false")

	out := maven(0, "verify", `-Dbddup.args=--mode static --fail-on none --output "text:my report"`)
	requireCount(t, out, "48 scenarios", 1)
	requireText(t, project.read("my report"), "48 scenarios")

	requireCount(t, maven(0, "verify", "-DskipTests"), "bddup is skipped", 3)
	requireText(t, maven(1, "bddup:run", "-Dbddup.args=prune --mode quick"), `"quick" is unknown`, "exit status 2")
}

func TestGradlePlugin(t *testing.T) {
	t.Parallel()
	repository := newFolder(t)
	repository.run(0, "tar", "-xzf", released(t, "bddup-maven.tar.gz"))
	project := example(t, "lending-java").without("go", "mvn")
	project.write("settings.gradle", block(t, "docs/java.md", "pluginManagement"))
	project.write("build.gradle", block(t, "docs/java.md", "id(\"bddup\")")+`
		apply plugin: 'java'
		repositories.mavenCentral()
		compileTestJava.options.encoding = providers.gradleProperty('encoding').get()
		dependencies {
		    testImplementation platform('org.junit:junit-bom:5.14.5')
		    ['java', 'picocontainer', 'junit-platform-engine'].each { testImplementation "io.cucumber:cucumber-$it:7.34.8" }
		    testImplementation 'org.junit.platform:junit-platform-suite', 'org.junit.jupiter:junit-jupiter-api'
		}
		test.useJUnitPlatform()`)
	project.write(".bddup.yaml", "version: 1\ncommand: gradle --no-daemon check\n") // which reaches the plugin again
	t.Cleanup(func() { project.run(0, "sh", "-c", `rm -rf "${GRADLE_USER_HOME:-$HOME/.gradle}/caches/bddup"`) })
	requireText(t, project.run(1, "gradle", "--no-daemon", "--configuration-cache", "-Dmaven.repo.local="+repository.dir,
		"-Pencoding=UTF-8", "bddupCheck", "--args=--output 'json:my report'"), gated, "task bddupBaseline")
	project.requireGating("my report", duplicates)
}
