package detector

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/internal/config"
)

// Tool is a detector and how to run it.
type Tool struct {
	Name string
	// Words is its command, with placeholders.
	Words []string
	// languages gives the tool's own word for each language that it reads. Nil means all.
	languages map[string]string
	// report is the file that it writes in {scratch}, if that is not {out} or standard output.
	report  string
	parse   func([]byte) ([]Class, error)
	install string
}

// stdoutName is the file in the scratch folder that gets a tool's standard output.
const stdoutName = "stdout"

var shipped = map[string]Tool{
	"cpd": {
		Words: strings.Fields("pmd cpd --dir {dir} --language {language} --minimum-tokens {tokens} --format xml " +
			"--no-fail-on-violation --no-fail-on-error --encoding UTF-8"),
		languages: map[string]string{"c": "cpp", "csharp": "cs", "gherkin": "gherkin", "go": "go", "java": "java"},
		parse:     parseXML,
		install:   "install PMD 7.3 or later, as with: micromamba install -c conda-forge pmd",
	},
	"jscpd": {
		Words: strings.Fields("jscpd {dir} --format {language} --min-tokens {tokens} --min-lines 1 --max-lines 1000000 --max-size 100mb " +
			"--no-gitignore --absolute --silent --reporters json --output {scratch}"),
		languages: map[string]string{"c": "c,c-header", "csharp": "csharp", "gherkin": "gherkin", "go": "go", "java": "java"},
		report:    "jscpd-report.json",
		parse:     parseJSCPD,
		install:   "install it with: npm install --global jscpd@5",
	},
}

// Shipped lists the tools that bddup knows how to run.
func Shipped() []string { return slices.Sorted(maps.Keys(shipped)) }

var named = regexp.MustCompile(`^([\pL\d][\pL\d._+-]*)=`)

// Parse reads "[NAME=]WORDS". The words are a shipped tool's name, with further
// flags for it, or a command. No shell runs them.
func Parse(spec string) (*Tool, error) {
	name, command := "", spec
	if m := named.FindStringSubmatch(spec); m != nil {
		name, command = m[1], spec[len(m[0]):]
	}
	words, err := config.Split(command)
	if err == nil && len(words) == 0 {
		err = errors.New("it is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("--tool %q: %w; give one of %s, or NAME=COMMAND", spec, err, strings.Join(Shipped(), ", "))
	}
	t, ok := shipped[words[0]]
	if ok = ok && !mentions(words, "{dir}"); ok {
		t.Words = slices.Concat(t.Words, words[1:])
	} else {
		t = Tool{Words: words, parse: parseAny, install: "give one of " + strings.Join(Shipped(), ", ") + ", or NAME=COMMAND"}
		if !mentions(words, "{dir}") {
			t.Words = append(words, "{dir}")
		}
	}
	if t.Name = name; name == "" {
		if t.Name = filepath.Base(words[0]); ok {
			t.Name = strings.Join(words, " ")
		}
	}
	return &t, nil
}

func mentions(words []string, placeholder string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(w, placeholder) })
}

// Check returns an error if the tool is not installed, or cannot read the language.
// An empty language is not checked.
func (t *Tool) Check(language string) error {
	if _, ok := t.languages[language]; !ok && t.languages != nil && language != "" {
		return fmt.Errorf("%s cannot read %s; it reads %s", t.Name, language, strings.Join(slices.Sorted(maps.Keys(t.languages)), ", "))
	}
	if _, err := exec.LookPath(strings.ReplaceAll(t.Words[0], "{language}", t.languages[language])); err != nil {
		return fmt.Errorf("%s is not on PATH; %s", t.Words[0], t.install)
	}
	return nil
}

// command fills the placeholders in, and says where the report will be.
func (t *Tool) command(job Job, scratch string) (args []string, report string) {
	language, out := job.Language, filepath.Join(scratch, "out")
	if t.languages != nil {
		language = t.languages[language]
	}
	fill := strings.NewReplacer("{dir}", job.Dir, "{language}", language, "{tokens}", strconv.Itoa(job.MinTokens), "{scratch}", scratch, "{out}", out)
	for _, word := range t.Words {
		args = append(args, fill.Replace(word))
	}
	switch {
	case t.report != "":
		return args, filepath.Join(scratch, t.report)
	case mentions(t.Words, "{out}"):
		return args, out
	}
	return args, filepath.Join(scratch, stdoutName)
}

// ParseAll parses tools, which must be installed and have different names.
func ParseAll(specs []string) ([]*Tool, error) {
	var tools []*Tool
	for _, spec := range specs {
		t, err := Parse(spec)
		if err == nil {
			err = t.Check("")
		}
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(tools, func(other *Tool) bool { return other.Name == t.Name }) {
			return nil, fmt.Errorf("two tools are named %q; give each its own name, as NAME=COMMAND", t.Name)
		}
		tools = append(tools, t)
	}
	return tools, nil
}
