// Package inject plants known duplicates and near misses in a copy of a suite.
//
// A label rests on how the mutant was made, on the project's source, and on which
// scenarios pass. It never rests on a trace or a verdict, so it can judge the
// detector. A near miss is known to differ from its original; that no third
// scenario says the same in other words is not known.
//
// Its API serves the bddup command and takes internal types.
package inject

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"text/tabwriter"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/inject/plant"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// Options say what to plant, and where.
type Options struct {
	// Suite names the project and says how to run it.
	Suite record.Options
	// Features says which feature files are read, and how.
	Features gherkin.Options
	// Out is the folder of the copy.
	Out  string
	Seed int64
	// Count is the number of scenarios to plant, near misses included.
	Count int
	// Operators are the names of those to use, or none for all.
	Operators []string
	// Say is told each stage.
	Say func(string)
}

// Result says what was planted.
type Result struct {
	// Project is the path of the project within the copy.
	Project string `json:"project"`
	// Originals counts the scenarios that pass, from which mutants were made.
	Originals int `json:"originals"`
	Injected  int `json:"injected"`
	// Runs counts how often the suite ran.
	Runs      int      `json:"runs"`
	Operators []Tally  `json:"operators"`
	Warnings  []string `json:"warnings"`
}

// Tally counts the mutants of one operator.
type Tally struct {
	Operator string `json:"operator"`
	Relation string `json:"relation"`
	Injected int    `json:"injected"`
	// Failed were dropped because they did not pass, or did not run.
	Failed int `json:"failed"`
	// Harmful were dropped because the build or an original failed with them.
	Harmful int `json:"harmful"`
	// Unproven are near misses that passed, but that no run told from their original.
	Unproven int `json:"unproven"`
}

// An operator makes one of its mutants of a scenario, or nil.
type operator struct {
	name     string
	relation labels.Relation
	make     func(*maker, *original) *mutant
}

var operators = []operator{
	{"copy", labels.Duplicate, verbatim},
	{"reword", labels.Duplicate, reword},
	{"merge", labels.Duplicate, merge},
	{"split", labels.Duplicate, split},
	{"reorder-givens", labels.Duplicate, reorderGivens},
	{"reorder-thens", labels.Duplicate, reorderThens},
	{"inline-background", labels.Duplicate, inlineBackground},
	{"extract-background", labels.Duplicate, extractBackground},
	{"row-to-scenario", labels.Duplicate, rowToScenario},
	{"scenario-to-row", labels.Duplicate, scenarioToRow},
	{"translate", labels.Duplicate, translate},
	{"prefix", labels.Subsumed, prefix},
	{"drop-then", labels.Subsumed, dropThen},
	{"other-value", labels.Distinct, otherValue},
	{"other-check", labels.Distinct, otherCheck},
	{"other-background", labels.Distinct, otherBackground},
	{"extra-action", labels.Distinct, extraAction},
}

// needSource are the operators that write glue, or must know what a step reads and writes.
var needSource = []string{"reword", "merge", "split", "reorder-givens", "reorder-thens"}

// withoutSource says which of the chosen operators a project's language rules out. It is an error if that is all.
func (o Options) withoutSource() (warning string, err error) {
	r, _, err := o.Suite.Runners.Detect(o.Suite.Config)
	if err != nil || !r.Sees.Has(runner.Definitions) {
		return "", err
	}
	left := slices.DeleteFunc(slices.Clone(needSource), func(name string) bool { return !o.uses(name) })
	if len(left) == 0 {
		return "", nil
	}
	warning = fmt.Sprintf("inject does not read or write glue in %s, so it leaves out %s",
		r.Language, strings.Join(left, ", "))
	isOther := func(name string) bool { return !slices.Contains(left, name) }
	if len(o.Operators) > 0 && !slices.ContainsFunc(o.Operators, isOther) {
		return "", errors.New(warning + "; choose other --operators, or have people write duplicates with inject kit")
	}
	return warning, nil
}

func (o Options) uses(operator string) bool {
	return len(o.Operators) == 0 || slices.Contains(o.Operators, operator)
}

// Operators returns the names of the operators.
func Operators() (names []string) {
	for _, op := range operators {
		names = append(names, op.name)
	}
	return names
}

// MaxCount is the most scenarios that one run plants.
const MaxCount = 10_000

// Run writes the copy. If it fails, there is none.
func Run(ctx context.Context, o Options) (*Result, error) {
	if o.Count < 1 || o.Count > MaxCount {
		return nil, fmt.Errorf("--count %d is out of range; give a number from 1 to %d", o.Count, MaxCount)
	}
	for _, name := range o.Operators {
		if !slices.Contains(Operators(), name) {
			return nil, fmt.Errorf("--operators %q is unknown; choose among %s", name, strings.Join(Operators(), ", "))
		}
	}
	warning, err := o.withoutSource()
	if err != nil {
		return nil, err
	}
	site, err := plant.Open(o.Suite, o.Features, o.Out)
	if err != nil {
		return nil, err
	}
	defer site.Close()
	e := &experiment{Options: o, site: site}
	if err := e.start(ctx); err != nil {
		return nil, err
	}
	if warning != "" {
		e.suite.warn(warning)
	}
	planted, err := e.choose(ctx)
	if err != nil {
		return nil, err
	}
	result := e.result(planted)
	if len(planted) == 0 {
		return nil, e.suite.failure("no mutant could be made that passes; " +
			"try other --operators, or see the suite's output with --verbose")
	}
	layout, err := e.layOut(planted)
	if err != nil {
		return nil, err
	}
	if err := site.Commit(layout.changes, e.labels(layout, planted)); err != nil {
		return nil, err
	}
	if notice := site.Notice(); notice != "" {
		o.Say(inert.Text(notice))
	}
	return result, nil
}

func (e *experiment) result(planted []*mutant) *Result {
	r := &Result{Project: e.site.Project, Originals: len(e.suite.originals), Injected: len(planted), Runs: e.runs}
	r.Warnings = append([]string{}, e.suite.warnings...)
	for _, m := range planted {
		m.maker.tally.Injected++
	}
	for _, k := range e.makers {
		r.Operators = append(r.Operators, k.tally)
	}
	if len(planted) < e.Count {
		r.Warnings = append(r.Warnings,
			fmt.Sprintf("only %d of the %d scenarios asked for could be made to pass", len(planted), e.Count))
	}
	return r
}

// Write reports what was planted with these options, as text or as JSON.
func (r *Result) Write(w io.Writer, format string, o Options) error {
	file := filepath.Join(o.Out, plant.LabelsFile)
	if format == "json" {
		_, err := io.WriteString(w, inert.JSON(struct {
			Version int    `json:"version"`
			Seed    int64  `json:"seed"`
			Labels  string `json:"labels"`
			*Result
		}{1, o.Seed, filepath.ToSlash(file), r}))
		return err
	}
	text := "operator\trelation\tinjected\tfailed\tharmful\tunproven\n"
	for _, t := range r.Operators {
		text += fmt.Sprintf("%s\t%s\t%d\t%d\t%d\t%d\n",
			t.Operator, t.Relation, t.Injected, t.Failed, t.Harmful, t.Unproven)
	}
	text += fmt.Sprintf("\nPlanted %d scenarios among %d, in %d runs of the suite. "+
		"Failed, harmful and unproven mutants were dropped.\nNext: bddup eval %s --labels %s\n",
		r.Injected, r.Originals, r.Runs, term.Clean(inert.Shell(o.Out)), term.Clean(inert.Shell(file)))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(table, text)
	return errors.Join(err, table.Flush())
}
