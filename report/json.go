package report

import (
	"bufio"

	"github.com/bddup/bddup/internal/inert"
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
	Kind        pat.Kind  `json:"kind"`
	Gates       bool      `json:"gates"`
	Reason      string    `json:"reason"`
	Fingerprint string    `json:"fingerprint"`
	Redundant   jsonPlace `json:"redundant"`
	Keep        jsonPlace `json:"keep"`
	KeepReason  string    `json:"keepReason"`
	MissingTags []string  `json:"missingTags,omitempty"`
	Waived      string    `json:"waived,omitempty"`
	Seconds     float64   `json:"savedSeconds,omitempty"`
}

type jsonNote struct {
	jsonPlace
	Reason string `json:"reason"`
}

func toJSON(f pat.Finding) jsonFinding {
	return jsonFinding{
		f.Kind, f.Gates, f.Reason, f.Fingerprint, jsonPlace(f.Redundant), jsonPlace(f.Keep), f.KeepReason, f.MissingTags, f.Waived,
		float64(f.Saves.Microseconds()) / 1e6,
	}
}

func notesToJSON(notes []pat.Note) []jsonNote {
	list := []jsonNote{}
	for _, n := range notes {
		list = append(list, jsonNote{jsonPlace(n.Place), n.Reason})
	}
	return list
}

func writeJSON(w *bufio.Writer, r *pat.Result, o Options) {
	findings := make([]jsonFinding, len(r.Findings))
	for i, f := range r.Findings {
		if findings[i] = toJSON(f); r.Mode != "semantic" {
			findings[i].Seconds = 0
		}
	}
	encode(w, struct {
		Version   int           `json:"version"`
		Mode      string        `json:"mode"`
		Scenarios int           `json:"scenarios"`
		Findings  []jsonFinding `json:"findings"`
		Skipped   []jsonNote    `json:"skipped"`
		Unstable  []jsonNote    `json:"unstable"`
		Warnings  []string      `json:"warnings"`
	}{jsonVersion, r.Mode, r.Scenarios, findings, notesToJSON(r.Skipped), notesToJSON(r.Unstable), append([]string{}, o.Warnings...)})
}

func encode(w *bufio.Writer, document any) { printf(w, "%s", inert.JSON(document)) }
