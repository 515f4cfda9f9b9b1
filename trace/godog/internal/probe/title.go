package probe

import (
	"fmt"
	"reflect"
	"sort"
)

// Scenarios with the same steps may still differ if glue looks at their titles.
// A title that only names something, such as a folder, is as good as a random
// id. One that decides something is part of the scenario's context.

// pickle is the term of the scenario that a hook gets.
func pickle(v reflect.Value) *term {
	t := &term{op: opRecord}
	for _, field := range []string{"Name", "Uri", "Id"} {
		t.kids = append(t.kids, fieldKey(field), &term{op: "scenario", name: field, traits: symbolic | titled, v: detach(fieldAt(v, field))})
	}
	return &term{op: opFresh, kids: []*term{t}, v: v}
}

// decideByTitle notes the outcome of a condition on the title, unless glue is
// going through its letters to make a name of them.
func (u *unit) decideByTitle(outcome bool) {
	for fr := u.Frame; fr != nil; fr = fr.parent {
		if fr.spelling != nil && fr.spelling.covers(fr.position) {
			return
		}
	}
	u.titleChoices[fmt.Sprint(u.node.Region.Shape, u.node.ID, outcome)] = true
}

// passesTitle reports whether the call that the function is making hands on the title.
func (fr *Frame) passesTitle() bool {
	c := fr.calling()
	return c != nil && apply("", c.args...).is(titled)
}

// contextDigest digests the glue, and what it took from the scenario besides its steps.
func (f *follower) contextDigest() string {
	plan := f.scenario.plan
	var parts []string
	for choice := range f.titleChoices {
		parts = append(parts, choice)
	}
	sort.Strings(parts)
	if f.readTags {
		parts = append(parts, plan.Tags...)
	}
	if f.readTitle {
		parts = append(parts, plan.Name, plan.URI)
	}
	return digestOf(append(parts, plan.glue)...).String()
}

func isLetters(v reflect.Value) bool {
	return v.Kind() == reflect.String || isBytes(v) || v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Int32
}

// nameFromTitle is the result of a function that went through the title's
// letters. A text is one name, however many letters there were.
func nameFromTitle(result *term) *term {
	if !result.is(titled) || result.is(observed) || result.v.Kind() != reflect.String {
		return result
	}
	return &term{op: "scenario", name: "Name as a word", traits: symbolic | titled, v: result.v}
}

// titleData lists the values in t that are taken from the title as data: a
// word or a number in it, or the feature's path, which leads to the files beside it.
func titleData(t *term, seen map[*term]bool, found []*term) []*term {
	if !t.is(titled) || seen[t] || t.op == opBranch || t.op == "func" || t.op == opEach {
		return found
	}
	seen[t] = true
	isPart := t.op == opAt && t.v.Kind() == reflect.String || t.op == "scenario" && t.name == "Uri"
	isNumber := isNumberOrBool(t.v) && t.v.Kind() != reflect.Int32 // not a letter
	if !t.is(observed) && (isPart || isNumber) {
		return append(found, constant(t.v))
	}
	for _, k := range t.kids {
		found = titleData(k, seen, found)
	}
	return found
}
