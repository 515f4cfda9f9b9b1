package inject

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/internal/effects"
)

func verbatim(_ *maker, o *original) *mutant {
	if o.IsRow {
		return nil
	}
	m := o.derive("the same steps under another title")
	m.steps = o.Steps
	return m
}

func rowToScenario(_ *maker, o *original) *mutant {
	if !o.IsRow {
		return nil
	}
	return o.derive("an Examples row written out as a scenario", o.Steps)
}

// literal matches the values that stand out in any step: its group is a text in quotes, or a number.
var literal = regexp.MustCompile(`"([^"]+)"|(?:^|[^\pL\pN_.-])(-?\d+(?:\.\d+)?)\b`)

// literals returns where the values in a step's text are.
func literals(text string) (spans [][2]int) {
	for _, at := range literal.FindAllStringSubmatchIndex(text, -1) {
		spans = append(spans, [2]int{max(at[2], at[4]), max(at[3], at[5])})
	}
	return spans
}

func scenarioToRow(_ *maker, o *original) *mutant {
	m := o.derive("the values moved into the Examples row of an outline", o.Steps)
	for _, step := range o.Steps[o.own:] {
		var text strings.Builder
		done := 0
		for _, at := range literals(step.Text) {
			value := step.Text[at[0]:at[1]]
			if !slices.Contains(m.columns, value) {
				m.columns = append(m.columns, value)
			}
			text.WriteString(step.Text[done:at[0]] + "<" + column(slices.Index(m.columns, value)) + ">")
			done = at[1]
		}
		m.outline = append(m.outline, text.String()+step.Text[done:])
	}
	if o.IsRow || len(m.columns) == 0 {
		return nil
	}
	return m
}

func column(i int) string { return fmt.Sprint("value", i+1) }

// languages have kept their keywords through all versions of Gherkin that are in use.
var languages = []string{"en", "de", "es", "fr", "it", "ja", "nl", "pl", "pt", "ru", "sv"}

func translate(k *maker, o *original) *mutant {
	if gherkin.IsMarkdown(o.File) { // it has no language line
		return nil
	}
	i, _ := k.find(0, len(languages), func(i int) bool { return languages[i] != o.language })
	m := o.derive("the keywords translated into "+languages[i], o.Steps)
	m.apart, m.language = true, languages[i]
	return m
}

// withBackground puts a mutant in a file whose Background is its first n steps.
func (m *mutant) withBackground(n int) *mutant {
	for i := range m.steps {
		m.steps[i].Background = i < n
	}
	m.apart = true
	return m
}

func inlineBackground(_ *maker, o *original) *mutant {
	if o.own == 0 {
		return nil
	}
	return o.derive("the Background's steps written in the scenario", o.Steps).withBackground(0)
}

func extractBackground(k *maker, o *original) *mutant {
	end := o.own
	for end < len(o.Steps)-1 && o.Steps[end].Phase == gherkin.Given {
		end++
	}
	if end == o.own {
		return nil
	}
	n := o.own + 1 + k.IntN(end-o.own)
	return o.derive(fmt.Sprintf("its Givens up to %s moved into a Background", o.number(n-1)), o.Steps).withBackground(n)
}

// number names a step by its place among the scenario's own.
func (o *original) number(i int) string { return fmt.Sprint("step ", i-o.own+1) }

func reorderGivens(k *maker, o *original) *mutant {
	const why = "Givens in another order; by their source, neither writes what the other touches"
	return k.reorder(o, why, func(a, b gherkin.Step) bool {
		if a.Phase != gherkin.Given || b.Phase != gherkin.Given {
			return false
		}
		first, ok1 := k.effect(o.File, a)
		second, ok2 := k.effect(o.File, b)
		return ok1 && ok2 && effects.Independent(first, second)
	})
}

func reorderThens(k *maker, o *original) *mutant {
	return k.reorder(o, "Thens in another order; by their source, they write nothing", func(a, b gherkin.Step) bool {
		return k.onlyChecks(o.File, a) && k.onlyChecks(o.File, b)
	})
}

// reorder swaps neighbours that commute, up to five times.
func (k *maker) reorder(o *original, why string, commute func(a, b gherkin.Step) bool) *mutant {
	m := o.derive(why, o.Steps)
	for range 1 + 2*k.IntN(3) {
		if i, ok := k.find(o.own+1, len(m.steps), func(i int) bool { return commute(m.steps[i-1], m.steps[i]) }); ok {
			m.steps[i-1], m.steps[i] = m.steps[i], m.steps[i-1]
		}
	}
	if key(m.steps...) == key(o.Steps...) {
		return nil
	}
	return m
}

// prefix ends at a Then, since a scenario that checks nothing is none that a person would write.
func prefix(k *maker, o *original) *mutant {
	last, ok := k.find(o.own, len(o.Steps)-1, func(i int) bool { return o.Steps[i].Phase == gherkin.Then })
	if !ok {
		return nil
	}
	return o.derive("it ends after "+o.number(last), o.Steps[:last+1])
}

// dropThen takes the last step only if no other may go: that one may even act, since nothing follows.
func dropThen(k *maker, o *original) *mutant {
	last := len(o.Steps) - 1
	if last <= o.own || o.Steps[last].Phase != gherkin.Then {
		return nil
	}
	if i, ok := k.find(o.own, last, func(i int) bool { return k.onlyChecks(o.File, o.Steps[i]) }); ok {
		return o.derive("without "+o.number(i)+", a Then that by its source writes nothing", o.Steps[:i], o.Steps[i+1:])
	}
	if o.Steps[last-1].Phase != gherkin.Then {
		return nil
	}
	return o.derive("without its last Then", o.Steps[:last])
}
