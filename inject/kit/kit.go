package kit

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/gherkin/steptext"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/internal/sys/charset"
)

// File is a file of a kit.
type File struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// NotForWriters counts the last files of a kit, which are for whoever runs the experiment.
const NotForWriters = 2

// samples is how many scenarios of a feature the second protocol shows.
const samples = 3

// kit is the draw for one set of sheets.
type kit struct {
	dir    string
	random *rand.Rand
	codes  []int
	// rows counts the Examples rows of each outline.
	rows map[string]int
	manifest
}

// Kit draws about count tasks for each protocol. No scenario serves two of them, so they
// share those of a small suite, and a warning says so.
func Kit(dir string, scenarios []gherkin.Scenario, seed int64, count int) (files []File, warnings []string, err error) {
	k := &kit{
		dir: dir, random: rand.New(rand.NewPCG(uint64(seed), 0)), rows: map[string]int{},
		manifest: manifest{format.Version, seed, map[string]original{}},
	}
	pool := k.candidates(scenarios)
	total := len(pool)
	if total < 2 {
		return nil, nil, fmt.Errorf("%s has %d scenarios with a title and steps, which is too few for a kit; "+
			"give the folder of the project", dir, total)
	}
	k.codes = k.random.Perm(len(pool))
	k.random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	features, pool := takeFeatures(pool, count)
	n := min(len(pool), 3*min(count, total))
	titles, rewrite, alike := pool[:(n+2)/3], pool[(n+2)/3:n-n/3], pool[n-n/3:n]
	if hidden := len(slices.Concat(features...)) - samples*len(features); min(hidden, len(alike)) < count {
		warnings = append(warnings, fmt.Sprintf("the suite's %d scenarios and outlines do not give each protocol "+
			"%s; titles has %d, samples %d, rewrite %d and look-alike %d",
			total, words.Plural(count, "task"), len(titles), hidden, len(rewrite), len(alike)))
	}
	files = slices.Concat(k.titles(titles), k.samples(features), k.rewrite(rewrite), k.lookAlikes(alike))
	form := File{mappingName, "protocol\tscenario\toriginal\trelation\twhy\n"}
	return append(files, form, File{"README.md", guide}, File{manifestName, inert.JSON(k.manifest)}), warnings, nil
}

// candidates leaves out what cannot be set as a task, and all but one row of an outline.
func (k *kit) candidates(all []gherkin.Scenario) (pool []gherkin.Scenario) {
	for _, s := range all {
		if len(s.Steps) == 0 || strings.TrimSpace(s.Name) == "" {
			continue
		}
		if k.rows[outlineOf(s)]++; k.rows[outlineOf(s)] == 1 {
			pool = append(pool, s)
		}
	}
	return pool
}

// outlineOf is equal for the rows of one outline.
func outlineOf(s gherkin.Scenario) string {
	return fmt.Sprint(s.File, ":", s.Steps[len(s.Steps)-1].Line)
}

// origin says where a scenario is from, without giving its title or steps away.
func (k *kit) origin(s gherkin.Scenario, file string) string {
	if !s.IsRow {
		return "in " + file
	}
	return fmt.Sprintf("the first row of an outline with %s, in %s", words.Plural(k.rows[outlineOf(s)], "row"), file)
}

// takeFeatures takes whole features from the pool, until they hide count scenarios
// behind their samples or the other protocols would go short.
func takeFeatures(pool []gherkin.Scenario, count int) (features [][]gherkin.Scenario, rest []gherkin.Scenario) {
	byFile := map[string][]gherkin.Scenario{}
	for _, s := range pool {
		byFile[s.File] = append(byFile[s.File], s)
	}
	hidden, left := 0, len(pool)
	taken := map[string]bool{}
	for _, s := range pool {
		feature := byFile[s.File]
		if left-len(feature) < 2 { // one big feature must serve all protocols
			feature = feature[:max(0, min(samples+count, left-3*min(count, max(1, left/5))))]
		}
		if !taken[s.File] && len(feature) > samples && hidden < count && (hidden == 0 || left-len(feature) >= 3*count) {
			taken[s.File], features = true, append(features, feature)
			hidden, left = hidden+len(feature)-samples, left-len(feature)
		}
	}
	used := slices.Concat(features...)
	return features, slices.DeleteFunc(pool, func(s gherkin.Scenario) bool {
		return slices.ContainsFunc(used, func(u gherkin.Scenario) bool { return u.File == s.File && u.Line == s.Line })
	})
}

// code names an original by a number that says nothing of its place.
func (k *kit) code(s gherkin.Scenario) string {
	code := fmt.Sprint("O", k.codes[len(k.Originals)]+1)
	k.Originals[code] = describe(s)
	return code
}

func (k *kit) titles(tasks []gherkin.Scenario) []File {
	sheet := "# Titles only\n\nWrite steps that match each title, with all the set-up that they need. " + answerIn("titles") + "\n\n"
	for _, s := range tasks {
		title, _, _ := strings.Cut(k.heading(s), "\n")
		_, title, _ = strings.Cut(title, ":")
		origin := k.origin(s, quoted(s.File))
		if title = strings.TrimSpace(title); title != "" {
			origin += ", the feature " + quoted(title)
		}
		sheet += fmt.Sprintf("- %s (%s)\n", quoted(s.Name), origin)
	}
	return []File{{"sheets/titles.md", sheet}, k.mapping("titles", tasks)}
}

