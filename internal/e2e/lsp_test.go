//go:build unix

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/testkit/lsptest"
)

func TestEditorMarksWhatIsTyped(t *testing.T) {
	e := edit(t, "a.feature", cartHead+pears, "b.feature", cartHead+refund)
	e.open("b.feature")
	for _, key := range again[:len(again)-len("ts\n")] {
		if e.add("b.feature", string(key)); strings.Contains(e.marks("b.feature"), "warning") {
			t.Fatalf("%q gates", e.Texts[e.uri("b.feature")])
		}
	}
	e.has("b.feature", "8 information similar a.feature:3")
	e.offers("b.feature", 9, "Go Tag")
	e.add("b.feature", "ts\n")
	e.has("b.feature", "8 warning identical a.feature:3")
	const message = `Repeats "Pears" (a.feature:3). Both have the same 3 steps. That one stays: it comes first. ` +
		"Compared by steps."
	if got := e.Marks[e.uri("b.feature")][0].Message; got != message {
		t.Errorf("got %q", got)
	}
	if got := e.hover("b.feature", 8); !strings.Contains(got, "(a.feature:3)\n     Both have the same steps.\n") {
		t.Errorf("the hover is %q", got)
	}

	e.add("b.feature", "\n  Scen")
	e.has("b.feature", "8 warning identical a.feature:3")
	e.offers("b.feature", 8, "Go")

	e.close("b.feature")
	e.gets("b.feature", "")
}

func TestEditorMarksTheTwinsFile(t *testing.T) {
	e := edit(t, "b.feature", cartHead+pears)
	e.open("a.feature")
	e.add("a.feature", cartHead+again)
	e.has("a.feature", "3 information identical b.feature:3")
	e.gets("b.feature", "3 warning identical a.feature:3")
	e.offers("a.feature", 3, "Go Tag")

	e.open("b.feature")
	e.offers("b.feature", 3, "Go Tag") // its keeper is not saved
	e.save("a.feature", cartHead+again)
	e.close("a.feature")
	e.open("a.feature")
	e.offers("b.feature", 3, "Go Delete Tag")

	e.Type(e.uri("a.feature"), lsptest.Position{Line: 1}, "\n\n")
	e.gets("b.feature", "3 warning identical a.feature:5")
	e.add("a.feature", "    And the scales are empty\n")
	e.Until(func() bool { return !strings.Contains(e.marks("b.feature"), "warning") })
}

func TestEditorEditsAsTheCommandsDo(t *testing.T) {
	plums := strings.NewReplacer("Pears", "Plums", "pears", "plums", "90", "60").Replace(pears)
	figs := strings.NewReplacer("Pears", "Figs", "pears", "figs", "90", "75").Replace(pears)
	prune := []string{"prune", "--mode", "static"}
	for name, c := range map[string]struct {
		text, verb string
		line       int
		args       []string
	}{
		"delete":      {cartHead + pears + again + refund, "Delete", 9, prune},
		"delete last": {strings.TrimSpace(cartHead + pears + again + "    # 🍐"), "Delete", 8, prune},
		"delete row": {
			cartHead + "Rule: R\nBackground:\nGiven a\nScenario Outline: O\nThen <n>\nExamples:\n| n |\n| 1 |\n| 1 |\n",
			"Delete", 10, prune,
		},
		"fold": {cartHead + refund + pears + plums + figs, "Fold", 14, []string{"fold"}},
		"fold French": {
			"# language: fr\n" + strings.NewReplacer("Feature", "Fonctionnalité", "Scenario", "Scénario",
				"Given", "Soit", "When", "Quand", "Then", "Alors").Replace(cartHead+pears+plums+figs),
			"Fold", 4, []string{"fold"},
		},
	} {
		windows := "\uFEFF" + strings.ReplaceAll(c.text, "\n", "\r\n")
		for form, text := range map[string]string{"": c.text, " CRLF": windows} {
			t.Run(name+form, func(t *testing.T) {
				e := edit(t, "a.feature", text)
				e.open("a.feature")
				actions, _ := e.actions("a.feature", c.line)
				e.choose(actions[c.verb])
				e.run(slices.Concat([]string{"bddup"}, c.args, []string{"--write", "--no-verify"})...)
				want, _ := os.ReadFile(filepath.Join(e.dir, "a.feature"))
				if e.reads("a.feature", string(want)); string(want) == text {
					t.Error("nothing has changed")
				}
			})
		}
	}
}

