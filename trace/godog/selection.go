package godog

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/runner"
)

const skipFile = "skip.txt"

// plainCommand tests every package, in one module after another.
func plainCommand(dir string) []string {
	var commands [][]string
	var lines []string
	for _, m := range build.Discover(dir) {
		command := []string{"go", "test"}
		if m.Dir != dir && tree.Within(m.Dir, dir) {
			command = append(command, "-C", tree.Relative(dir, m.Dir))
		}
		if len(m.Tags) > 0 {
			command = append(command, "-tags", strings.Join(m.Tags, ","))
		}
		if command = append(command, "./..."); !m.Overlooked || len(commands) == 0 {
			commands, lines = append(commands, command), append(lines, inert.Shell(command...))
		}
	}
	if len(commands) == 1 {
		return commands[0]
	}
	return []string{"sh", "-c", strings.Join(lines, " && ")}
}

// skipSubtests names the spare scenarios to go test -skip. Godog's own FILE:LINE would not do: it
// cannot name an Examples row, and most suites fix their paths in code.
func skipSubtests(o runner.Config, choices []runner.Choice, folder string) (runner.Selection, error) {
	command := o.Command
	if len(command) == 0 {
		command = plainCommand(o.Dir)
	}
	switch {
	case !isGoTest(command) || len(flagValues(command, "skip")) > 0:
		return runner.Selection{}, errors.New("the test command is not one go test that can take -skip")
	case !makesSubtests(o.Dir):
		return runner.Selection{}, errors.New("the suite sets no Options.TestingT, so go test cannot skip a scenario")
	}
	pattern := skipPattern(choices)
	before := withFlags(slices.Clone(command), "-skip")
	at := slices.Index(before, "-skip") + 1
	return runner.Selection{
		Files:   map[string][]byte{skipFile: []byte(pattern + "\n")},
		Command: slices.Concat(before[:at], []string{pattern}, before[at:]),
		Shell: strings.TrimSpace(fmt.Sprintf(`%s "$(cat %s)" %s`,
			inert.Shell(before[:at]...), inert.Shell(path.Join(folder, skipFile)), inert.Shell(before[at:]...))),
	}, nil
}

func makesSubtests(dir string) bool {
	for file := range tree.Files(dir, func(folder string) bool { return filepath.Base(folder) == "vendor" }) {
		if strings.HasSuffix(file, ".go") {
			if source, _ := os.ReadFile(file); strings.Contains(string(source), "TestingT") {
				return true
			}
		}
	}
	return false
}

// skipPattern matches the subtests of the spare scenarios. Go matches a name part by part, between
// its slashes, so the names that differ only in their last part share one alternative.
func skipPattern(choices []runner.Choice) string {
	seen, lasts := map[[2]string]int{}, map[string][]string{}
	for _, c := range choices {
		test, _, _ := strings.Cut(c.Suite, " ")
		name := test + "/" + subtestName(c.Name)
		n := seen[[2]string{c.Dir, name}]
		if seen[[2]string{c.Dir, name}]++; n > 0 || c.Name == "" {
			name += fmt.Sprintf("#%02d", n)
		}
		if parts := strings.Split(regexp.QuoteMeta(name), "/"); !c.Keep {
			parents := "^" + strings.Join(parts[:len(parts)-1], "$/^") + "$"
			lasts[parents] = append(lasts[parents], parts[len(parts)-1])
		}
	}
	var alternatives []string
	for _, parents := range slices.Sorted(maps.Keys(lasts)) {
		alternatives = append(alternatives, parents+"/^("+strings.Join(lasts[parents], "|")+")$")
	}
	return strings.Join(alternatives, "|")
}

// subtestName spells a title as the testing package does.
func subtestName(title string) string {
	var b strings.Builder
	for _, r := range title {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte('_')
		case !strconv.IsPrint(r):
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
