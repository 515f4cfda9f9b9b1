package trace

import "regexp"

// Format 1 says only in words what a step lacks. These are the words that its writers used.
var (
	version1Cut      = regexp.MustCompile(` cut\b`)
	version1NoProbes = regexp.MustCompile(`had no probes`)
)

// version1Gap gives each step of format 1 a gap, since its events were recorded
// under rules that took some different things for the same.
func version1Gap(incomplete string) Gap {
	switch {
	case incomplete == "":
		return Gap{OldRules, "the traces have format 1 and must be recorded again"}
	case version1NoProbes.MatchString(incomplete):
		return Gap{NoProbes, incomplete}
	case version1Cut.MatchString(incomplete):
		return Gap{Cut, incomplete}
	}
	return Gap{LeftOver, incomplete} // the least grave reason with which nothing gates
}
