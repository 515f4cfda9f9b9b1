package steptext_test

import (
	"reflect"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/gherkin/steptext"
)

func TestAStepReadsBackAsItWas(t *testing.T) {
	for _, want := range []gherkin.Step{
		{Table: [][]string{{"a|b", `c\n`}, {"two\nlines", ""}}},
		{DocString: &gherkin.DocString{}},
		{DocString: &gherkin.DocString{MediaType: "json", Content: "{\n  \"a\": 1\n\n}\n"}},
		{DocString: &gherkin.DocString{Content: "\"\"\"\nquoted\n\"\"\""}},
		{DocString: &gherkin.DocString{Content: "\"\"\"\n```\nboth"}},
	} {
		want.Line, want.Keyword, want.Phase, want.Text = 3, "Given", gherkin.Given, "a till"
		text := steptext.Step("Given ", want)
		file, err := gherkin.Parse("a.feature", []byte("Feature: F\n  Scenario: S\n"+text))
		if err != nil || !reflect.DeepEqual(file.Scenarios[0].Steps, []gherkin.Step{want}) {
			t.Errorf("got %+v, %v from\n%s", file.Scenarios, err, text)
		}
	}
}
