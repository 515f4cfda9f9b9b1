package record

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// Glue is what a runner says of its step definitions. Files are named from the project's folder.
type Glue struct {
	// Suites has the definitions of each process that loaded any.
	Suites   [][]*wire.Definition
	Uses     []wire.Use
	Warnings []string
}

// Serves reports whether any definition takes a step, whose phase may be empty.
func (g *Glue) Serves(text, phase string) bool {
	return slices.ContainsFunc(slices.Concat(g.Suites...), func(d *wire.Definition) bool {
		return (d.Phase == "" || phase == "" || d.Phase == phase) && slices.Contains(d.Matches, text)
	})
}

// CanSurvey reports whether the project's runner lists its step definitions.
func (o *Options) CanSurvey() bool {
	r, _, err := o.Runners.Detect(o.Config)
	return err == nil && r.Sees.Has(runner.Definitions)
}

// Survey has the runner load the glue and say which of the texts each definition serves. No scenario runs.
func Survey(ctx context.Context, o Options, texts []string) (*Glue, error) {
	ctx, cancel := o.WithTimeout(ctx)
	defer cancel()
	s, err := newSession(ctx, o)
	if err != nil {
		return nil, err
	}
	defer s.close()
	defer s.Report(Progress{})
	if s.launch, err = s.suite.Prepare(ctx, s.Config, s.scratch); err != nil {
		return nil, err
	}
	file := filepath.Join(s.scratch, "survey.json")
	content, _ := json.Marshal(append([]string{}, texts...)) // plain data
	if err := os.WriteFile(file, content, 0o600); err != nil {
		return nil, scratch.NoRoom(err)
	}
	p := &pass{round: 1, stage: "loading the glue", planned: true}
	for _, c := range s.launch.Commands {
		c.Env = append(slices.Clip(c.Env), "BDDUP_SURVEY="+file)
		p.commands = append(p.commands, c)
	}
	if err := s.run(ctx, p); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, cause(ctx)
	}
	if len(p.surveys) == 0 {
		s.show(p)
		return nil, s.nothingLoaded(ctx, p)
	}
	return s.glue(p), nil
}

func (s *session) nothingLoaded(ctx context.Context, p *pass) error {
	if p.failure == nil {
		return s.nothingRan(ctx, p)
	}
	if _, err := s.suite.Diagnose(p.output); err != nil {
		return err
	}
	return fmt.Errorf("the test command failed before the glue was loaded (%w); its output is above", p.failure)
}

func (s *session) glue(p *pass) *Glue {
	g := &Glue{Warnings: p.warnings}
	for _, l := range p.surveys {
		for _, d := range l.Definitions {
			d.File = tree.Relative(s.Dir, d.File)
		}
		for _, u := range l.Uses {
			u.File = tree.Relative(s.Dir, u.File)
			g.Uses = append(g.Uses, u)
		}
		g.Suites = append(g.Suites, l.Definitions)
	}
	if p.failure != nil {
		g.Warnings = append(g.Warnings, fmt.Sprintf("the test command failed (%v), so it may not have loaded "+
			"all the glue; --verbose shows its output", p.failure))
	}
	return g
}
