package plant

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	v42 "github.com/cucumber/gherkin/go/v42"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/charset"
)

// Changes are files that differ from the original's. Names are relative to the
// project, with forward slashes. Nothing is written until Try or Commit.
type Changes struct {
	site  *Site
	files map[string][]byte
}

// Changes returns an empty set of changes.
func (s *Site) Changes() *Changes { return &Changes{s, map[string][]byte{}} }

// Read returns a file as the changes leave it. The result must not be changed.
func (c *Changes) Read(name string) ([]byte, error) {
	if content, ok := c.files[name]; ok {
		return content, nil
	}
	return os.ReadFile(filepath.Join(c.site.original, name))
}

// Write replaces or adds a file.
func (c *Changes) Write(name string, content []byte) { c.files[name] = content }

// Append adds scenarios, given as plain Gherkin in the file's language, to a feature
// file. They go at the end of the Feature's own scenarios or of the Rule that holds
// the scenario beside, which counts from 0 in the order of gherkin.Parse, and so have its
// Background. It returns the index of the first one; later scenarios move down.
func (c *Changes) Append(name string, beside int, scenarios string) (index int, err error) {
	content, err := c.Read(name)
	if err != nil {
		return 0, err
	}
	before, err := c.site.Features.Parse(name, content)
	switch {
	case err != nil:
		return 0, err
	case !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0:
		return 0, fmt.Errorf("%s is not in UTF-8; save it so", name)
	case beside < 0 || beside >= len(before.Scenarios):
		return 0, fmt.Errorf("%s has no scenario number %d", name, beside+1)
	}
	end := "\n"
	if bytes.Contains(content, []byte("\r\n")) {
		end = "\r\n"
	}
	lines := slices.Collect(strings.Lines(string(content)))
	if last := &lines[len(lines)-1]; !strings.HasSuffix(*last, "\n") {
		*last += end
	}
	scenarios = Spelt(name, scenarios, before.Scenarios[beside].Language)
	text := strings.ReplaceAll("\n"+strings.Trim(strings.ReplaceAll(scenarios, "\r\n", "\n"), "\n")+"\n", "\n", end)
	err = errors.New("they would change its other scenarios")
	// A line that looks like a Rule may be in a doc string, so the parser has the last word.
	for _, at := range scopeEnds(lines, before.Scenarios[beside]) {
		changed := []byte(strings.Join(lines[:at], "") + text + strings.Join(lines[at:], ""))
		after, parseErr := c.site.Features.Parse(name, changed)
		if parseErr != nil {
			err = parseErr
			continue
		}
		byLine := func(s gherkin.Scenario, line int) int { return s.Line - line }
		index, _ = slices.BinarySearchFunc(before.Scenarios, at+1, byLine)
		if added := len(after.Scenarios) - len(before.Scenarios); added > 0 &&
			slices.EqualFunc(before.Scenarios, slices.Delete(after.Scenarios, index, index+added), unchanged) {
			c.files[name] = changed
			return index, nil
		}
	}
	return 0, fmt.Errorf("cannot add scenarios to %s: %w", name, err)
}

// Spelt returns plain Gherkin as the named file needs it.
func Spelt(name, text, language string) string {
	if !gherkin.IsMarkdown(name) {
		return text
	}
	return strings.Join(gherkin.InMarkdown(strings.Split(charset.UnixLineEnds(text), "\n"), language), "\n")
}

func unchanged(a, b gherkin.Scenario) bool {
	return a.Name == b.Name && a.Key() == b.Key() && slices.Equal(a.Tags, b.Tags)
}

// scopeEnds returns the numbers of the lines, from a scenario's on, after which a Rule may start or the file ends.
func scopeEnds(lines []string, s gherkin.Scenario) (ends []int) {
	rules, from, indent := v42.DialectsBuiltin().GetDialect(s.Language).RuleKeywords(), s.Line, " \t"
	if gherkin.IsMarkdown(s.File) {
		indent += "#"
	}
	for i := from; i < len(lines); i++ {
		if keyword, _, _ := strings.Cut(strings.TrimLeft(lines[i], indent), ":"); slices.Contains(rules, keyword) {
			at := i
			for at > from && strings.ContainsAny((strings.TrimSpace(lines[at-1]) + "#")[:1], "@#`") {
				at--
			}
			ends = append(ends, at)
		}
	}
	return append(ends, len(lines))
}

// AddFeature adds a feature file beside another, with that one's syntax, and returns its name. Wherever
// the suite's code or settings list the other by name, they list this one too.
func (c *Changes) AddFeature(beside string, content []byte) (string, error) {
	extension := cmp.Or(gherkin.Extension(beside), path.Ext(beside))
	for n := 2; ; n++ {
		name := fmt.Sprintf("%s_%d%s", strings.TrimSuffix(beside, extension), n, extension)
		switch _, err := c.Read(name); {
		case errors.Is(err, fs.ErrNotExist):
			c.files[name] = content
			return name, cmp.Or(c.list(beside, name), c.bindLike(c.site.bindings.Files[beside], name, ""))
		case err != nil:
			return "", err
		}
	}
}
