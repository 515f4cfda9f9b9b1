package report

import (
	"encoding/json"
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
			{Kind: pat.Identical, Gates: true, Redundant: at(5, hostile), Keep: at(9, "kept"), Saves: 1500 * time.Millisecond, MissingTags: []string{"@smoke"}},
			{Kind: pat.Subsumed, Gates: true, Redundant: at(7, "shorter"), Keep: at(9, "kept"), Saves: time.Second},
		},
		Skipped: []pat.Note{{Place: at(12, hostile), Reason: "failed"}},
	}
}

func render(t *testing.T, format string, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, format, sample(), o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTextPutsGatesFirstAndSumsUpAdvice(t *testing.T) {
	text := render(t, "text", Options{})
	for _, want := range []string{"2 can be deleted, which saves 2.5 s", "First give the keeper @smoke", "Advice: 1 same-path", "(1 not compared)"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if strings.Count(text, "keep   a.feature:9") != 1 || strings.Contains(text, "similar") {
		t.Errorf("want one group and no list of advice:\n%s", text)
	}
	if text = render(t, "text", Options{Advice: true}); strings.Index(text, "similar") < strings.Index(text, "shorter") {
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
