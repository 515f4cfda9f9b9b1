package kit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
)

// draw returns the files of a kit for a feature without a name, whose scenarios are numbered copies of one.
func draw(t *testing.T, scenario string, size, count int) (map[string]string, []string) {
	t.Helper()
	dir, text := t.TempDir(), "Feature:\n"
	for n := range size {
		text += fmt.Sprintf(scenario, n)
	}
	if err := os.WriteFile(filepath.Join(dir, "a_b.feature"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	suite, err := gherkin.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	files, warnings, err := Kit(dir, suite.Scenarios, 1, count)
	if err != nil {
		t.Fatal(err)
	}
	sheets := map[string]string{}
	for _, f := range files {
		sheets[strings.TrimPrefix(f.Path, "sheets/")] = f.Content
	}
	return sheets, warnings
}

func TestProtocolsShareASmallSuite(t *testing.T) {
	const scenario = "Scenario: S%d\n Given a step\n"
	sheets, warnings := draw(t, scenario, 30, 15)
	if len(warnings) != 1 || !strings.HasSuffix(warnings[0], "titles has 6, samples 9, rewrite 6 and look-alike 6") {
		t.Errorf("got %q", warnings)
	}
	if got := strings.Count(sheets["look-alike.md"], "Scenario:"); got != 6 {
		t.Errorf("got %d look-alikes", got)
	}
	if _, warnings := draw(t, scenario, 30, 5); warnings != nil {
		t.Errorf("got %q", warnings)
	}
}

func TestSheetsSayWhatAnOriginalIs(t *testing.T) {
	sheets, _ := draw(t, "Scenario Outline: C:\\<n> `%d`\n Given <n>\n Examples:\n |n|\n |x|\n |y|\n", 9, 1)
	const origin = "the first row of an outline with 2 rows, in "
	if got := sheets["titles.md"]; !strings.Contains(got, "- `` C:\\x `") ||
		!strings.HasSuffix(got, "` `` ("+origin+"`a_b.feature`)\n") {
		t.Errorf("got\n%s", got)
	}
	for _, name := range []string{"titles-mapping", "samples", "samples-mapping", "rewrite", "look-alike"} {
		if got := sheets[name+".md"]; !strings.Contains(got, "  # "+origin+"a_b.feature\n  Scenario:") {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}
