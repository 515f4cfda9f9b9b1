package js

import (
	"regexp"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace/runner"
)

func withScripts(lines string) project {
	scripts := map[string]string{}
	for line := range strings.Lines(lines) {
		name, script, _ := strings.Cut(strings.TrimSpace(line), " = ")
		scripts[name] = script
	}
	return project{manifest: manifest{Scripts: scripts}}
}

func TestThePlainestScriptIsChosen(t *testing.T) {
	for _, c := range []struct {
		scripts, want string
		replayable    bool
	}{
		{"test = cucumber-js", "test", true},
		{"test = tsc && cucumber-js features/", "test", true},
		{"test = jest\nbdd = cross-env A=b cucumber-js -p all", "bdd", true},
		{"test = node --import tsx node_modules/@cucumber/cucumber/bin/cucumber.js", "test", true},
		{"test = mocha && cucumber-js", "test", false},
		{"test = jest && npm run test:features\ntest:features = cucumber-js", "test:features", true},
		{"test = run-p test:*\ntest:unit = A=b jest\n" +
			"test:all = run-s 'test:all:base -- -p x'\ntest:all:base = cucumber-js", "test:all", true},
		{"wip = cucumber-js -t @wip\ntest:features = cucumber-js", "test:features", true},
		{"test = cucumber-js\npretest = docker compose up -d", "test", false},
		{"test = cucumber-js\nposttest = node report.js", "test", false},
		{"test = node server.js & cucumber-js", "test", false},
		{"test = start-server-and-test start 8080 cucumber-js", "test", false},
		{"test = cucumber-js -p a && cucumber-js -p b", "test", false},
		{"test = npm test && cucumber-js", "test", false},
		{"release = cucumber-js && npm publish", "", false},
		{"test:production = cucumber-js -p production", "", false},
		{"test = jest", "", false},
	} {
		p := withScripts(c.scripts)
		got := p.testScript()
		if replayable := p.onlyRunsCucumber([]string{"npm", "run", got}); got != c.want || replayable != c.replayable {
			t.Errorf("%s\ngives %q, replayable: %v", c.scripts, got, replayable)
		}
	}
}

func TestPatternsMatchFilesAndFolders(t *testing.T) {
	for pattern, want := range map[string]string{
		".": "a.js src/a.js src/b/a.ts srcs/a.js", "src": "src/a.js src/b/a.ts", "./src/...": "src/a.js src/b/a.ts",
		"src/a": "src/a.js", "src/*.js": "src/a.js", "**/a.js": "a.js src/a.js srcs/a.js",
	} {
		var got []string
		for file := range strings.FieldsSeq("a.js src/a.js src/b/a.ts srcs/a.js") {
			if regexp.MustCompile(pathPattern([]string{pattern})).MatchString(file) {
				got = append(got, file)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s matches %q", pattern, got)
		}
	}
}

func TestASelectionNamesEachFile(t *testing.T) {
	choices := []runner.Choice{{File: "a.feature", Line: 3, Keep: true}, {File: "a.feature", Line: 9, Keep: true},
		{File: "b.feature", Line: 3}}
	s, err := selection(runner.Config{Dir: t.TempDir(), Command: []string{"npm", "test"}}, choices, "out")
	if err != nil || string(s.Files["@least.txt"]) != "a.feature:3:9\nb.feature:0\n" ||
		strings.Join(s.Command, " ") != "npm test -- out/@least.txt" {
		t.Errorf("got %q and %q, %v", s.Files, s.Command, err)
	}
}
