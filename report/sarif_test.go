package report

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bddup/bddup/internal/testkit/reporttest"
	"github.com/bddup/bddup/pat"
)

func TestSARIFMeetsItsSchema(t *testing.T) {
	schema := reporttest.SARIFSchema(t)
	validate := func(text string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(document)
	}
	good := render(t, "sarif", Options{Advice: true, Prefix: "mon prêt"})
	for _, text := range []string{good, renderHostile(t, "sarif"), renderResult(t, "sarif", &pat.Result{Mode: "static"}, Options{})} {
		if err := validate(text); err != nil {
			t.Errorf("%v\n%s", err, text)
		}
	}
	for right, wrong := range map[string]string{`"note"`: `"hint"`, `"startLine": 5`: `"startLine": 0`, `"ruleIndex"`: `"ruleNumber"`, "%20": "%zz"} {
		if validate(strings.ReplaceAll(good, right, wrong)) == nil {
			t.Errorf("the schema lets %s pass", wrong)
		}
	}
}

func TestSARIFStaysWithinWhatGitHubTakes(t *testing.T) {
	r := &pat.Result{Mode: "static"}
	for line := 1; line <= 25_001; line++ {
		at := pat.Place{File: "a.feature", Line: line}
		r.Findings = append(r.Findings, pat.Finding{Kind: pat.Identical, Gates: line == 25_001, Proven: true, Redundant: at, Keep: at})
	}
	text := renderResult(t, "sarif", r, Options{Advice: true})
	if n := strings.Count(text, `"ruleId"`); n != 25_000 || !strings.Contains(text, "Only 25000 of 25001 results") {
		t.Errorf("got %d results, or no note of the rest", n)
	}
	if !strings.Contains(text, `"startLine": 25001`) {
		t.Error("the finding that gates was left out")
	}
}

func TestSARIFHasWhatCodeScanningNeeds(t *testing.T) {
	type text struct{ Text, Markdown string }
	type location struct {
		ID               int
		PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
	}
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct {
					Rules []struct {
						ID                                      string
						ShortDescription, FullDescription, Help text
					}
				}
			}
			Results []struct {
				RuleID                      string
				RuleIndex                   int
				Message                     text
				Locations, RelatedLocations []location
			}
		}
	}
	r, o := hostileResult()
	o.Prefix = "mon prêt"
	if err := json.Unmarshal([]byte(renderResult(t, "sarif", r, o)), &log); err != nil {
		t.Fatal(err)
	}
	rules := log.Runs[0].Tool.Driver.Rules
	for _, rule := range rules {
		if rule.ShortDescription.Text == "" || rule.FullDescription.Text == "" || rule.Help.Text == "" || rule.Help.Markdown == "" {
			t.Errorf("a rule lacks its help: %+v", rule)
		}
	}
	for i, f := range r.Findings {
		result := log.Runs[0].Results[i]
		uri := result.Locations[0].PhysicalLocation.ArtifactLocation.URI
		if parsed, err := url.Parse(uri); err != nil || parsed.Path != o.fromRoot(f.Redundant) || !strings.HasPrefix(uri, "mon%20pr%C3%AAt/") {
			t.Errorf("%q has the URI %q: %v", f.Redundant.File, uri, err)
		}
		unescaped := strings.NewReplacer(`\\`, "", `\[`, "", "{{", "").Replace(result.Message.Text)
		if strings.Count(unescaped, "[") != 1 || strings.Contains(unescaped, "{") || !strings.HasSuffix(unescaped, "(1).") || result.RelatedLocations[0].ID != 1 {
			t.Errorf("want one link, to the keeper, and no placeholder: %q", result.Message.Text)
		}
		if rules[result.RuleIndex].ID != result.RuleID {
			t.Errorf("%s has the index %d", result.RuleID, result.RuleIndex)
		}
	}
}
