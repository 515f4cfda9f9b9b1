package jvm

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCucumberVersionIsReadFromTheBuild(t *testing.T) {
	dependency := func(artifact, version string) string {
		return "<dependency><artifactId>" + artifact + "</artifactId>\n<version>" + version + "</version></dependency>\n"
	}
	byProperty := "<v>6.11.0</v>" + dependency("cucumber-java", "${v}")
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"bom":            {map[string]string{"pom.xml": dependency("cucumber-bom", "7.1.0") + dependency("cucumber-expressions", "18.0.1")}, "7.1.0"},
		"property":       {map[string]string{"pom.xml": byProperty}, "6.11.0"},
		"maven.config":   {map[string]string{"pom.xml": byProperty, ".mvn/maven.config": "-Dv=5.7.0"}, "5.7.0"},
		"module":         {map[string]string{"pom.xml": "<v>7.2.0</v>", "bdd/pom.xml": "<parent></parent>" + dependency("cucumber-java", "${v}")}, "7.2.0"},
		"commented out":  {map[string]string{"pom.xml": "<!--" + dependency("cucumber-java", "4.8.1") + "-->"}, ""},
		"remote parent":  {map[string]string{"pom.xml": dependency("cucumber-java", "${v}")}, ""},
		"gradle":         {map[string]string{"build.gradle": "// 'io.cucumber:cucumber-java:4.8.1'\nx 'io.cucumber:cucumber-java:8.1.0'"}, "8.1.0"},
		"gradle's map":   {map[string]string{"build.gradle": "x group: 'info.cukes', name: 'cucumber-java', version: '1.2.5'"}, "1.2.5"},
		"kotlin's value": {map[string]string{"build.gradle.kts": "val v = \"7.3.0\"\nx(\"io.cucumber:cucumber-java:$v\")"}, "7.3.0"},
		"catalog": {map[string]string{
			"settings.gradle":           "",
			"gradle/libs.versions.toml": "cuke = \"7.4.0\"\nc = { module = \"io.cucumber:cucumber-java\", version.ref = \"cuke\" }",
		}, "7.4.0"},
	} {
		dir, tree := t.TempDir(), fstest.MapFS{}
		for file, content := range c.files {
			tree[file] = &fstest.MapFile{Data: []byte(content)}
		}
		if err := os.CopyFS(dir, tree); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(cucumberVersions(findBuild(dir).buildText()), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
