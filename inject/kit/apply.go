package kit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/inject/plant"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// Applied is what an experiment has put into a site's scratch copy.
type Applied struct {
	Injected []gherkin.Scenario
	site     *plant.Site
	changes  *plant.Changes
	answers  *Answers
	moved    map[pat.Place]pat.Place
}

// Apply adds the glue and the scenarios. Each feature file goes beside the original
// of its first mapped scenario.
func (a *Answers) Apply(ctx context.Context, site *plant.Site) (*Applied, error) {
	done := &Applied{site: site, changes: site.Changes(), answers: a, moved: map[pat.Place]pat.Place{}}
	if err := done.addGlue(ctx); err != nil {
		return nil, err
	}
	for _, r := range a.rows {
		if _, placed := done.moved[r.written]; !placed {
			if err := done.addFeature(r.written.File, r.original.File); err != nil {
				return nil, err
			}
		}
	}
	if err := done.bind(); err != nil {
		return nil, err
	}
	return done, site.Try(done.changes)
}

// bind has each new scenario bound as its first original is, if that is in the folder where it has landed.
func (d *Applied) bind() error {
	at := map[pat.Place]gherkin.Scenario{}
	for _, all := range [][]gherkin.Scenario{d.answers.originals, d.Injected} {
		for i, place := range labels.Places(all) {
			at[place] = all[i]
		}
	}
	bound := map[[2]string]bool{}
	for _, r := range d.answers.rows {
		old, added := at[r.original], at[d.moved[r.written]]
		if key := [2]string{added.File, added.Heading}; !bound[key] && path.Dir(old.File) == path.Dir(added.File) {
			bound[key] = true
			if err := d.changes.Bind(old, added.File, added.Heading); err != nil {
				return err
			}
		}
	}
	return nil
}

// Labels returns the mapping as labels, for the project at a path within its copy.
func (d *Applied) Labels(project string) (all []labels.Label) {
	index := labels.NewIndex(labels.Places(slices.Concat(d.answers.originals, d.Injected)))
	name := index.Name
	if project != "." { // the other projects in the copy may have the same titles
		name = func(p pat.Place) string { return path.Join(project, p.String()) }
	}
	for _, r := range d.answers.rows {
		if r.A, r.B = name(r.original), name(d.moved[r.written]); r.InjectedA {
			r.A, r.B = r.B, r.A
		}
		all = append(all, r.Label)
	}
	return all
}

// Commit writes the user's copy, with its labels.
func (d *Applied) Commit() error { return d.site.Commit(d.changes, d.Labels(d.site.Project)) }

// addFeature adds one of the files that came back, without its unmapped scenarios.
func (d *Applied) addFeature(file, beside string) error {
	content, err := input.Read(filepath.Join(d.answers.dir, scenariosDir, file), maxFileBytes)
	if err != nil {
		return err
	}
	var kept []pat.Place
	var unmapped []int
	for _, p := range labels.Places(d.answers.written) {
		if p.File == file && slices.Contains(d.answers.Unmapped, p) {
			unmapped = append(unmapped, p.Line)
		} else if p.File == file {
			kept = append(kept, p)
		}
	}
	if content, err = d.answers.files.Remove(file, content, unmapped); err != nil {
		return err
	}
	if content, err = d.answers.speltFor(beside, file, content); err != nil {
		return err
	}
	name, err := d.changes.AddFeature(beside, content)
	if err != nil {
		return err
	}
	parsed, err := d.answers.files.Parse(name, content)
	for i, p := range labels.Places(parsed.Scenarios) {
		d.moved[kept[i]] = p
	}
	d.Injected = append(d.Injected, parsed.Scenarios...)
	return err
}

// speltFor returns a file that came back in the syntax of the one beside which it goes.
func (a *Answers) speltFor(beside, file string, content []byte) ([]byte, error) {
	if gherkin.IsMarkdown(file) == gherkin.IsMarkdown(beside) {
		return content, nil
	}
	before, _ := a.files.Parse(file, content) // it has just been read
	content = []byte(plant.Spelt(beside, charset.Text(content), before.Scenarios[0].Language))
	after, err := a.files.Parse(beside, content)
	same := func(a, b gherkin.Scenario) bool { return a.Key() == b.Key() && slices.Equal(a.Tags, b.Tags) }
	if err != nil || !slices.EqualFunc(before.Scenarios, after.Scenarios, same) {
		return nil, fmt.Errorf("%s/%s cannot go beside %s; write it as a %s file",
			scenariosDir, file, beside, gherkin.Extension(beside))
	}
	return content, nil
}

