package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"path"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/pat"
)

// This file has the formats that CI systems read, apart from SARIF. Their
// paths start at the repository's root.

func (o Options) fromRoot(p pat.Place) string { return path.Join(o.Prefix, p.File) }

// shown returns the findings for a format that has no way to fold advice away.
// Those that gate come first, since CI systems cut long lists short.
func (o Options) shown(r *pat.Result) []pat.Finding {
	shown := make([]pat.Finding, 0, len(r.Findings))
	for _, f := range r.Findings {
		if f.Gates {
			shown = append(shown, f)
		}
	}
	for _, f := range ranked(r) {
		if o.Advice || f.New {
			shown = append(shown, f)
		}
	}
	return shown
}

// level chooses a format's word for a finding that gates, for new advice, or for any other.
func level(f pat.Finding, gating, warning, note string) string {
	switch {
	case f.Gates:
		return gating
	case f.New:
		return warning
	}
	return note
}

// message says all of a finding in one line.
func (o Options) message(f pat.Finding) string {
	return inert.Text(fmt.Sprintf("\"%s\" %s \"%s\" (%s:%d). %s",
		f.Redundant.Name, kindOf(f).Relation, f.Keep.Name, o.fromRoot(f.Keep), f.Keep.Line, why(f)))
}

// why gives the reason for a finding, and what to know before acting on it.
func why(f pat.Finding) string {
	return f.Reason + moreRows(f) + differences(f) + suspicion(f) + evidence(f) + waiver(f) + action(f) + missingTags(f)
}

func writeGitHub(w *bufio.Writer, r *pat.Result, o Options) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "::", ": :")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range o.shown(r) {
		printf(w, "::%s file=%s,line=%d,title=%s::%s\n", level(f, "error", "warning", "notice"),
			inert.Text(property.Replace(o.fromRoot(f.Redundant))), f.Redundant.Line, "bddup "+f.Kind, data.Replace(o.message(f)))
	}
}

func writeGitLab(w *bufio.Writer, r *pat.Result, o Options) {
	encodeWith(w, []any{}, "", o.shown(r), func(f pat.Finding) any {
		return map[string]any{
			"description": o.message(f), "check_name": "bddup/" + f.Kind, "fingerprint": f.Fingerprint,
			"severity": level(f, "major", "minor", "info"),
			"location": map[string]any{"path": o.fromRoot(f.Redundant), "lines": map[string]int{"begin": f.Redundant.Line}},
		}
	})
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Warning string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Type    pat.Kind `xml:"type,attr,omitempty"`
	Message string   `xml:"message,attr"`
	Text    string   `xml:",chardata"`
}

// writeJUnit has a case for each scenario. The place is in its name, since
// GitLab drops cases of equal names.
func writeJUnit(w *bufio.Writer, r *pat.Result, o Options) {
	var suites struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   struct {
			Name     string      `xml:"name,attr"`
			Tests    int         `xml:"tests,attr"`
			Failures int         `xml:"failures,attr"`
			Errors   int         `xml:"errors,attr"`
			Skipped  int         `xml:"skipped,attr"`
			Cases    []junitCase `xml:"testcase"`
		} `xml:"testsuite"`
	}
	failures, skipped := map[pat.Place]*junitOutcome{}, map[pat.Place]*junitOutcome{}
	warnings := map[pat.Place]string{}
	for _, f := range r.Findings {
		if f.Gates && failures[f.Redundant] == nil {
			failures[f.Redundant] = &junitOutcome{f.Kind, o.message(f), o.message(f)}
		} else if f.New {
			warnings[f.Redundant] = "warning: " + o.message(f)
		}
	}
	for _, n := range r.Skipped {
		skipped[n.Place] = &junitOutcome{Message: inert.Text(n.Reason)}
	}
	s := &suites.Suite
	s.Name, s.Tests, s.Failures, s.Skipped = "bddup", len(r.Places), len(failures), len(skipped)
	for _, p := range r.Places {
		file := inert.Text(o.fromRoot(p))
		name := fmt.Sprintf("%s (%s:%d)", inert.Text(p.Name), file, p.Line)
		s.Cases = append(s.Cases, junitCase{file, name, file, p.Line, failures[p], skipped[p], warnings[p]})
	}
	printf(w, "%s", xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_ = encoder.Encode(suites) // plain data; w keeps a write error
	printf(w, "\n")
}
