package equiv

import "github.com/bddup/bddup/internal/render/sheet"

// funnel counts what is left after each step of Higo and others.
type funnel struct {
	Found     int `json:"found"`
	Extracted int `json:"extracted"`
	// Grouped are the functions that have a partner, in Groups of one signature.
	Grouped int `json:"grouped"`
	Groups  int `json:"groups"`
	Tested  int `json:"tested"`
	// Candidates are the functions that behave as another does, in CandidateGroups.
	Candidates      int `json:"candidates"`
	CandidateGroups int `json:"candidateGroups"`
	// Confirmed are the candidates that a review or a label accepts.
	Confirmed       int `json:"confirmed"`
	ConfirmedGroups int `json:"confirmedGroups"`
}

func (f *funnel) add(extracted, grouped, groups int) {
	f.Extracted, f.Grouped, f.Groups = f.Extracted+extracted, f.Grouped+grouped, f.Groups+groups
}

func (r *Result) finishFunnel() funnel {
	f := r.funnel
	f.Tested = r.Functions
	count := func(takes func(Pair) bool) (functions, groups int) {
		all := r.linked(takes)
		for _, g := range all {
			functions += len(g.Functions)
		}
		return functions, len(all)
	}
	f.Candidates, f.CandidateGroups = count(func(p Pair) bool { return p.Verdict == Equivalent })
	f.Confirmed, f.ConfirmedGroups = count(func(p Pair) bool { return p.Verdict == Equivalent && p.Review == accepted })
	return f
}

func (f funnel) table() sheet.Table {
	t := sheet.Table{Title: "The steps of Higo and others", Columns: []string{"step", "functions", "groups"}}
	t.Add("in the sources", f.Found, "")
	t.Add("1: extracted", f.Extracted, "")
	t.Add("1: grouped by signature", f.Grouped, f.Groups)
	t.Add("2: with tests", f.Tested, "")
	t.Add("3: pass each other's tests", f.Candidates, f.CandidateGroups)
	t.Add("4: confirmed by a person", f.Confirmed, f.ConfirmedGroups)
	return t
}
