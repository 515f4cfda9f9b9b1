package report

import (
	"strings"

	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

// Each of these gives a sentence about a finding with a space in front, or nothing.

func sentence(start, text, end string) string {
	if text == "" {
		return ""
	}
	return " " + start + text + end
}

func waiver(f pat.Finding) string { return sentence("Waived: ", f.Waived, ".") }

func suspicion(f pat.Finding) string { return sentence("It may need mending: ", f.Suspect, ".") }

func action(f pat.Finding) string { return sentence("", f.Action, "") }

func differences(f pat.Finding) string {
	return sentence("Other values: ", strings.Join(f.Differences, "; "), ".")
}

func missingTags(f pat.Finding) string {
	return sentence("First give the keeper ", strings.Join(f.MissingTags, " "), ".")
}

func moreRows(f pat.Finding) string {
	if len(f.Rows) == 0 {
		return ""
	}
	return " This stands for " + words.Plural(1+len(f.Rows), "row") + " of its outline."
}

// Remarks gives all that there is to say of a finding after its reason, with a space in front.
func Remarks(f pat.Finding) string {
	return differences(f) + moreRows(f) + suspicion(f) + action(f) + waiver(f)
}
