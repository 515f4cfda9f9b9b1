package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

type place struct {
	File   string
	Line   int
	Reason string
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Findings turns the JSON report of bddup check into sorted lines:
//
//	advice KIND REDUNDANT KEEP
//	gates KIND REDUNDANT KEEP
//	skipped SCENARIO REASON
//	unstable SCENARIO
//	warning TEXT
//
// A scenario goes by its name in titles, or else by FILE:LINE.
// It leaves out advice that rests on ranking alone, which has tests of its own.
// It has types of its own, so that a renamed field breaks the tests.
func Findings(report string, titles Titles) ([]string, error) {
	var r struct {
		Version  int
		Findings []struct {
			Kind            string
			Gates           bool
			Redundant, Keep place
		}
		Skipped, Unstable []place
		Warnings          []string
	}
	if err := json.Unmarshal([]byte(report), &r); err != nil {
		return nil, fmt.Errorf("not a JSON report: %w", err)
	}
	if r.Version != 1 {
		return nil, fmt.Errorf("the report has version %d, not 1", r.Version)
	}
	name := func(p place) string { return cmp.Or(titles[p.String()], p.String()) }
	var lines []string
	for _, f := range r.Findings {
		if f.Kind == "similar" && !f.Gates {
			continue
		}
		weight := "advice"
		if f.Gates {
			weight = "gates"
		}
		lines = append(lines, fmt.Sprintf("%s %s %s %s", weight, f.Kind, name(f.Redundant), name(f.Keep)))
	}
	for _, p := range r.Skipped {
		lines = append(lines, fmt.Sprintf("skipped %s %s", name(p), p.Reason))
	}
	for _, p := range r.Unstable {
		lines = append(lines, "unstable "+name(p))
	}
	for _, w := range r.Warnings {
		lines = append(lines, "warning "+w)
	}
	slices.Sort(lines)
	return lines, nil
}
