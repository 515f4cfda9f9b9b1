//go:build install && linux

package install_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const fruit = `Feature: Fruit
  Scenario: Pears
    Given a basket with 3 pears
    When I weigh the basket
    And I pay for it
    Then the till shows 30 cents

  Scenario: Many pears
    Given a basket with 5 pears
    When I weigh the basket
    And I pay for it
    Then the till shows 50 cents

  Scenario: Most pears
    Given a basket with 9 pears
    When I weigh the basket
    And I pay for it
    Then the till shows 90 cents
`

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func scenario(title string) string {
	return "  Scenario: " + title + "\n    Given an empty shop\n    Then the door is shut\n"
}

// withWine returns a folder in which wine can start the release's program for Windows, and that program.
func withWine(t *testing.T) (folder, string) {
	tools := newFolder(t)
	tools.run(0, "python3", "-m", "zipfile", "-e", released(t, "*_windows_amd64.zip"), ".")
	f := newFolder(t).with("WINEPREFIX="+tools.path("wine"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
		"LC_ALL=C.UTF-8", "DISPLAY=", "BDDUP_CACHE=")
	must(t, os.Mkdir(tools.path("wine"), 0o700))
	t.Cleanup(func() { f.try("sh", "-c", "wineserver --kill; wineserver --wait") })
	// Wine's own processes stay, and would hold the output open.
	f.run(0, "sh", "-ec", "exec >/dev/null 2>&1; wineserver --persistent; wine wineboot --init")
	if library := tools.path("wine/drive_c/windows/system32/bcryptprimitives.dll"); !exists(library) {
		tools.run(0, "x86_64-w64-mingw32-gcc", "-shared", "-o", library,
			filepath.Join(source, "internal/e2e/install/testdata/bcryptprimitives.c"), "-ladvapi32")
	}
	return f, tools.path("bddup.exe")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestWindowsUnderWine(t *testing.T) {
	t.Parallel()
	f, program := withWine(t)
	bddup := func(status int, args ...string) string {
		t.Helper()
		return f.run(status, append([]string{"wine", program}, args...)...)
	}
	const project, shop = `.\my work\café`, "my work/café/"
	requireFile := func(name, want string) {
		t.Helper()
		if got := f.read(shop + name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	first := "\ufeffFeature: Shop\n" + scenario("Shut")
	f.write(shop+"features/a/shop.feature", crlf(first+"\n"+scenario("Shut again")))
	f.write(shop+"features/b/night.feature", crlf("Feature: Night\n"+scenario("Shut at night")))
	f.write(shop+"features/b/fruit.feature", crlf(fruit))
	f.write(shop+"features/drafts/draft.feature", crlf("Feature: Draft\n"+scenario("Draft")))
	f.write(shop+".bddup.yaml", crlf("version: 1\nmode: static\nexclude: [features\\drafts]\n"))

	out := bddup(1, "check", project, "--output", `json:Z:`+strings.ReplaceAll(f.path("report.json"), "/", `\`))
	requireText(t, out, "6 scenarios: 2 can be deleted", "features/b/night.feature:2")
	f.requireGating("report.json", 2)
	requireText(t, bddup(0, "similar", "--mode", "static", "--dir", project, `features\b\night.feature:2`), "features/a/shop.feature:2")

	// A baseline is the same on each system, and opens after git has changed its line ends.
	linux := unpacked(t).path("bddup")
	f.run(0, linux, "baseline", shop, "--exclude", "features/drafts")
	baseline := f.read(shop + ".bddup-baseline.json")
	must(t, os.Remove(f.path(shop+".bddup-baseline.json")))
	bddup(0, "baseline", project)
	requireFile(".bddup-baseline.json", baseline)
	f.write(shop+".bddup-baseline.json", crlf(baseline))
	bddup(0, "check", project)
	bddup(1, "check", project, "--exclude", `features\none`)

	requireText(t, bddup(0, "prune", project), "--- a/my work/café/features/a/shop.feature", "-  Scenario: Shut again\r\n")
	bddup(0, "prune", project, "--write", "--no-verify")
	requireFile("features/a/shop.feature", crlf(first))

	bddup(0, "fold", project, "--write")
	folded := f.read(shop + "features/b/fruit.feature")
	requireText(t, folded, "Scenario Outline:", "| Most pears ")
	requireCount(t, folded, "\r\n", strings.Count(folded, "\n"))
	requireText(t, bddup(0, "check", project, "--no-baseline"), "4 scenarios")

	if left := f.run(0, "find", ".", "-name", "*.tmp", "-o", "-name", "night.feature"); left != "" {
		t.Errorf("these are left:\n%s", left)
	}
	f.requireClonesInEachLanguage("wine", program)
}
