package baseline

import "github.com/bddup/bddup/pat"

// ByTitles returns a baseline for a result that stands in for one of the file's mode. Fingerprints
// differ between modes, so each entry accepts one finding about a scenario of its title and a known keeper.
func (f *File) ByTitles(r *pat.Result) *File {
	left := map[string]int{}
	for _, e := range f.Findings {
		left[e.Redundant]++
	}
	other := &File{Mode: r.Mode, fingerprints: map[string]bool{}, titles: f.titles}
	for _, finding := range r.Findings {
		if title := finding.Redundant.Name; left[title] > 0 && f.Knows(finding.Keep) {
			left[title]--
			other.fingerprints[finding.Fingerprint] = true
		}
	}
	return other
}
