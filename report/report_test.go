package report

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

const hostile = "<script>\x1b[2J\n::error::\u202e"

func sample() *pat.Result {
	at := func(line int, name string) pat.Place { return pat.Place{File: "a.feature", Line: line, Name: name} }
	return &pat.Result{
		Mode: "semantic", Scenarios: 6,
		Places: []pat.Place{at(2, "similar"), at(5, hostile), at(7, "shorter"), at(9, "kept"), at(12, hostile)},
		Findings: []pat.Finding{
			{Kind: pat.SamePath, Redundant: at(2, "similar"), Keep: at(9, "kept"), Reason: "Alike.", KeepReason: "it comes first"},
			{Kind: pat.Identical, Gates: true, Proven: true, Redundant: at(5, hostile), Keep: at(9, "kept"), Saves: 1500 * time.Millisecond, MissingTags: []string{"@smoke"}},
			{Kind: pat.Subsumed, Gates: true, Proven: true, Redundant: at(7, "shorter"), Keep: at(9, "kept"), Saves: time.Second},
		},
		Skipped: []pat.Note{{Place: at(12, hostile), Reason: "failed"}},
	}
}

func render(t *testing.T, format string, o Options) string {
	t.Helper()
	return renderResult(t, format, sample(), o)
}

func renderResult(t *testing.T, format string, r *pat.Result, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, format, r, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTextPutsGatesFirstAndThenAdvice(t *testing.T) {
	text := render(t, "text", Options{})
	for _, want := range []string{"2 can be deleted, which saves 2.5 s", "First give the keeper @smoke", "Advice: 1 same-path", "(1 not compared)"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if strings.Count(text, "keep   a.feature:9") != 1 {
		t.Errorf("want one group:\n%s", text)
	}
	if strings.Index(text, "similar") < strings.Index(text, "shorter") {
		t.Errorf("advice must be listed, after the gates:\n%s", text)
	}
}

func TestTitlesStayText(t *testing.T) {
	var aligned strings.Builder
	step := &trace.Step{Keyword: "Given", Text: hostile}
	row := pat.Row{A: pat.Cell{Step: step, Event: &trace.Event{Name: hostile, Text: hostile}}, Status: "only-a"}
	if err := WriteAlignment(&aligned, "text", &pat.Alignment{A: pat.Place{Name: hostile}, Rows: []pat.Row{row}}, Options{}); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{render(t, "text", Options{}), aligned.String()} {
		if strings.ContainsAny(text, "\x1b\u202e") || strings.Contains(text, "\n::") || !strings.Contains(text, `\x1b[2J`) {
			t.Errorf("a title acts on the terminal, or is lost: %q", text)
		}
	}
	var document struct{ Skipped []struct{ Name string } }
	if err := json.Unmarshal([]byte(render(t, "json", Options{})), &document); err != nil || document.Skipped[0].Name != hostile {
		t.Errorf("JSON gave %+v, %v", document, err)
	}
}

func TestColourIsOptional(t *testing.T) {
	if !strings.Contains(render(t, "text", Options{Colour: true}), "\x1b[1;31mdelete\x1b[0m") {
		t.Error("no colour")
	}
}

func TestAGateWithoutAPromiseNeverSaysDelete(t *testing.T) {
	named, paper := sample(), sample()
	named.Findings = named.Findings[:1]
	named.Findings[0].Gates, paper.Mode = true, "paper"
	promise := regexp.MustCompile(`(?m)^delete |\d can be deleted|Deleting saves|saved on every run|"standing":"delete"|"deletable">[1-9]`)
	for _, format := range []string{"text", "markdown", "html"} {
		if !promise.MatchString(render(t, format, Options{})) {
			t.Errorf("%s makes no promise for a proven finding", format)
		}
		for _, r := range []*pat.Result{named, paper} {
			if found := promise.FindString(renderResult(t, format, r, Options{})); found != "" {
				t.Errorf("%s says %q in %s mode", format, found, r.Mode)
			}
		}
	}
	if text := renderResult(t, "text", named, Options{}); !strings.Contains(text, "stops the merge for 1 finding to review") {
		t.Errorf("the exit status has no explanation:\n%s", text)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	r := large()
	for i := range r.Findings {
		r.Findings[i].Redundant.Name, r.Findings[i].Gates = strings.Repeat("<", 1000), i == len(r.Findings)-1
	}
	text := renderResult(t, "markdown", r, Options{Advice: true})
	rest := fmt.Sprintf("Not listed: %d findings", len(r.Findings)-strings.Count(text, "\n| identical"))
	if len(text) > 65536 || !strings.Contains(text, "|\n| identical | ") || !strings.Contains(text, rest) {
		t.Errorf("want the gate and %q in one comment; got %d bytes", rest, len(text))
	}
}
