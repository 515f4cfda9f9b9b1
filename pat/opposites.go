package pat

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
)

// otherSides reports whether two scenarios say that they test the two sides of a rule, by their titles or last steps.
func otherSides(a, b *gherkin.Scenario) bool {
	last := func(s *gherkin.Scenario) []string { return wordsOf(s.Steps[len(s.Steps)-1].Text) }
	return opposite(wordsOf(a.Name), wordsOf(b.Name)) || len(a.Steps)*len(b.Steps) > 0 && opposite(last(a), last(b))
}

// opposite reports whether two texts are nearly the same, and one denies the other.
func opposite(these, those []string) bool {
	here, there := without(gist(these), gist(those)), without(gist(those), gist(these))
	shared, spare := len(gist(these))-len(here), len(here)+len(there)
	opposes := opposed(without(these, those), without(those, these))
	if opposes {
		spare -= 2
	}
	return shared > 0 && spare <= 1+shared/5 && (negates(these) != negates(those)) != opposes
}

// gist leaves out the negations, and the words and endings that come and go with them.
func gist(words []string) (rest []string) {
	for _, w := range words {
		if len(w) > 1 && !slices.Contains(negations, w) && !slices.Contains(auxiliaries, w) {
			rest = append(rest, strings.TrimSuffix(w, "s"))
		}
	}
	return rest
}

var auxiliaries = strings.Fields("an the do does did is are be can should with ne")

var negations = strings.Fields(`not no never non none neither without nicht kein keine keinen ohne pas sans jamais sin
	nunca não sem senza niet geen zonder inte ikke nie не нет без`)

func negates(words []string) (odd bool) {
	for _, w := range words {
		odd = odd != slices.Contains(negations, w)
	}
	return odd
}

// opposites are the starts of words that name the two sides of a rule.
var opposites = strings.Fields(`before/after above/below over/under min/max true/false more/less more/fewer
	greater/less greater/smaller larger/smaller longer/shorter higher/lower upper/lower earlier/later early/late
	positive/negative start/end left/right inside/outside ascending/descending increas/decreas includ/exclud enabl/disabl
	accept/reject accept/refus allow/den allow/forbid allow/reject succe/fail pass/fail present/absent present/missing
	open/clos add/remov empty/full same/different equal/different required/optional public/private forward/backward`)

// opposed reports whether some word of one list is the opposite of one of the other.
func opposed(these, those []string) bool {
	for _, a := range these {
		if slices.ContainsFunc(those, func(b string) bool { return opposes(a, b) || opposes(b, a) }) {
			return true
		}
	}
	return false
}

func opposes(a, b string) bool {
	if prefix, ok := strings.CutSuffix(a, b); ok && len(b) > 3 {
		return slices.Contains([]string{"un", "in", "im", "il", "ir", "dis", "non"}, prefix)
	}
	return slices.ContainsFunc(opposites, func(pair string) bool {
		x, y, _ := strings.Cut(pair, "/")
		return isForm(a, x) && isForm(b, y)
	})
}

// isForm reports whether a word is a stem with a short ending.
func isForm(word, stem string) bool { return strings.HasPrefix(word, stem) && len(word) <= len(stem)+5 }
