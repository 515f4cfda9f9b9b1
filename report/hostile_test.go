package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/testkit/reporttest"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// hostileResult has, for each hostile text, a pair that carries it in every field.
func hostileResult() (*pat.Result, Options) {
	r := &pat.Result{Mode: "semantic"}
	o := Options{Advice: true, Align: func(a, _ pat.Place) []pat.Row {
		cell := pat.Cell{
			Step:    &trace.Step{Keyword: "Given", Text: a.Name},
			Written: &gherkin.Step{Table: [][]string{{a.Name}}, DocString: &gherkin.DocString{MediaType: a.Name}},
			Event:   &trace.Event{Kind: trace.KindCall, Name: "f", Text: " → " + a.Name},
		}
		return []pat.Row{{A: cell, B: cell, Status: pat.Same}}
	}}
	for _, h := range reporttest.HostileTexts {
		at := func(line int) pat.Place { return pat.Place{File: h.Typed + ".feature", Line: line, Name: h.Typed} }
		r.Places = append(r.Places, at(2), at(5), at(8))
		r.Findings = append(r.Findings, pat.Finding{
			Kind: pat.Identical, Gates: true, Proven: true, Keep: at(2), Redundant: at(5), Reason: h.Typed, KeepReason: h.Typed, MissingTags: []string{h.Typed},
		})
		r.Skipped, o.Warnings = append(r.Skipped, pat.Note{Place: at(8), Reason: h.Typed}), append(o.Warnings, h.Typed)
	}
	r.Scenarios = len(r.Places)
	return r, o
}

func renderHostile(t *testing.T, format string) string {
	t.Helper()
	r, o := hostileResult()
	return renderResult(t, format, r, o)
}

func TestNoFormatActsOnATerminalOrALog(t *testing.T) {
	r, o := hostileResult()
	outputs := map[string]string{}
	for _, format := range Formats() {
		outputs[format] = renderHostile(t, format)
	}
	for _, f := range r.Findings {
		var b strings.Builder
		if err := WriteAlignment(&b, "text", &pat.Alignment{A: f.Keep, B: f.Redundant, Rows: o.Align(f.Keep, f.Redundant), Finding: &f}, o); err != nil {
			t.Fatal(err)
		}
		outputs["explain"] += b.String()
	}
	control := regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}\x{2028}]|##\w*\[`)
	for format, text := range outputs {
		if found := control.FindString(text); found != "" || !utf8.ValidString(text) {
			t.Errorf("%s passes on %q", format, found)
		}
		commands := regexp.MustCompile(`(?m)^\s*::.*`).FindAllString(text, -1)
		if want := map[string]int{"github": len(r.Findings)}[format]; len(commands) != want {
			t.Errorf("%s has the workflow commands %q, want %d", format, commands, want)
		}
	}
	for line := range strings.Lines(outputs["github"]) {
		if !regexp.MustCompile(`^::error file=[^,:]+,line=5,title=bddup identical::`).MatchString(line) || strings.Contains(line, "100%0A") {
			t.Errorf("a title changes the command %q", line)
		}
	}
	for _, want := range reporttest.SeenTexts() {
		if !strings.Contains(outputs["text"], want) {
			t.Errorf("the text report lacks %q", want)
		}
	}
}

func TestJSONKeepsTitlesExact(t *testing.T) {
	var got struct{ Findings []jsonFinding }
	var issues []struct{ Description string }
	for format, document := range map[string]any{"json": &got, "gitlab": &issues} {
		if err := json.Unmarshal([]byte(renderHostile(t, format)), document); err != nil {
			t.Fatal(err)
		}
	}
	for i, seen := range reporttest.SeenTexts() {
		if name := got.Findings[i].Redundant.Name; name != reporttest.HostileTexts[i].Typed || !strings.Contains(issues[i].Description, seen) {
			t.Errorf("%q became %q, and in GitLab %q", reporttest.HostileTexts[i].Typed, name, issues[i].Description)
		}
	}
}

func TestJUnitIsWellFormedWithAnyTitle(t *testing.T) {
	r, o := hostileResult()
	r.Places = append(r.Places, pat.Place{File: "a.feature", Line: 1, Name: "\xff\uffff"}, pat.Place{File: "b.feature", Line: 1, Name: "\xff\uffff"})
	var got struct {
		Cases []junitCase `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(renderResult(t, "junit", r, o)), &got); err != nil {
		t.Fatal(err)
	}
	for i, seen := range reporttest.SeenTexts() {
		if c := got.Cases[3*i+1]; !strings.HasPrefix(c.Name, seen) || !strings.Contains(c.Failure.Text, seen) {
			t.Errorf("%q became %+v", seen, c)
		}
	}
	if last := got.Cases[len(got.Cases)-2:]; last[0].Name == last[1].Name {
		t.Errorf("two files share the name %q", last[0].Name)
	}
}

func TestMarkdownRendersTitlesAsText(t *testing.T) {
	var rendered bytes.Buffer
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := gfm.Convert([]byte(renderHostile(t, "markdown")), &rendered); err != nil {
		t.Fatal(err)
	}
	tags := regexp.MustCompile(`<[^/>][^>]*>`).FindAllString(rendered.String(), -1)
	slices.Sort(tags)
	if got := strings.Join(slices.Compact(tags), ""); got != "<br><h2><p><strong><table><tbody><td><th><thead><tr>" {
		t.Errorf("a title made markup: %s", got)
	}
	for _, seen := range reporttest.SeenTexts() {
		if !strings.Contains(html.UnescapeString(rendered.String()), "<td>"+seen+"<br>") {
			t.Errorf("no cell has %q", seen)
		}
	}
	if got := html.UnescapeString(markdown("@smoke #12")); got != "@\u200bsmoke #\u200b12" {
		t.Errorf("%q would mention a user or an issue", got)
	}
}