func TestEditorTagsAndGoesToTheTwin(t *testing.T) {
	const markdown = "# Feature: Cart\n\n## Scenario: 🍐 ``` [x](http://example.com) <b>\n* Given a\n* Then b\n"
	const copied = "## Scenario: 🍐 again\n* Given a\n* Then b\n"
	e := edit(t, "a.feature.md", markdown+copied)
	e.open("a.feature.md")
	if got := e.Marks[e.uri("a.feature.md")][0].Range.End; got != (lsptest.Position{Line: 5, Character: 21}) {
		t.Errorf("the mark ends at %v", got)
	}
	if got := e.hover("a.feature.md", 6); !strings.HasPrefix(got, "````text\nNearest by steps:\n\n0.95 ") ||
		!strings.HasSuffix(got, "\n````") {
		t.Errorf("the hover is %q", got)
	}
	actions := e.offers("a.feature.md", 6, "Go Delete Tag")
	if _, verbs := e.actions("a.feature.md", 6, "source.fixAll"); verbs != "" {
		t.Errorf("on saving, it would %s", verbs)
	}

	e.choose(actions["Go"])
	shown := e.Await(func(m lsptest.Message) bool { return m.Method == "window/showDocument" })
	if !strings.Contains(string(shown.Params), `"start":{"line":2,`) {
		t.Errorf("it shows %s", shown.Params)
	}
	e.choose(actions["Tag"])
	e.reads("a.feature.md", markdown+"`@bddup:keep`\n"+copied)
	e.gets("a.feature.md", "")
}

func TestEditorNeverDeletesBothTwins(t *testing.T) {
	e := edit(t, "a.feature", cartHead+pears, "b.feature", cartHead+again)
	e.open("b.feature")
	remove := e.offers("b.feature", 3, "Go Delete Tag")["Delete"]

	e.save("a.feature", cartHead+refund) // and nobody tells the server
	if e.choose(remove) {
		t.Fatal("it deletes a scenario whose twin is gone from the disk")
	}
	e.save("a.feature", cartHead+pears)
	e.open("a.feature")
	e.add("a.feature", "    And more\n")
	if e.choose(remove) {
		t.Fatal("it deletes a scenario whose twin has been edited")
	}
	e.close("a.feature")
	if !e.choose(remove) || e.choose(remove) {
		t.Fatal("it does not delete just once")
	}
	e.reads("b.feature", cartHead)
	e.open("a.feature")
	e.offers("a.feature", 3, "")
}

func TestEditorDeletesOnlyWherePruneWould(t *testing.T) {
	const binding = "from pytest_bdd import scenario\n\n" +
		"@scenario('a.feature', 'Pears again')\ndef test_it():\n    pass\n"
	for name, c := range map[string]struct{ text, other, content, severity string }{
		"other tags": {cartHead + "\n  @slow" + pears + "\n" + again, "x", "", "information"},
		"suspect": {
			cartHead + "\n\n  Scenario: Pears are sold\n" + pearSteps +
				"\n\n  Scenario: Pears are not sold\n" + pearSteps,
			"x", "", "warning",
		},
		"not chosen": {cartHead + "\n" + pears + "\n" + again, ".bddup.yaml", "fail-on: [none]", "hint"},
		"bound":      {cartHead + "\n" + pears + "\n" + again, "test_a.py", binding, "warning"},
	} {
		t.Run(name, func(t *testing.T) {
			e := edit(t, "a.feature", c.text, c.other, c.content)
			e.open("a.feature")
			e.has("a.feature", "10 "+c.severity+" identical a.feature:4")
			e.offers("a.feature", 10, "Go Tag")
		})
	}
}

func TestEditorWithoutCapabilitiesGetsEditsWithTheOffer(t *testing.T) {
	e := newEditing(t, "a.feature", cartHead+pears+again)
	e.InitializeWith(object{"workspace": []object{}})
	e.open("a.feature")
	actions := e.offers("a.feature", 8, "Go Delete Tag")
	e.choose(actions["Go"])
	if said := e.Await(func(m lsptest.Message) bool { return m.Method == "window/showMessage" }); !strings.Contains(
		string(said.Params), "a.feature:3") {
		t.Errorf("it says %s", said.Params)
	}
	e.Apply(actions["Delete"].Edit)
	e.reads("a.feature", cartHead+pears)
}

