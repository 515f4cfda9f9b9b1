package report

import "github.com/bddup/bddup/pat"

// kind is what the reports say about a kind of finding.
type kind struct {
	Kind pat.Kind
	// Relation joins the redundant scenario's title to the keeper's.
	Relation        string
	Meaning, Remedy string
	// Advice is set for a kind that never promises that its scenario can go.
	Advice bool
}

const remedy = "Delete the scenario, or tag it " + pat.KeepTag + " if it is there on purpose."

// kinds explains each kind, from the strongest.
var kinds = []kind{
	{pat.Identical, "is identical to", "Another scenario makes the same calls with the same values, and checks the same.", remedy, false},
	{
		pat.Reordered, "is a reordering of", "Another scenario does and checks the same, in another order.",
		"Keep both if the order is the point.", true,
	},
	{pat.Subsumed, "lies within", "Another scenario does and checks all that this one does, and more.", remedy, false},
	{
		pat.SamePath, "takes the same path as", "Another scenario takes the same branches on other data.",
		"Keep both if the data differ in a way that matters, as on a boundary.", true,
	},
	{
		pat.Mergeable, "could be merged with", "Another scenario has the same set-up and action, and other checks.",
		"Consider moving the checks into one scenario.", true,
	},
	{
		pat.Similar, "resembles", "Another scenario seems to test the same behaviour, with other words or data.",
		"Keep both if they test different rules.", true,
	},
}

func kindOf(f pat.Finding) kind {
	for _, k := range kinds {
		if k.Kind == f.Kind {
			return k
		}
	}
	return kind{Kind: f.Kind, Relation: "is like", Advice: true}
}

// deletable reports whether a finding says that its scenario can go. The paper's pairs
// gate without that promise, as do advice that a gate names and a scenario to mend.
func deletable(r *pat.Result, f pat.Finding) bool {
	return f.Gates && r.Mode != "paper" && !kindOf(f).Advice && f.Proven && f.Suspect == ""
}
