package detector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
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
	// version is how to ask for it. Without one, the program's digest stands in.
	version func(ctx context.Context, program string) (string, error)
}

// stdoutName is the file in the scratch folder that gets a tool's standard output.
const stdoutName = "stdout"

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
	advice := "give one of " + strings.Join(Shipped(), ", ") + ", or NAME=COMMAND"
	if err == nil && len(words) == 0 {
		err = errors.New("it is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("--tool %q: %w; %s", spec, err, advice)
	}
	t, ok := shipped[words[0]]
	if ok = ok && !mentions(words, "{dir}"); ok {
		t.Words = slices.Concat(t.Words, words[1:])
	} else {
		t = Tool{Words: words, parse: parseAny, install: advice}
	}
	if !mentions(t.Words, "{dir}") {
		t.Words = append(t.Words, "{dir}")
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
		known := slices.Sorted(maps.Keys(t.languages))
		return fmt.Errorf("%s cannot read %s; it reads %s", t.Name, language, strings.Join(known, ", "))
	}
	if language == "" && strings.Contains(t.Words[0], "{language}") {
		return nil // which program it is depends on the language
	}
	program := t.Line(Job{Language: language})[0]
	if _, err := locate(program); errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%s is not on PATH; %s", program, t.install)
	} else if err != nil {
		return fmt.Errorf("%s cannot be run: %w; give the path of a program", program, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// self stands for the running program, whatever its name and wherever it lies.
const self = "{bddup}"

func locate(program string) (string, error) {
	if program == self {
		return os.Executable()
	}
	return exec.LookPath(program)
}

// Line is the command for a job, with the placeholders for paths left in. It is the same on every machine.
func (t *Tool) Line(job Job) []string {
	language := job.Language
	if t.languages != nil {
		language = t.languages[language]
	}
	return fill(t.Words, "{language}", language, "{granularity}", cmp.Or(job.Granularity, "function"),
		"{tokens}", strconv.Itoa(job.MinTokens), "{lines}", strconv.Itoa(max(job.MinLines, 1)))
}

func fill(words []string, pairs ...string) []string {
	filled, r := make([]string, len(words)), strings.NewReplacer(pairs...)
	for i, word := range words {
		filled[i] = r.Replace(word)
	}
	return filled
}

// command fills the placeholders in, and says where the report will be.
func (t *Tool) command(job Job, scratch string) (args []string, report string) {
	out := filepath.Join(scratch, "out")
	args = fill(t.Line(job), "{dir}", job.Dir, "{scratch}", scratch, "{out}", out)
	if args[0] == self {
		args[0], _ = locate(self) // Check has found it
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
