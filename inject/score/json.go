package score

import (
	"math"

	"github.com/bddup/bddup/pat"
)

type jsonPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

type jsonRemark struct {
	A      jsonPlace `json:"a"`
	B      jsonPlace `json:"b"`
	Source string    `json:"source,omitempty"`
	Reason string    `json:"reason"`
}

type jsonTally struct {
	Source             string     `json:"source,omitempty"`
	Injected           int        `json:"injected"`
	Detected           int        `json:"detected"`
	Recall             *float64   `json:"recall"`
	RecallInterval     [2]float64 `json:"recallInterval"`
	Judged             int        `json:"judged"`
	Precision          *float64   `json:"precision"`
	PrecisionInterval  [2]float64 `json:"precisionInterval"`
	NearMisses         int        `json:"nearMisses"`
	NearMissesReported int        `json:"nearMissesReported"`
}

type jsonScore struct {
	Mode string `json:"mode"`
	jsonTally
	CS       int          `json:"cs"`
	OO       int          `json:"oo"`
	II       int          `json:"ii"`
	IO       int          `json:"io"`
	Indirect int          `json:"indirect"`
	Sources  []jsonTally  `json:"sources"`
	Misses   []jsonRemark `json:"misses"`
	Wrong    []jsonRemark `json:"wrong"`
	Unjudged []jsonRemark `json:"unjudged"`
}

type jsonTool struct {
	jsonScore
	Candidates int `json:"candidates"`
}

func shareToJSON(s Share) (value *float64, bounds [2]float64) {
	round := func(x float64) float64 { return math.Round(x*1e6) / 1e6 }
	if v, ok := s.Value(); ok {
		value = new(round(v))
	}
	low, high := s.Interval()
	return value, [2]float64{round(low), round(high)}
}

func tallyToJSON(y Tally) jsonTally {
	j := jsonTally{
		Source: y.Source, Injected: y.Recall.Total, Detected: y.Recall.Count, Judged: y.Precision.Total,
		NearMisses: y.NearMisses.Total, NearMissesReported: y.NearMisses.Count,
	}
	j.Recall, j.RecallInterval = shareToJSON(y.Recall)
	j.Precision, j.PrecisionInterval = shareToJSON(y.Precision)
	return j
}

func each[T, U any](items []T, convert func(T) U) []U {
	list := make([]U, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

func scoreToJSON(s *Score) jsonScore {
	place := func(p pat.Place) jsonPlace { return jsonPlace(p) }
	remark := func(r Remark) jsonRemark { return jsonRemark{place(r.A), place(r.B), r.Source, r.Reason} }
	return jsonScore{
		s.Name, tallyToJSON(s.Tally), s.CS, s.OO, s.II, s.IO, s.Indirect, each(s.Sources, tallyToJSON),
		each(s.Misses, remark), each(s.Wrong, remark), each(s.Unjudged, remark),
	}
}

// document has the first score's fields at its top, for scripts that ask for one.
func (e *Evaluation) document() any {
	return struct {
		Version   int `json:"version"`
		Scenarios int `json:"scenarios"`
		jsonScore
		Modes    []jsonScore `json:"modes"`
		Tools    []jsonTool  `json:"tools"`
		Warnings []string    `json:"warnings"`
	}{
		1, e.Scenarios, scoreToJSON(e.All()[0]), each(e.Modes, scoreToJSON),
		each(e.Tools, func(t ToolScore) jsonTool { return jsonTool{scoreToJSON(t.Score), t.Linked} }), append([]string{}, e.Warnings...),
	}
}
