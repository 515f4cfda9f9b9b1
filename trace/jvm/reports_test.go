package jvm

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bddup/bddup/internal/sys/putback"
	"github.com/bddup/bddup/trace/runner"
)

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyReportsArePutBack(t *testing.T) {
	files := []struct {
		name, start string
		isReport    bool
	}{
		{"app/target/surefire-reports/a.txt", "", true},
		{"app/target/failsafe-reports/a.txt", "", true},
		{"app/target/site/jacoco/jacoco-resources/a.css", "", true},
		{"app/target/cucumber-html-reports/a.html", "", true},
		{"build/test-results/test/binary/results.bin", "", true},
		{"build/reports/tests/test/classes/a.html", "", true},
		{"coverage/it.exec", "\x01\xc0\xc0\x10\x07", true},
		{"out/all.xml", `<?xml version="1.0"?><testsuite name="a">`, true},
		{"app/out/failed.txt", "", true},
		{"app/pages/index.html", "", true},
		{"mine.log", "", true},
		{"build.txt", "[INFO] BUILD SUCCESS\n", true},
		{"../failed.txt", "", true},
		{"../test-results/a.xml", "<testsuite>", true},

		{"app/pages/notes.html", "", false},
		{"../other.xml", "<testsuite>", false},
		{"app/other/out/failed.txt", "", false},
		{"app/target/cucumber-demo-1.jar", "", false},
		{"app/target/test-classes/sample.xml", "<testsuite>", false},
		{"app/src/test/resources/sample.xml", "<testsuite>", false},
		{"app/target/surefire-reports/bddup.xml", "", false},
		{"build/reports/checkstyle/main.xml", "", false},
		{"out/gate.xml", `<testsuites><testsuite name="bddup">`, false},
	}
	for _, existed := range []bool{true, false} {
		dir := filepath.Join(t.TempDir(), "project")
		write(t, dir, "pom.xml", "<module>app</module>")
		write(t, dir, "app/pom.xml", "<plugin>html:pages</plugin> <dir>../../test-results</dir>")
		write(t, dir, "app/src/test/resources/cucumber.properties", "cucumber.plugin=pretty, rerun:out/failed.txt")
		for _, f := range files {
			if existed {
				write(t, dir, f.name, f.start+"old")
			}
		}
		command := []string{"-Dcucumber.plugin=a.Mine:mine.log,rerun:../failed.txt"}
		o := runner.Config{Dir: filepath.Join(dir, "app"), Command: command}
		restore, err := putback.Journal(filepath.Join(t.TempDir(), "run")).Start(reports(o))
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range files {
			write(t, dir, f.name, f.start+"rerun")
		}
		if err := restore(); err != nil {
			t.Fatal(err)
		}
		for _, f := range files {
			want := f.start + "rerun\n"
			if f.isReport {
				want = map[bool]string{true: f.start + "old\n"}[existed]
			}
			if got := string(read(dir, f.name)); got != want {
				t.Errorf("%s (it existed: %v) holds %q, want %q", f.name, existed, got, want)
			}
		}
	}
}
