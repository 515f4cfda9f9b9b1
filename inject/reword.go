package inject

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/inject/internal/alias"
)

// A definition is generated glue: one or two step definitions.
type definition struct {
	serial  int
	edits   []alias.Edit
	phrases []phrase
}

// define writes glue for new wordings of a step. It returns nil unless each
// wording is served by that glue alone, and the glue serves no other step.
func (k *maker) define(write func(w alias.Writer, patterns []string) []alias.Edit, phrases ...phrase) *definition {
	d := &definition{serial: len(k.definitions) + 1}
	for _, ending := range []string{"", fmt.Sprint(", take ", d.serial)} {
		var patterns []string
		d.phrases = nil
		for _, p := range phrases {
			p = p.framed("", ending)
			d.phrases, patterns = append(d.phrases, p), append(patterns, p.pattern())
		}
		if !k.isUnique(d.phrases) {
			continue
		}
		d.edits = write(alias.Writer{Index: k.index, Serial: d.serial}, patterns)
		if d.edits == nil || slices.ContainsFunc(d.edits, func(e alias.Edit) bool { return !k.site.Writable(e.File) }) {
			return nil
		}
		k.definitions = append(k.definitions, d)
		for _, p := range d.phrases {
			k.wordings = append(k.wordings, wording{p.text(), p.matcher()})
		}
		return d
	}
	return nil
}

func (s *suite) isUnique(phrases []phrase) bool {
	others := slices.Clip(s.wordings)
	for _, p := range phrases {
		text, matcher := p.text(), p.matcher()
		clashes := func(w wording) bool { return w.matcher.MatchString(text) || matcher.MatchString(w.text) }
		serves := func(sc gherkin.Scenario) bool {
			return slices.ContainsFunc(sc.Steps, func(step gherkin.Step) bool { return matcher.MatchString(step.Text) })
		}
		if len(s.index.Match(gherkin.Step{Text: text})) > 0 ||
			!p.isUnambiguous() || slices.ContainsFunc(others, clashes) || slices.ContainsFunc(s.all, serves) {
			return false
		}
		others = append(others, wording{text, matcher})
	}
	return true
}

// A wording is the text of a generated step, with all that its pattern matches.
type wording struct {
	text    string
	matcher *regexp.Regexp
}

// phrase returns a step's call and its text in parts.
func (k *maker) phrase(o *original, i int) (glue.Call, phrase, bool) {
	call, ok := k.call(o.File, o.Steps[i])
	if !ok {
		return call, phrase{}, false
	}
	p, ok := parsePhrase(o.Steps[i].Text, call)
	return call, p, ok
}

func reword(k *maker, o *original) *mutant {
	m := o.derive("", o.Steps)
	for i := o.own; i < len(o.Steps); i++ {
		call, p, ok := k.phrase(o, i)
		if !ok {
			continue
		}
		repeats := k.IntN(2) == 0
		if d := k.define(func(w alias.Writer, patterns []string) []alias.Edit {
			if edits := w.Calling(patterns[0], call); edits != nil && !repeats {
				return edits
			}
			return w.Repeating(patterns[0], call.Definition)
		}, p.reworded(k.Rand, o.Steps[i].Phase)); d != nil {
			m.steps[i].Text, m.glue = d.phrases[0].text(), append(m.glue, d)
		}
	}
	if len(m.glue) == 0 {
		return nil
	}
	m.why = fmt.Sprintf("%d of its %d steps in other words, with glue that calls or repeats the old",
		len(m.glue), len(o.Steps)-o.own)
	return m
}

func merge(k *maker, o *original) (m *mutant) {
	size, acrossPhases := 2+k.IntN(2), k.IntN(3) == 0
	k.find(o.own, len(o.Steps)-1, func(first int) bool {
		end := min(first+size, len(o.Steps))
		merged := gherkin.Step{Phase: o.Steps[end-1].Phase}
		var calls []glue.Call
		var whole phrase
		for i := first; i < end; i++ {
			call, p, ok := k.phrase(o, i)
			if ok && i > first {
				p, ok = whole.joined(p)
			}
			if !ok || k.hasStepHooks || o.Steps[i].Phase != merged.Phase && !acrossPhases {
				return false
			}
			if step := o.Steps[i]; step.Table != nil || step.DocString != nil {
				if merged.Table != nil || merged.DocString != nil || !takesAttachment(call) {
					return false
				}
				merged.Table, merged.DocString = step.Table, step.DocString
			}
			calls, whole = append(calls, call), p
		}
		calling := func(w alias.Writer, patterns []string) []alias.Edit { return w.Calling(patterns[0], calls...) }
		d := k.define(calling, whole.reworded(k.Rand, merged.Phase))
		if d != nil {
			merged.Text = d.phrases[0].text()
			why := o.number(first) + " to " + o.number(end-1) + " merged into one, whose glue calls theirs"
			m = o.derive(why, o.Steps[:first], []gherkin.Step{merged}, o.Steps[end:])
			m.glue = []*definition{d}
		}
		return d != nil
	})
	return m
}

// takesAttachment reports whether a handler has a parameter for a table or doc string.
func takesAttachment(call glue.Call) bool {
	params := call.Definition.Handler.Params
	return len(params) > len(call.Args) && params[len(params)-1].Kind != glue.Context
}

// split shares out a handler's statements if it can, or else has one step name an argument for the next.
func split(k *maker, o *original) (m *mutant) {
	done := func(i int, d *definition, why string, first gherkin.Step) bool {
		if d != nil {
			second := o.Steps[i]
			first.Text, second.Text = d.phrases[0].text(), d.phrases[1].text()
			m = o.derive(o.number(i)+" split in two: "+why, o.Steps[:i], []gherkin.Step{first, second}, o.Steps[i+1:])
			m.glue = []*definition{d}
		}
		return d != nil
	}
	byStatements := func(i int) bool {
		call, p, ok := k.phrase(o, i)
		if !ok || k.hasStepHooks {
			return false
		}
		p = p.reworded(k.Rand, gherkin.Unknown)
		return done(i, k.define(func(w alias.Writer, patterns []string) []alias.Edit {
			return w.Halving(patterns[0], patterns[1], call.Definition)
		}, p.framed("to begin with, ", ""), p.framed("to finish, ", "")), "each has a part of its glue", o.Steps[i])
	}
	byArgument := func(i int) bool {
		call, p, ok := k.phrase(o, i)
		if !ok || k.hasStepHooks || len(call.Args) == 0 {
			return false
		}
		arg := k.IntN(len(call.Args))
		first, second := p.without(arg)
		d := k.define(func(w alias.Writer, patterns []string) []alias.Edit {
			return w.Noting(patterns[0], patterns[1], call, arg)
		}, first, second.reworded(k.Rand, o.Steps[i].Phase))
		return done(i, d, "the first names a value that the second uses", gherkin.Step{Phase: o.Steps[i].Phase})
	}
	if k.IntN(3) > 0 {
		k.find(o.own, len(o.Steps), byStatements)
	}
	if m == nil {
		k.find(o.own, len(o.Steps), byArgument)
	}
	return m
}
