//go:build install && unix

package install_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// block returns the one block of code in a page of the manual that has a text.
func block(t *testing.T, page, text string) string {
	t.Helper()
	var found []string
	for _, m := range regexp.MustCompile("(?sm)^```\\w+\n(.*?)^```").FindAllStringSubmatch(folder{t: t, dir: source}.read(page), -1) {
		if strings.Contains(m[1], text) {
			found = append(found, m[1])
		}
	}
	if len(found) != 1 {
		t.Fatalf("%s has %d blocks with %q, want one", page, len(found), text)
	}
	return found[0]
}

// download puts a file of the release into the folder, as a user would.
func (f folder) download(pattern string) {
	f.t.Helper()
	f.run(0, "cp", released(f.t, pattern), ".")
}

func TestNpmPackage(t *testing.T) {
	t.Parallel()
	project := example(t, "lending-js").without("go")
	project.download("bddup-*.tgz")
	out := project.with("npm_config_prefer_offline=true", "npm_config_audit=false").
		run(1, "sh", "-ec", block(t, "docs/javascript.md", ".tgz"))
	requireText(t, out, "48 scenarios: 5 can be deleted")
	requireText(t, project.run(2, "node_modules/.bin/bddup", "check", "--mode", "a $b"), `"a $b" is unknown`)

	// A signal reaches bddup, which has the last word.
	project.write("suite", "kill -TERM $(cat pid); exec sleep 600")
	out = project.run(2, "sh", "-c", "echo $$ >pid; exec node_modules/.bin/bddup check -- sh suite")
	requireText(t, out, "interrupted")

	must(t, os.RemoveAll(project.path("node_modules/bddup/programs/"+host)))
	requireText(t, project.run(2, "node_modules/.bin/bddup"), "has no program for "+host)
}

func TestWheel(t *testing.T) {
	t.Parallel()
	project := example(t, "lending-behave")
	tools := strings.TrimSpace(project.run(0, filepath.Join(source, "scripts", "python-tools")))
	project.run(0, tools+"/bin/python", "-m", "venv", "--without-pip", ".venv")
	// The new environment borrows pip and behave.
	project.write(project.only(".venv/lib/*/site-packages")+"/tools.pth", project.only(tools+"/lib/*/site-packages"))
	project.download("*linux*.whl")
	project.download("*win*.whl")
	out := project.without("go").run(1, "sh", "-ec", ". .venv/bin/activate\n"+block(t, "docs/python.md", "--no-index"))
	requireText(t, out, "48 scenarios: 5 can be deleted")
	project.only(".venv/lib/*/site-packages/bddup-*.dist-info/licenses/THIRD_PARTY_NOTICES.txt")
}