func (k *kit) samples(features [][]gherkin.Scenario) []File {
	if len(features) == 0 {
		return nil
	}
	sheet := "# A feature with three samples\n\nAdd scenarios for aspects of each feature that its samples leave out, " +
		"with all the set-up that they need. " + answerIn("samples") + "\n"
	var hidden []gherkin.Scenario
	for _, feature := range features {
		text := k.heading(feature[0]) + "\n"
		for _, s := range feature[:samples] {
			text += "\n" + k.render(s.Name, s)
		}
		sheet += fmt.Sprintf("\nAdd about %d to this one:\n\n%s", len(feature)-samples, fenced(text))
		hidden = append(hidden, feature[samples:]...)
	}
	return []File{{"sheets/samples.md", sheet}, k.mapping("samples", hidden)}
}

func (k *kit) rewrite(tasks []gherkin.Scenario) []File {
	sheet := "# Rewrite\n\nSay each scenario differently, so that it still tests the same: reword its steps, merge, split or " +
		"rearrange them, or start afresh. " + answerIn("rewrite") + " " + mapIn("rewrite") + "\n"
	for _, s := range tasks {
		sheet += fmt.Sprintf("\n## %s\n\n%s", k.code(s), fenced(k.render(s.Name, s)))
	}
	return []File{{"sheets/rewrite.md", sheet}}
}

// lookAlikes asks for scenarios that a detector must not take for duplicates.
func (k *kit) lookAlikes(tasks []gherkin.Scenario) []File {
	if len(tasks) == 0 {
		return nil
	}
	sheet := "# Look-alikes\n\nFor each scenario, write one that resembles it but tests something that no scenario of the " +
		"suite does: another rule, the other side of a boundary, or another action. Its relation is `distinct`. " +
		answerIn("look-alike") + " " + mapIn("look-alike") + "\n"
	for _, s := range tasks {
		sheet += fmt.Sprintf("\n## %s\n\n%s", k.code(s), fenced(k.render(s.Name, s)))
	}
	return []File{{"sheets/look-alike.md", sheet}}
}

// mapping shows originals without their titles, in another order than the tasks.
func (k *kit) mapping(protocol string, originals []gherkin.Scenario) File {
	sheet := "# Mapping\n\nOpen this only when your scenarios are written, and do not change them afterwards. " +
		"These are the suite's own, without their titles. " + mapIn(protocol) + "\n"
	for _, i := range k.random.Perm(len(originals)) {
		sheet += fmt.Sprintf("\n## %s\n\n%s", k.code(originals[i]), fenced(k.render("", originals[i])))
	}
	return File{"sheets/" + protocol + "-mapping.md", sheet}
}

func answerIn(protocol string) string {
	return fmt.Sprintf("Save your scenarios, each with a title of its own, in `%s/%s.feature` "+
		"or any other feature file there.", scenariosDir, protocol)
}

func mapIn(protocol string) string {
	return fmt.Sprintf("Add a row to `%s` for each of your scenarios: `%s`, its title, the code of the original that it is most like, "+
		"their relation, and why. The relation is `duplicate` if both test the same, `within` if the original tests all that yours does and more, "+
		"`contains` if yours tests more, and `distinct` if each tests something that the other does not.", mappingName, protocol)
}

var header = regexp.MustCompile(`^[^:]*:`)

// heading returns the title and description of a scenario's feature. It stops at
// the next line with a colon, which may be the title of a scenario.
func (k *kit) heading(s gherkin.Scenario) string {
	content, _ := os.ReadFile(filepath.Join(k.dir, s.File)) // it has just been read
	text, _ := charset.Decode(content)
	var lines []string
	for line := range strings.Lines(charset.UnixLineEnds(text)) {
		if gherkin.IsMarkdown(s.File) {
			line = strings.TrimLeft(line, "#`")
		}
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#' || line[0] == '@':
		case len(lines) > 0 && header.MatchString(line):
			return strings.Join(lines, "\n  ")
		default:
			lines = append(lines, line)
		}
	}
	return ""
}

// render writes a scenario with its Background inline.
func (k *kit) render(title string, s gherkin.Scenario) string {
	text := "  # " + k.origin(s, inert.Text(s.File)) + "\n" + strings.TrimRight("  Scenario: "+title, " ") + "\n"
	for _, step := range s.Steps {
		text += steptext.Step(step.Keyword+" ", step)
	}
	return text
}

// quoted returns a code span, which reads the same as text and as Markdown.
func quoted(text string) string {
	text, mark := inert.Text(text), "`"
	for strings.Contains(text, mark) {
		mark += "`"
	}
	if mark != "`" {
		text = " " + text + " "
	}
	return mark + text + mark
}

func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = inert.LineStart(lines[i])
	}
	return fence + "gherkin\n" + strings.Join(lines, "\n") + fence + "\n"
}

const guide = "# An injection experiment\n\n" +
	"| path | what it holds |\n|---|---|\n" +
	"| `sheets/` | The tasks. Hand out a mapping sheet only after its scenarios are written. |\n" +
	"| `scenarios/` | The feature files that come back, as many as you like and under any names. |\n" +
	"| `mapping.tsv` | The answer form: which original each new scenario is like. |\n" +
	"| `glue/` | New step definitions, at their paths from the project's folder, and `*.patch` files for `git apply`. |\n" +
	"| `experiment.json` | The key to the codes on the sheets. Keep it from those who write scenarios. |\n\n" +
	"In the copy, each file lands beside the original of its first mapped scenario, and takes its name: one for\n" +
	"`cart.feature` becomes `cart_2.feature`. A runner that names `cart.feature` then runs both. If each runner\n" +
	"selects one feature file, with glue of its own, write one file for each feature.\n\n" +
	"`bddup inject PROJECT --from FOLDER --out COPY` applies it, and says which scenarios do not run yet.\n" +
	"`bddup eval PROJECT --from FOLDER` scores it.\n"
