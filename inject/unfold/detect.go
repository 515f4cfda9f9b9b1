package unfold

import (
	"context"
	"fmt"

	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/inject/score"
)

// Score runs a clone detector on the folder that holds the result, and scores its matches under a name.
func (r *Result) Score(
	ctx context.Context, tool *detector.Tool, job detector.Job, truth *score.Truth, name string,
) (score.ToolScore, error) {
	job.Language = r.Language
	o, err := tool.Run(ctx, job)
	if err != nil {
		return score.ToolScore{}, err
	} else if o.Status != detector.Finished {
		return score.ToolScore{}, fmt.Errorf("%s %s, so it has no score: %s", tool.Name, o.Status, o.Detail)
	}
	var spans []score.Span
	for _, m := range r.Methods {
		lines := detector.Fragment{File: m.File, Start: m.Start, End: m.End}
		if r.Language != "gherkin" && m.End-m.Start > 1 { // a method's body is all that can be a clone
			lines.Start, lines.End = m.Start+1, m.End-1
		}
		spans = append(spans, score.Span{Scenario: m.Scenario, Fragment: lines})
	}
	matches := score.Match(o.Classes, spans)
	return score.ToolScore{Score: truth.Measure(matches.Detection(name)), Linked: matches.Linked()}, nil
}
