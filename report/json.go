package report

import (
	"bufio"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/pat"
)

// jsonVersion changes only if a field changes its meaning.
const jsonVersion = 1

type jsonPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

type jsonFinding struct {
	Kind        pat.Kind      `json:"kind"`
	Gates       bool          `json:"gates"`
	Reason      string        `json:"reason"`
	Fingerprint string        `json:"fingerprint"`
	Redundant   jsonPlace     `json:"redundant"`
	Keep        jsonPlace     `json:"keep"`
	KeepReason  string        `json:"keepReason"`
	MissingTags []string      `json:"missingTags,omitempty"`
	Waived      string        `json:"waived,omitempty"`
	Seconds     float64       `json:"savedSeconds,omitempty"`
	Suspect     string        `json:"suspect,omitempty"`
	Mutants     *pat.Evidence `json:"mutants,omitempty"`
	*jsonAdvice
}

type jsonAdvice struct {
	Score       float64         `json:"score"`
	Alike       []jsonNeighbour `json:"alike"`
	Differences []string        `json:"differences,omitempty"`
	Action      string          `json:"action"`
	Rows        []jsonPlace     `json:"rows,omitempty"`
	New         bool            `json:"new,omitempty"`
}

type jsonNeighbour struct {
	jsonPlace
	Score float64 `json:"score"`
}

type jsonNote struct {
	jsonPlace
	Reason string `json:"reason"`
}

func toJSON(f pat.Finding) jsonFinding {
	j := jsonFinding{
		Kind: f.Kind, Gates: f.Gates, Reason: f.Reason, Fingerprint: f.Fingerprint, Redundant: jsonPlace(f.Redundant),
		Keep: jsonPlace(f.Keep), KeepReason: f.KeepReason, MissingTags: f.MissingTags, Waived: f.Waived,
		Seconds: float64(f.Saves.Microseconds()) / 1e6, Suspect: f.Suspect, Mutants: f.Mutants,
	}
	if f.Proven {
		return j
	}
	j.jsonAdvice = &jsonAdvice{Score: f.Score, Differences: f.Differences, Action: f.Action, New: f.New}
	for _, n := range f.Alike {
		j.Alike = append(j.Alike, jsonNeighbour{jsonPlace(n.Place), n.Score})
	}
	for _, row := range f.Rows {
		j.Rows = append(j.Rows, jsonPlace(row))
	}
	return j
}

func notesToJSON(notes []pat.Note) []jsonNote {
	list := []jsonNote{}
	for _, n := range notes {
		list = append(list, jsonNote{jsonPlace(n.Place), n.Reason})
	}
	return list
}

func writeJSON(w *bufio.Writer, r *pat.Result, o Options) {
	document := struct {
		Version    int           `json:"version"`
		Mode       string        `json:"mode"`
		Scenarios  int           `json:"scenarios"`
		Abridged   bool          `json:"abridged,omitempty"`
		Findings   []jsonFinding `json:"findings"`
		Skipped    []jsonNote    `json:"skipped"`
		Unstable   []jsonNote    `json:"unstable"`
		Unrun      []jsonPlace   `json:"unrun"`
		Unfollowed []jsonNote    `json:"unfollowed"`
		Warnings   []string      `json:"warnings"`
		Mutants    *pat.Trial    `json:"mutants,omitempty"`
	}{
		jsonVersion, r.Mode, r.Scenarios, r.Abridged, []jsonFinding{}, notesToJSON(r.Skipped), notesToJSON(r.Unstable),
		[]jsonPlace{}, notesToJSON(r.Unfollowed), append([]string{}, o.Warnings...), r.Mutants,
	}
	for _, p := range r.Unrun {
		document.Unrun = append(document.Unrun, jsonPlace(p))
	}
	encodeWith(w, document, `  "findings": `, r.Findings, func(f pat.Finding) any {
		if r.Mode != "semantic" {
			f.Saves = 0
		}
		return toJSON(f)
	})
}

// encodeWith encodes a document with the findings in its empty list, on whose line
// the label comes first. It takes them one at a time, since there may be a million.
func encodeWith(w *bufio.Writer, document any, label string, findings []pat.Finding, convert func(pat.Finding) any) {
	before, after, _ := strings.Cut("\n"+inert.JSON(document), "\n"+label+"[]")
	newLine := "\n" + label[:len(label)-len(strings.TrimLeft(label, " "))]
	printf(w, "%s[", (before + "\n" + label)[1:])
	for i, f := range findings {
		item := strings.ReplaceAll("\n"+strings.TrimSuffix(inert.JSON(convert(f)), "\n"), "\n", newLine+"  ")
		if printf(w, "%s", item); i < len(findings)-1 {
			printf(w, ",")
		} else {
			printf(w, "%s", newLine)
		}
	}
	printf(w, "]%s", after)
}

func encode(w *bufio.Writer, document any) { printf(w, "%s", inert.JSON(document)) }