func TestEditorFollowsTheDisk(t *testing.T) {
	e := edit(t, "m.feature", cartHead+pears)
	e.open("m.feature")
	e.save("a.feature", cartHead+again) // this one it has to notice by itself
	e.gets("m.feature", "3 warning identical a.feature:3")

	e.must(os.Rename(filepath.Join(e.dir, "a.feature"), filepath.Join(e.dir, "z.feature")))
	e.changedOnDisk()
	e.gets("z.feature", "3 warning identical m.feature:3")
	e.gets("m.feature", "")

	e.save(".bddup.yaml", "exclud: [z.feature]")
	e.changedOnDisk()
	if said := e.Await(func(m lsptest.Message) bool { return m.Method == "window/showMessage" }); !strings.Contains(
		string(said.Params), ".bddup.yaml:1: unknown key") {
		t.Errorf("it says %s", said.Params)
	}
	e.gets("z.feature", "")
	e.save(".bddup.yaml", "")
	e.changedOnDisk()
	e.gets("z.feature", "3 warning identical m.feature:3")

	e.must(os.Remove(filepath.Join(e.dir, "m.feature"))) // which is still open
	e.changedOnDisk()
	e.gets("z.feature", "")
}

func TestEditorKeepsProjectsApart(t *testing.T) {
	e := newEditing(t, "one/a.feature", cartHead+pears, "one/more/b.feature", cartHead+again,
		"two/c.feature", cartHead+pears, "two/java/pom.xml", "", "two/java/src/d.feature", cartHead+pears,
		"two/java/target/d.feature", cartHead+pears)
	e.must(os.Symlink("one", filepath.Join(e.dir, "link")))
	e.Initialize(filepath.Join(e.dir, "link"), filepath.Join(e.dir, "two"))
	for _, name := range []string{"link/a.feature", "two/java/src/d.feature", "two/java/target/d.feature"} {
		e.open(name)
		e.has(name, "")
	}
	e.gets("link/more/b.feature", "3 warning identical link/a.feature:3")

	e.close("link/a.feature")
	e.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{{"uri": e.uri("link")}}}})
	e.gets("link/more/b.feature", "")
}

func TestEditorStaysInTheWorkspace(t *testing.T) {
	t.Parallel()
	e := &editing{t: t, dir: t.TempDir()}
	e.save("package.json", "{}", ".git/HEAD", "", "backup/a.feature", cartHead+pears, "specs/b.feature", cartHead+pears,
		"downloads/c.feature", cartHead+pears+again, "downloads/other/d.feature", cartHead+pears)
	e.Editor = lsptest.Start(t, e.command("HOME="+e.dir, "bddup", "lsp"))
	e.Initialize(filepath.Join(e.dir, "specs"))
	e.open("specs/b.feature")
	e.has("specs/b.feature", "")

	e.open("downloads/c.feature")
	e.has("downloads/c.feature", "8 warning identical downloads/c.feature:3")
	e.hover("downloads/c.feature", 3) // all marks come before its answer
	e.has("downloads/other/d.feature", "")
}

func TestEditorHasTheSettingsOfCheck(t *testing.T) {
	const german = "Funktionalität: Korb\n@JIRA-%d\nSzenario: Birnen %[1]d\nAngenommen ein Korb\nDann ist er leer\n"
	e := edit(t, "features/b.feature", cartHead+pears+again, "features/c.feature", cartHead+refund,
		"features/d.feature", fmt.Sprintf(german, 1), "features/e.feature", fmt.Sprintf(german, 2),
		"features/f.feature", cartHead+"@bddup:keep"+pears, "features/g.wip.feature", cartHead+pears,
		".bddup.yaml", "mode: static\nlanguage: de\nignore-tags: [JIRA-*]\nexclude: ['*.wip.feature']\n")
	e.run("bddup", "baseline")
	e.save("features/a.feature", cartHead+strings.Replace(pears, "Pears", "Fresh", 1))
	e.agrees()
	e.has("features/a.feature", "3 warning identical features/b.feature:3")
	e.has("features/e.feature", "3 hint identical features/d.feature:3")
}

func TestEditorTellsOldFromNewAsCheckDoes(t *testing.T) {
	e := edit(t, "features/b.feature", cartHead+pears+again+refund, ".bddup.yaml", "mode: static\nsince: HEAD\n")
	e.run("sh", "-c", "git init -q && git add . && git -c user.name=T -c user.email=t@example.com commit -qm Start")
	e.save("features/a.feature", cartHead+refund)
	e.agrees()
	e.add("features/a.feature", again)
	e.has("features/a.feature", "3 warning identical features/b.feature:13, 8 warning identical features/b.feature:3")
	e.has("features/b.feature", "8 hint identical features/b.feature:3")
}

