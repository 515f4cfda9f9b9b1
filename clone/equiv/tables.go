package equiv

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/sheet"
)

// conditions are the rows of Takemoto and Takada's Table 1, with the kinds of left-out functions that fail each.
// Any other kind is not executable.
var conditions = []struct {
	name  string
	kinds []string
}{
	{"not a main function", []string{subject.IsMain, "main method"}},
	{"input and output are parameters and results", []string{subject.UsesOutside, subject.NoOutputs, "no output",
		"depends on the clock or on chance", "uses threads, reflection or the system"}},
	{"no circular struct", []string{subject.IsCircular}},
	{"executable", nil},
	{"supported types", []string{subject.BadParameter, subject.BadResult,
		"no inputs for a parameter's type", "result cannot be compared"}},
	{"types match", []string{otherSignature}},
}

const notExecutable = 3

func conditionOf(kind string) int {
	for i, c := range conditions {
		if slices.Contains(c.kinds, kind) {
			return i
		}
	}
	return notExecutable
}

// languageScore is the tables for the pairs of one language.
type languageScore struct {
	Language syntax.Language `json:"language"`
	Pairs    int             `json:"pairs"`
	// Verdicts counts by label and then by verdict.
	Verdicts map[Verdict]map[Verdict]int `json:"verdicts"`
	// Deleted is Table 1, in the order of conditions.
	Deleted []int `json:"deleted"`
	// Rates is Table 2: for each band all pairs, those with outputs in arguments, and those whose types differ.
	Rates  [len(bands)][3]int `json:"rates"`
	Funnel funnel             `json:"funnel"`
}

func (s *Scores) of(language syntax.Language) languageScore {
	l := languageScore{Language: language, Deleted: make([]int, len(conditions))}
	l.Verdicts = map[Verdict]map[Verdict]int{Equivalent: {}, Different: {}}
	for _, p := range s.All {
		if p.Language == language {
			l.add(p)
		}
	}
	return l
}

func (l *languageScore) add(p Scored) {
	l.Pairs++
	l.Verdicts[p.Label][p.Verdict]++
	f := &l.Funnel
	if f.Found += 2; p.LeftOut != nil {
		if l.Deleted[conditionOf(p.LeftOut.Kind)]++; p.LeftOut.Kind == otherSignature {
			f.Extracted += 2
		}
		return
	}
	if f.add(2, 2, 1); p.Pair.Inputs == 0 {
		return
	}
	f.Tested += 2
	for column, counts := range []bool{true, p.Pair.ChangesArguments, p.Pair.Match != exact} {
		if counts {
			l.Rates[bandOf(p.Pair.MatchRate)][column]++
		}
	}
	if p.Verdict == Equivalent {
		if f.Candidates, f.CandidateGroups = f.Candidates+2, f.CandidateGroups+1; p.Label == Equivalent {
			f.Confirmed, f.ConfirmedGroups = f.Confirmed+2, f.ConfirmedGroups+1
		}
	}
}

func (l languageScore) tables() []sheet.Table {
	verdicts := sheet.Table{Title: "Verdicts", Columns: []string{"label", "equivalent", "different", "no verdict"}}
	for _, label := range []Verdict{Equivalent, Different} {
		row := l.Verdicts[label]
		verdicts.Add(label, row[Equivalent], row[Different], row[Unknown])
	}
	open := l.Verdicts[Equivalent][Unknown] + l.Verdicts[Different][Unknown]
	verdicts.Note = fmt.Sprintf("%s%% of %d pairs have a verdict.", sheet.Percent(l.Pairs-open, l.Pairs), l.Pairs)
	deleted := sheet.Table{Title: "Table 1 of Takemoto and Takada", Columns: []string{"condition", "deleted pairs"}}
	for i, c := range conditions {
		deleted.Add(c.name, l.Deleted[i])
	}
	rates := sheet.Table{Title: "Table 2 of Takemoto and Takada"}
	rates.Columns = []string{"match rate", "RQ1: all", "RQ2: output in arguments", "RQ3: other types"}
	for i, row := range l.Rates {
		rates.Add(bandNames[i], row[0], row[1], row[2])
	}
	all := []sheet.Table{verdicts, deleted, rates, l.Funnel.table()}
	for i := range all {
		all[i].Title += fmt.Sprintf(" (%s)", l.Language)
	}
	return all
}

// Write writes the pairs whose verdict is not their label, and the papers' tables for each language.
// The JSON is also a report, so its counterexamples can be replayed.
func (s *Scores) Write(w io.Writer, format string) error {
	var languages []languageScore
	var tables []sheet.Table
	for _, b := range backEnds {
		if l := s.of(b.language); l.Pairs > 0 {
			languages, tables = append(languages, l), append(tables, l.tables()...)
		}
	}
	if format == "json" {
		_, err := io.WriteString(w, inert.JSON(struct {
			document
			Languages []languageScore `json:"languages"`
			Labelled  []Scored        `json:"labelled"`
		}{s.document(), languages, s.All}))
		return err
	}
	var b strings.Builder
	for _, p := range s.All {
		if p.Verdict != p.Label {
			head := fmt.Sprintf("%s, labelled %s: %s and %s", p.Verdict, p.Label, p.Files[0], p.Files[1])
			fmt.Fprintf(&b, "%s\n    %s\n", inert.Text(head), inert.Text(p.why()))
		}
	}
	b.WriteString("\n")
	err := sheet.Write(&b, "text", sheet.Document{Tables: tables})
	if s.Stopped {
		b.WriteString("\n" + stoppedNote + "\n")
	}
	_, failed := io.WriteString(w, strings.TrimLeft(b.String(), "\n"))
	return cmp.Or(err, failed)
}

func (p Scored) why() string {
	switch {
	case p.LeftOut != nil:
		return strings.TrimSuffix(fmt.Sprintf("%s: %s: %s", where(p.LeftOut.Place), p.LeftOut.Kind, p.LeftOut.Detail), ": ")
	case p.Pair.Counterexample != nil:
		return p.Pair.A.Name + ": " + p.Pair.contrast()
	}
	return p.Pair.A.Name + ": " + p.Pair.Reason
}
