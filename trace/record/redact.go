package record

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
)

// redactor keeps the environment out of the text of a trace. Titles, steps and the digests
// of their tables cannot be keyed, since reports show them and fingerprints rest on them.
type redactor struct {
	root   string
	masker *strings.Replacer
	// sums has the SHA-256 sum of each feature file, or "" if there is no such file.
	sums map[string]string
	// written has the scenarios of the files that a runner was given in another form, by line.
	written map[string]map[int]*gherkin.Scenario
}

func newRedactor(root string) *redactor {
	return &redactor{root, seal.Masker(), map[string]string{}, map[string]map[int]*gherkin.Scenario{}}
}

// redact takes out what a build or a test has filled into a scenario. Content is the sum of
// the feature as the runner read it, if that is known.
func (r *redactor) redact(s *trace.Scenario, content string) {
	s.Suite = r.suite(s.Suite)
	if _, known := r.sums[s.File]; !known {
		r.sums[s.File] = tree.Sum(filepath.Join(r.root, s.File))
	}
	if content == "" || content == r.sums[s.File] {
		return
	}
	written := r.scenarios(s.File)[s.Line]
	s.Name, s.Tags = r.masker.Replace(s.Name), slices.Clone(s.Tags)
	for i, tag := range s.Tags {
		s.Tags[i] = r.masker.Replace(tag)
	}
	if written != nil {
		s.Name, s.Tags = written.Name, written.Tags
	}
	for i := range s.Steps {
		step := &s.Steps[i]
		step.Text = r.masker.Replace(step.Text)
		if step.Argument != "" {
			step.Argument = "unwritten"
		}
		if written != nil {
			restore(step, written)
		}
	}
}

// suite masks the names of subtests, which are made at run time. The rest is names in the code.
func (r *redactor) suite(name string) string {
	test, _, _ := strings.Cut(name, " ")
	if parent, subtests, ok := strings.Cut(test, "/"); ok && strings.HasPrefix(parent, "Test") {
		return parent + "/" + r.masker.Replace(subtests) + name[len(test):]
	}
	return name
}

func (r *redactor) scenarios(file string) map[int]*gherkin.Scenario {
	if r.written[file] == nil {
		content, _ := os.ReadFile(filepath.Join(r.root, file))
		parsed, _ := gherkin.Open(r.root, gherkin.Options{}).Parse(file, content) // what it lacks is masked
		r.written[file] = map[int]*gherkin.Scenario{}
		for i, s := range parsed.Scenarios {
			r.written[file][s.Line] = &parsed.Scenarios[i]
		}
	}
	return r.written[file]
}

func restore(step *trace.Step, written *gherkin.Scenario) {
	for _, w := range written.Steps {
		if w.Line != step.Line {
			continue
		}
		if step.Text = w.Text; step.Argument != "" {
			step.Argument = fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q %q", w.DocString, w.Table)))
		}
	}
}
