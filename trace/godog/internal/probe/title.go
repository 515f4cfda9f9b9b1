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
func (f *follower) pickle(v reflect.Value) *term {
	t := &term{op: opRecord}
	for _, field := range []string{"Name", "Id"} {
		t.kids = append(t.kids, fieldKey(field), &term{op: "scenario", name: field, traits: symbolic | titled})
	}
	// The feature's path leads to the files beside it, so its value counts wherever it goes.
	uri := f.newSource("scenario.Uri", word("Uri"), fieldAt(v, "Uri")).plus(titled)
	t.kids = append(t.kids, fieldKey("Uri"), uri)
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