func TestEditorUsesFreshTraces(t *testing.T) {
	t.Parallel()
	e := &editing{t: t, dir: t.TempDir()}
	e.must(os.CopyFS(e.dir, os.DirFS("../../examples/lending")))
	e.Editor = lsptest.Start(t, e.command("bddup", "lsp"))
	e.Initialize(e.dir)
	if findings := e.agrees(); findings < 12 {
		t.Fatalf("check has %d findings", findings)
	}
	const desk, reworded = "features/front_desk.feature", " warning identical features/fines.feature:24"
	hasTwin := func(line int) bool { return strings.Contains(" "+e.marks(desk), fmt.Sprint(" ", line, reworded)) }
	e.Type(e.uri(desk), lsptest.Position{}, "# moved\n")
	if got := e.hover(desk, 34); !hasTwin(34) || !strings.Contains(got, "Nearest by traces") {
		t.Fatalf("the marks are %s, and the hover is %s", e.marks(desk), got)
	}

	// The other scenarios of a file keep their traces when it is saved.
	e.save(desk, e.Texts[e.uri(desk)])
	remove := e.offers(desk, 34, "Go Delete Tag")["Delete"]
	source := filepath.Join(e.dir, "new.go")
	e.must(os.WriteFile(source, []byte("package lending\n"), 0o644))
	if e.choose(remove) {
		t.Fatal("it deletes by traces that are stale")
	}
	e.Until(func() bool { return !hasTwin(34) })
	e.must(os.Remove(source))
	if !e.choose(remove) || strings.Contains(e.Texts[e.uri(desk)], "Paying for two weeks") {
		t.Fatal("it does not delete by traces that are fresh")
	}
}

func TestEditorMayMisbehave(t *testing.T) {
	e := newEditing(t, "a.feature", cartHead+pears+again)
	fails := func(m lsptest.Message, code int) {
		if t.Helper(); m.Error == nil || m.Error.Code != code {
			t.Errorf("got %+v, want the code %d", m, code)
		}
	}
	fails(e.Request("shutdown", nil, nil), -32002)
	e.Initialize(e.dir)
	for body, code := range map[string]int{`{"id":`: -32700, "": -32700, `[1]`: -32600, `{"method":1}`: -32600} {
		e.Send(body)
		fails(e.Await(func(m lsptest.Message) bool { return string(m.ID) == "null" }), code)
	}
	fails(e.Request("textDocument/rename", object{}, nil), -32601)
	fails(e.Request("textDocument/hover", object{"position": "top"}, nil), -32602)
	fails(e.Request("workspace/executeCommand", object{"command": "bddup.delete"}, nil), -32602)
	e.Notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:a.feature", "text": cartHead}})
	e.Notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri("never.feature")}})
	e.open("a.feature")
	for _, line := range []int{-5, 0, 1 << 40} {
		if _, verbs := e.actions("a.feature", line); e.hover("a.feature", line)+verbs != "" {
			t.Errorf("line %d has something", line)
		}
	}
	e.has("a.feature", "8 warning identical a.feature:3")
	e.Request("shutdown", nil, nil)
	fails(e.Request("textDocument/hover", object{}, nil), -32600)
	if e.Notify("exit", nil); e.Wait() != 0 {
		t.Error("the exit status is not 0")
	}
}

func TestEditorLeavesWithoutAShutdown(t *testing.T) {
	for input, want := range map[string]int{
		"": 1, "Content-Length: 17\r\n\r\n{\"method\":\"exit\"}": 1,
		"hello\n": 2, "Content-Length: 99999999999\r\n\r\n": 2, "Content-Length: 9\r\n\r\n{": 2,
	} {
		t.Run(input, func(t *testing.T) {
			e := edit(t)
			if e.Write(input); e.Wait() != want {
				t.Errorf("the exit status is %d, want %d", e.Wait(), want)
			}
		})
	}
}

func TestEditorNeovim(t *testing.T) {
	for format, end := range map[string]string{"unix": "\n", "dos": "\r\n"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			e := &editing{t: t, dir: filepath.Join(t.TempDir(), "shop é")}
			e.save("a.feature", cartHead+pears, "b.feature", strings.ReplaceAll(cartHead+refund, "\n", end))
			here, err := os.Getwd()
			e.must(err)
			out, err := e.command("XDG_CACHE_HOME="+t.TempDir(), "XDG_STATE_HOME="+t.TempDir(),
				"nvim", "--headless", "--clean", "-n", "--cmd", "source "+here+"/../../editors/neovim/bddup.lua",
				"-S", here+"/testdata/neovim.lua", "b.feature").CombinedOutput()
			if err != nil {
				t.Fatalf("%v; scripts/test-tools installs Neovim\n%s", err, out)
			}
			want, err := os.ReadFile("testdata/neovim.txt")
			e.must(err)
			got, _ := os.ReadFile(filepath.Join(e.dir, "b.feature"))
			if string(got) != strings.ReplaceAll(string(want), "\n", end) {
				t.Errorf("Neovim has saved\n%q\n%s", got, out)
			}
		})
	}
}
