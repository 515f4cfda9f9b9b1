package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"path"
	"strings"

	"github.com/bddup/bddup/internal/term"
	"github.com/bddup/bddup/pat"
)

// This file has the formats that CI systems read, apart from SARIF. Their
// paths start at the repository's root.

func (o Options) fromRoot(p pat.Place) string { return path.Join(o.Prefix, p.File) }

// shown returns the findings for a format that has no way to fold advice away.
func (o Options) shown(r *pat.Result) (findings []pat.Finding) {
	for _, f := range r.Findings {
		if f.Gates || o.Advice {
			findings = append(findings, f)
		}
	}
	return findings
}

// message says all of a finding in one line.
func (o Options) message(f pat.Finding) string {
	relation := map[pat.Kind]string{
		pat.Identical: "is identical to", pat.Reordered: "is a reordering of", pat.Subsumed: "lies within",
		pat.SamePath: "takes the same path as", pat.Mergeable: "could be merged with",
	}[f.Kind]
	text := fmt.Sprintf("\"%s\" %s \"%s\" (%s:%d). %s", f.Redundant.Name, relation, f.Keep.Name, o.fromRoot(f.Keep), f.Keep.Line, f.Reason)
	if f.Waived != "" {
		text += " Waived: " + f.Waived + "."
	}
	return term.Clean(text)
}

func writeGitHub(w *bufio.Writer, r *pat.Result, o Options) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [", "::", ": :")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C", "##[", "## [")
	for _, f := range o.shown(r) {
		printf(w, "::%s file=%s,line=%d,title=%s::%s\n", map[bool]string{true: "error", false: "notice"}[f.Gates],
			term.Clean(property.Replace(o.fromRoot(f.Redundant))), f.Redundant.Line, "bddup "+f.Kind, data.Replace(o.message(f)))
	}
}

func writeGitLab(w *bufio.Writer, r *pat.Result, o Options) {
	issues := []map[string]any{}
	for _, f := range o.shown(r) {
		issues = append(issues, map[string]any{
			"description": o.message(f), "check_name": "bddup/" + f.Kind, "fingerprint": f.Fingerprint,
			"severity": map[bool]string{true: "major", false: "info"}[f.Gates],
			"location": map[string]any{"path": o.fromRoot(f.Redundant), "lines": map[string]int{"begin": f.Redundant.Line}},
		})
	}
	encode(w, issues)
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Type    pat.Kind `xml:"type,attr,omitempty"`
	Message string   `xml:"message,attr"`
	Text    string   `xml:",chardata"`
}

// writeJUnit has a case for each scenario. The line is in its name, since
// GitLab drops cases of equal names.
func writeJUnit(w *bufio.Writer, r *pat.Result, o Options) {
	var suites struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   struct {
			Name     string      `xml:"name,attr"`
			Tests    int         `xml:"tests,attr"`
			Failures int         `xml:"failures,attr"`
			Skipped  int         `xml:"skipped,attr"`
			Cases    []junitCase `xml:"testcase"`
		} `xml:"testsuite"`
	}
	failures, skipped := map[pat.Place]*junitOutcome{}, map[pat.Place]*junitOutcome{}
	for _, f := range r.Findings {
		if f.Gates && failures[f.Redundant] == nil {
			failures[f.Redundant] = &junitOutcome{f.Kind, o.message(f), o.message(f)}
		}
	}
	for _, n := range r.Skipped {
		skipped[n.Place] = &junitOutcome{Message: term.Clean(n.Reason)}
	}
	s := &suites.Suite
	s.Name, s.Tests, s.Failures, s.Skipped = "bddup", len(r.Places), len(failures), len(skipped)
	for _, p := range r.Places {
		file := term.Clean(o.fromRoot(p))
		s.Cases = append(s.Cases, junitCase{file, fmt.Sprintf("%s (line %d)", term.Clean(p.Name), p.Line), file, p.Line, failures[p], skipped[p]})
	}
	printf(w, "%s", xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_ = encoder.Encode(suites) // plain data; w keeps a write error
	printf(w, "\n")
}

// markdown spells every character that could be markup, a mention or a link as a reference.
func markdown(s string) string {
	var b strings.Builder
	for _, r := range term.Clean(s) {
		if strings.ContainsRune("\\`*_{}[]<>#!|&~$@:", r) {
			fmt.Fprintf(&b, "&#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// maxRows keeps the report within what a comment on a pull request may hold.
const maxRows = 100

func writeMarkdown(w *bufio.Writer, r *pat.Result, o Options) {
	printf(w, "## bddup\n\n%s\n", headline(r, func(_ term.Style, s string) string { return "**" + s + "**" }))
	findings := o.shown(r)
	if len(findings) > 0 {
		printf(w, "\n| kind | redundant | keep | why |\n|---|---|---|---|\n")
	}
	cell := func(p pat.Place) string {
		return fmt.Sprintf("%s<br>%s:%d", markdown(p.Name), markdown(o.fromRoot(p)), p.Line)
	}
	for _, f := range findings[:min(len(findings), maxRows)] {
		printf(w, "| %s%s | %s | %s | %s |\n", f.Kind, map[bool]string{false: " (advice)"}[f.Gates], cell(f.Redundant), cell(f.Keep), markdown(f.Reason))
	}
	if rest := len(r.Findings) - min(len(findings), maxRows); rest > 0 {
		printf(w, "\nNot listed: %s. The JSON and HTML reports have them all.\n", plural(rest, "finding"))
	}
}