func (d *Applied) addGlue(ctx context.Context) error {
	folder := filepath.Join(d.answers.dir, glueDir)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fs.WalkDir(os.DirFS(folder), ".", func(file string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		content, err := input.Read(filepath.Join(folder, file), maxFileBytes)
		if err != nil {
			return err
		} else if strings.HasSuffix(file, ".patch") {
			return d.patch(ctx, filepath.Join(folder, file), content)
		}
		d.changes.Write(file, content)
		return nil
	})
}

// patch applies a patch in the scratch copy, and takes over the files that it changed.
func (d *Applied) patch(ctx context.Context, file string, patch []byte) error {
	if err := d.site.Try(d.changes); err != nil {
		return err
	}
	dir := d.site.Options.Dir
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "git", "apply", "--apply", "--numstat", "-z", "--whitespace=nowarn")
	cmd.Stdin = bytes.NewReader(patch)
	// Within another repository, git would pass over the patch's paths in silence.
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "GIT_DIR="+filepath.Join(dir, ".git")), &stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%s does not apply (%w); make it against this project, with paths from its folder\n%s",
			file, err, strings.TrimSpace(stderr.String()))
	}
	for entry := range strings.SplitSeq(strings.TrimSuffix(string(out), "\x00"), "\x00") {
		name := entry[strings.LastIndex(entry, "\t")+1:]
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return fmt.Errorf("%s removes or renames %s; an experiment may only add and edit files", file, name)
		}
		d.changes.Write(name, content)
	}
	return nil
}

// notRunning is an injected scenario that does not pass yet.
type notRunning struct {
	pat.Place
	Reason    string   `json:"reason"`
	Undefined []string `json:"undefined,omitempty"`
}

// undefined returns a test for the injected steps that lack glue. If the glue cannot be read, none is named.
func (d *Applied) undefined(ctx context.Context) func(gherkin.Step) bool {
	o := d.site.Options
	if !o.CanSurvey() {
		index, err := glue.Load(ctx, o.Dir, glue.Options{Command: o.Command})
		return func(step gherkin.Step) bool { return err == nil && len(index.Match(step)) == 0 }
	}
	var texts []string
	for _, s := range d.Injected {
		for _, step := range s.Steps {
			texts = append(texts, step.Text)
		}
	}
	loaded, err := record.Survey(ctx, o, texts)
	return func(step gherkin.Step) bool { return err == nil && !loaded.Serves(step.Text, string(step.Phase)) }
}

func (d *Applied) notRunning(ctx context.Context, set *trace.Set) []notRunning {
	lacksGlue := sync.OnceValue(func() func(gherkin.Step) bool { return d.undefined(ctx) })
	waiting := []notRunning{}
	for _, s := range d.Injected {
		status, isIt := trace.NotRun, func(e trace.Scenario) bool { return e.File == s.File && e.Line == s.Line }
		if i := slices.IndexFunc(set.Scenarios, isIt); i >= 0 {
			status = set.Scenarios[i].Status
		}
		place := pat.Place{File: path.Join(d.site.Project, s.File), Line: s.Line, Name: s.Name}
		n := notRunning{Place: place, Reason: string(status)}
		if status == trace.Undefined {
			for _, step := range s.Steps {
				if lacksGlue()(step) {
					n.Undefined = append(n.Undefined, step.Text)
				}
			}
		}
		if status != trace.Passed {
			waiting = append(waiting, n)
		}
	}
	return waiting
}

// Report lists, as text or as JSON, the injected scenarios that did not pass in a run.
func (d *Applied) Report(ctx context.Context, set *trace.Set, format string) (text string) {
	waiting := d.notRunning(ctx, set)
	if format == "json" {
		return inert.JSON(map[string]any{"version": 1, "injected": len(d.Injected), "notRunning": waiting})
	}
	for _, n := range waiting {
		text += inert.LineStart(fmt.Sprintf("%s:%d  %s: %s", n.File, n.Line, n.Name, n.Reason)) + "\n"
		for _, step := range n.Undefined {
			text += "  needs glue: " + inert.Text(step) + "\n"
		}
	}
	return text + fmt.Sprintf("Injected: %d. Not running yet: %d.\n", len(d.Injected), len(waiting))
}
