package report

import (
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/render/sarif"
)

func decode[T any](t *testing.T, format string, o Options) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(render(t, format, o)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestGitHubHasOneCommandForEachGate(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(render(t, "github", Options{Prefix: "a,b"})), "\n")
	if len(lines) != 2 || !strings.HasPrefix(lines[0], "::error file=a%2Cb/a.feature,line=5,") || strings.Count(lines[0], "::") != 2 {
		t.Errorf("got %q", lines)
	}
}

func TestSARIFAlertFollowsItsScenario(t *testing.T) {
	type location struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           struct{ StartLine int }
		}
	}
	type log struct {
		Runs []struct {
			Results []struct {
				Locations, RelatedLocations []location
				PartialFingerprints         map[string]string
			}
		}
	}
	source := "1\n2\n3\n4\nScenario: a\n  Given b\nScenario: c\n  Given d\n"
	results := decode[log](t, "sarif", Options{Prefix: "my shop", Source: func(string) []byte { return []byte(source) }}).Runs[0].Results
	at, keeper := results[0].Locations[0].PhysicalLocation, results[0].RelatedLocations[0].PhysicalLocation
	if len(results) != 2 || at.ArtifactLocation.URI != "my%20shop/a.feature" || at.Region.StartLine != 5 || keeper.Region.StartLine != 9 {
		t.Errorf("got %+v", results)
	}
	moved := sarif.LineHashes([]byte("Scenario: a\r\n\tGiven b\r\nScenario: c\r\nGiven d\r\n"))
	if got := results[0].PartialFingerprints["primaryLocationLineHash"]; got != moved[0] || got == moved[2] {
		t.Errorf("hash %s, after a move %q", got, moved)
	}
}

func TestGitLabListsAdviceOnRequest(t *testing.T) {
	type issues []struct{ Severity string }
	gates, all := decode[issues](t, "gitlab", Options{}), decode[issues](t, "gitlab", Options{Advice: true})
	if len(gates) != 2 || gates[0].Severity != "major" || len(all) != 3 || all[2].Severity != "info" {
		t.Errorf("got %v and %v", gates, all)
	}
}

func TestJUnitHasACaseForEachScenario(t *testing.T) {
	var got struct {
		Cases []junitCase `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(render(t, "junit", Options{})), &got); err != nil {
		t.Fatal(err)
	}
	var outcomes []string
	names := map[string]bool{}
	for _, c := range got.Cases {
		names[c.Name] = true
		switch {
		case c.Failure != nil:
			outcomes = append(outcomes, string(c.Failure.Type))
		case c.Skipped != nil:
			outcomes = append(outcomes, c.Skipped.Message)
		default:
			outcomes = append(outcomes, "ok")
		}
	}
	if strings.Join(outcomes, " ") != "ok identical subsumed ok failed" || len(names) != 5 {
		t.Errorf("got %v with the names %v", outcomes, names)
	}
}
