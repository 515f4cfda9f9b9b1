//go:build unix

package e2e_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var checkout = os.DirFS("../..")

// A page is the README or one of docs/, as GitHub shows it.
type page struct {
	anchors, links []string
	// spans are the pieces of code within sentences and tables.
	spans  []string
	blocks []block
}

type block struct{ language, content string }

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func readPage(t *testing.T, name string) (p page) {
	source, err := fs.ReadFile(checkout, name)
	if err != nil {
		t.Fatal(err)
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Heading:
			title := notInAnchor.ReplaceAllString(string(n.Lines().Value(source)), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(strings.ToLower(title), " ", "-"))
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.CodeSpan:
			span := ""
			for part := n.FirstChild(); part != nil; part = part.NextSibling() {
				span += string(part.(*ast.Text).Value(source))
			}
			p.spans = append(p.spans, strings.ReplaceAll(span, "\n", " "))
		case *ast.FencedCodeBlock:
			p.blocks = append(p.blocks, block{string(n.Language(source)), string(n.Lines().Value(source))})
		case *ast.CodeBlock:
			p.blocks = append(p.blocks, block{"", string(n.Lines().Value(source))})
		}
		return ast.WalkContinue, nil
	})
	return p
}

func readManual(t *testing.T) map[string]page {
	names, _ := fs.Glob(checkout, "docs/*.md") // the pattern is sound
	manual := map[string]page{}
	for _, name := range append(names, "README.md") {
		manual[name] = readPage(t, name)
	}
	return manual
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	manual := readManual(t)
	exists := func(from, file, anchor string) {
		if _, err := fs.Stat(checkout, file); err != nil || anchor != "" && !slices.Contains(manual[file].anchors, anchor) {
			t.Errorf("%s points to %s#%s, which does not exist", from, file, anchor)
		}
	}
	for name, p := range manual {
		for _, link := range p.links {
			switch file, anchor, _ := strings.Cut(link, "#"); {
			case file == "":
				exists(name, name, anchor)
			case !strings.HasPrefix(file, "https://"):
				exists(name, path.Join(path.Dir(name), file), anchor)
			}
		}
		if name != "README.md" && !slices.Contains(manual["README.md"].links, name) {
			t.Errorf("the README does not list %s", name)
		}
	}

	// Comments and messages name pages too.
	mention := regexp.MustCompile(`\b(docs/[\w-]+\.md)(?:#([\w-]+))?`)
	err := fs.WalkDir(checkout, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".go", ".java", ".yml", ".yaml"}, path.Ext(file)) && path.Dir(file) != "scripts" {
			return err
		}
		content, err := fs.ReadFile(checkout, file)
		for _, m := range mention.FindAllStringSubmatch(string(content), -1) {
			exists(file, m[1], m[2])
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// usage is what a command's --help says.
type usage struct {
	flags, examples []string
	commands        []string
}

var (
	helpSection = regexp.MustCompile(`(?m)^(.*Commands.*|Flags|Global Flags|Examples):\n((?:.+\n)+)`)
	quoted      = regexp.MustCompile(`'[^']*'`)
	flagName    = regexp.MustCompile(`(?:^|[\s\[])(--[a-z][\w-]*)`)
)

// readUsages adds a command such as "bddup bench", and all below it.
func readUsages(t *testing.T, all map[string]usage, command string) {
	var u usage
	for _, section := range helpSection.FindAllStringSubmatch(string(runIn(t, ".", 0, append(strings.Fields(command), "--help")...)), -1) {
		for line := range strings.Lines(section[2]) {
			switch first := strings.Fields(line)[0]; {
			case section[1] == "Examples":
				u.examples = append(u.examples, line)
			case !strings.Contains(section[1], "Commands"):
				u.flags = append(u.flags, flagName.FindStringSubmatch(line)[1])
			case first != "help":
				u.commands = append(u.commands, first)
			}
		}
	}
	if all[command] = u; command != "bddup completion" { // cobra documents its shells
		for _, name := range u.commands {
			readUsages(t, all, command+" "+name)
		}
	}
}

// invocation matches bddup's own part of a line: all before a test command, a comment or a pipe.
var invocation = regexp.MustCompile(`(?m)^\s*(?:\w+=\S+ )*(?:go run \./cmd/)?(bddup(?: .*?)??)(?: -- .*| +[#|>].*)?$`)

// commandLines holds the manual's lines against the commands' help.
type commandLines struct {
	t      *testing.T
	usages map[string]usage
	// named has each command and flag that the manual shows.
	named map[string]bool
}

// check reports a line that names a command or flag which does not exist.
func (c commandLines) check(where, line string) {
	words, command := strings.Fields(line)[1:], "bddup"
	for len(words) > 0 && slices.Contains(c.usages[command].commands, words[0]) &&
		c.usages[command+" "+words[0]].flags != nil {
		command, words = command+" "+words[0], words[1:]
	}
	if c.named[command] = true; len(words) > 0 && words[0][0] != '-' && (command == "bddup" || command == "bddup bench") {
		c.t.Errorf("%s: %q is no command", where, line)
	}
	for _, m := range flagName.FindAllStringSubmatch(quoted.ReplaceAllString(line, ""), -1) {
		if !slices.Contains(c.usages[command].flags, m[1]) {
			c.t.Errorf("%s: in %q, %s has no flag %s", where, line, command, m[1])
		}
	}
}

// parse checks and runs the lines of a script. With --help, bddup parses the flags' values, and no more.
func (c commandLines) parse(where, script string) {
	for _, m := range invocation.FindAllStringSubmatch(strings.ReplaceAll(script, "\\\n", ""), -1) {
		c.check(where, m[1])
		runIn(c.t, c.t.TempDir(), 0, "sh", "-c", m[1]+" --help")
	}
}

func TestManualShowsTheRealCommandsAndFlags(t *testing.T) {
	t.Parallel()
	usages := map[string]usage{}
	readUsages(t, usages, "bddup")
	named := map[string]bool{}
	lines := commandLines{t, usages, named}

	var spans []string
	for name, p := range readManual(t) {
		for _, b := range p.blocks {
			if b.language == "sh" {
				lines.parse(name, b.content)
				spans = append(spans, b.content)
			} else if b.language != "text" && invocation.MatchString(b.content) {
				t.Errorf("%s: mark this block as sh, or as text if it is output:\n%s", name, b.content)
			}
		}
		for _, span := range p.spans {
			if m := invocation.FindStringSubmatch(span); m != nil {
				lines.check(name, m[1])
			}
			if m := flagName.FindStringSubmatch(span); m != nil && strings.HasPrefix(span, "--") && !knownFlag(usages, m[1]) {
				t.Errorf("%s: no command has the flag %s", name, m[1])
			}
		}
		spans = append(spans, p.spans...)
	}
	for _, m := range flagName.FindAllStringSubmatch(strings.Join(spans, "\n"), -1) {
		named[m[1]] = true
	}
	for command, u := range usages {
		for _, name := range append(u.flags, command) {
			if !named[name] {
				t.Errorf("the manual does not name %s of %s", name, command)
			}
		}
	}
	for command, u := range usages {
		lines.parse(command+" --help", strings.Join(u.examples, ""))
	}
}

// foreignFlags are those of Maven and PMD that the manual names.
var foreignFlags = []string{"--projects", "--ignore-identifiers"}

func knownFlag(usages map[string]usage, flag string) bool {
	for _, u := range usages {
		if slices.Contains(u.flags, flag) {
			return true
		}
	}
	return slices.Contains(foreignFlags, flag)
}
