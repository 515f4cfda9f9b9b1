package report

import (
	"bufio"
	"io"

	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/pat"
)

type jsonLikeness struct {
	jsonNeighbour
	Reason      string   `json:"reason"`
	Differences []string `json:"differences"`
}

// WriteNearest renders a scenario and those nearest to it, as "json" or else as text.
func WriteNearest(to io.Writer, format string, at pat.Place, nearest []pat.Likeness, o Options) error {
	w := textWriter{bufio.NewWriter(to), o}
	if format == "json" {
		alike := []jsonLikeness{}
		for _, n := range nearest {
			neighbour := jsonNeighbour{jsonPlace(n.Place), n.Score}
			alike = append(alike, jsonLikeness{neighbour, n.Reason, append([]string{}, n.Differences...)})
		}
		encode(w.Writer, struct {
			Version  int            `json:"version"`
			Scenario jsonPlace      `json:"scenario"`
			Alike    []jsonLikeness `json:"alike"`
		}{jsonVersion, jsonPlace(at), alike})
		return w.Flush()
	}
	printf(w.Writer, "%s\n", w.place(at))
	for _, n := range nearest {
		printf(w.Writer, "\n%.2f   %s\n", n.Score, w.place(n.Place))
		w.line("", n.Reason)
		w.line(term.Faint, differences(pat.Finding{Differences: n.Differences}))
	}
	if len(nearest) == 0 {
		printf(w.Writer, "\nThere is no other scenario to compare it with.\n")
	}
	return w.Flush()
}
