package inject

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
)

// That a near miss passes says nothing: glue may ignore a value, or have two
// wordings for one check. So each has a control, a scenario that would pass if
// the change made no difference, and that must fail.

// isCovered reports whether the text alone shows that a near miss and some scenario of the project overlap.
func (s *suite) isCovered(m *mutant) bool {
	return slices.ContainsFunc(s.all, func(other gherkin.Scenario) bool { return overlap(m.steps, other.Steps) })
}

// overlap reports whether one scenario has all the steps of the other, in whatever order.
func overlap(a, b []gherkin.Step) bool {
	holds := func(all, some []gherkin.Step) bool {
		return len(some) > 0 && !slices.ContainsFunc(some, func(s gherkin.Step) bool {
			return !slices.ContainsFunc(all, func(t gherkin.Step) bool { return same(s, t) })
		})
	}
	return holds(a, b) || holds(b, a)
}

func same(a, b gherkin.Step) bool { return a.Text == b.Text && key(a) == key(b) }

// A value is a literal in the text of a step.
type value struct{ step, start, end int }

// values lists the literals in some steps of a scenario that are not Thens.
func (k *maker) values(o *original, from, to int) (all []value) {
	for i := from; i < to; i++ {
		for _, at := range literals(o.Steps[i].Text) {
			if v := (value{i, at[0], at[1]}); o.Steps[i].Phase != gherkin.Then && k.isData(o, v) {
				all = append(all, v)
			}
		}
	}
	return all
}

// isData reports whether glue takes a literal as more than a name of its own for something.
func (k *maker) isData(o *original, v value) bool {
	call, ok := k.call(o.File, o.Steps[v.step])
	if !ok {
		_, isNumber := shift(o.Steps[v.step].Text[v.start:v.end], 1)
		return isNumber
	}
	arg := slices.IndexFunc(call.Args, func(a glue.Arg) bool { return a.Start <= v.start && v.end <= a.End })
	return arg >= 0 && k.program.IsData(call, arg)
}

// shift adds to a decimal number.
func shift(number string, by int64) (string, bool) {
	n, ok := new(big.Rat).SetString(number)
	if !ok || strings.Trim(number, "-.0123456789") != "" {
		return "", false
	}
	_, decimals, _ := strings.Cut(number, ".")
	return n.Add(n, big.NewRat(by, 1)).FloatString(len(decimals)), true
}

func (m *mutant) put(v value, text string) *mutant {
	step := &m.steps[v.step]
	step.Text = step.Text[:v.start] + text + step.Text[v.end:]
	return m
}

// otherNumber moves a number a little. The control moves it far, which shows that it reaches a check.
func (k *maker) otherNumber(o *original, v value) *mutant {
	old := o.Steps[v.step].Text[v.start:v.end]
	by := []int64{1, -1, 2, 5}[k.IntN(4)]
	near, ok := shift(old, by)
	if !ok {
		return nil
	}
	why := fmt.Sprintf("%s for %s in %q; a value far from these fails", near, old, o.Steps[v.step].Text)
	m := o.derive(why, o.Steps).put(v, near)
	for _, by := range []int64{100, -20} {
		far, _ := shift(old, by)
		if far[0] == '-' && old[0] != '-' { // its pattern may have no sign
			far = "0"
		}
		m.controls = append(m.controls, o.derive("", o.Steps).put(v, far))
	}
	return m
}

func otherValue(k *maker, o *original) *mutant {
	all := k.values(o, o.own, len(o.Steps))
	if len(all) == 0 {
		return nil
	}
	v := all[k.IntN(len(all))]
	if m := k.otherNumber(o, v); m != nil {
		return m
	}
	// A text is changed wherever it stands. The control changes it in one place, to show that the two are told apart.
	old := o.Steps[v.step].Text[v.start:v.end]
	changed := old + []string{"s", "2", "x"}[k.IntN(3)]
	m := o.derive(fmt.Sprintf("%q for %q throughout; changed in one place, it fails", changed, old), o.Steps)
	for i := o.own; i < len(m.steps); i++ {
		m.steps[i] = replaced(m.steps[i], old, changed)
	}
	m.controls = []*mutant{o.derive("", o.Steps).put(v, changed)}
	if key(m.steps...) == key(m.controls[0].steps...) {
		return nil
	}
	return m
}

// replaced changes a value where it is in quotes or fills a cell.
func replaced(step gherkin.Step, old, changed string) gherkin.Step {
	quoted := strings.NewReplacer(`"`+old+`"`, `"`+changed+`"`)
	step.Text, step.Table = quoted.Replace(step.Text), slices.Clone(step.Table)
	if doc := step.DocString; doc != nil {
		step.DocString = &gherkin.DocString{MediaType: doc.MediaType, Content: quoted.Replace(doc.Content)}
	}
	for i, cells := range step.Table {
		step.Table[i] = slices.Clone(cells)
		for j, cell := range cells {
			if cell == old {
				step.Table[i][j] = changed
			}
		}
	}
	return step
}

// lastChecks returns the index of the first of the Thens with which steps end.
func lastChecks(steps []gherkin.Step) int {
	i := len(steps)
	for i > 0 && steps[i-1].Phase == gherkin.Then && !steps[i-1].Background {
		i--
	}
	return i
}

// donor returns another scenario that will do, most often one with a step in common, whose steps are likelier to pass.
func (k *maker) donor(o *original, will func(*original) bool) *original {
	for _, near := range []func(d *original) bool{
		func(d *original) bool {
			return k.rounds%2 == 1 && slices.ContainsFunc(d.Steps[d.own:], func(s gherkin.Step) bool {
				return slices.ContainsFunc(o.Steps[o.own:], func(t gherkin.Step) bool { return s.Text == t.Text })
			})
		},
		func(d *original) bool { return d.File == o.File && k.rounds%4 != 0 },
		func(*original) bool { return true },
	} {
		fits := func(i int) bool { return k.originals[i] != o && near(k.originals[i]) && will(k.originals[i]) }
		if i, ok := k.find(0, len(k.originals), fits); ok {
			return k.originals[i]
		}
	}
	return nil
}

// otherCheck swaps the only final Then for another. The control makes both where
// the old one is known to hold, which shows that the old does not imply the new.
func otherCheck(k *maker, o *original) *mutant {
	last := len(o.Steps) - 1
	if lastChecks(o.Steps) != last || last == o.own {
		return nil
	}
	isOld := func(s gherkin.Step) bool { return !s.Background && same(s, o.Steps[last]) }
	lacksOld := func(d *original) bool { return !slices.ContainsFunc(d.Steps, isOld) }
	holders := slices.DeleteFunc(shuffled(k.Rand, k.originals), func(d *original) bool { return d == o || lacksOld(d) })
	donor := k.donor(o, func(d *original) bool { return lastChecks(d.Steps) < len(d.Steps) && lacksOld(d) })
	if len(holders) == 0 || donor == nil {
		return nil
	}
	i, _ := k.find(lastChecks(donor.Steps), len(donor.Steps), func(int) bool { return true })
	why := fmt.Sprintf("it checks %q, which can fail where %q holds", donor.Steps[i].Text, o.Steps[last].Text)
	m := o.derive(why, o.Steps[:last], donor.Steps[i:i+1])
	for _, w := range holders[:min(len(holders), 2)] {
		m.controls = append(m.controls, w.derive("", w.Steps[:slices.IndexFunc(w.Steps, isOld)+1], donor.Steps[i:i+1]))
	}
	return m
}

// extraAction puts another scenario's last action and first check in place of the
// final Thens. The control keeps those, which shows that the action changes what they see.
func extraAction(k *maker, o *original) *mutant {
	checks := lastChecks(o.Steps)
	donor := k.donor(o, func(d *original) bool {
		i := lastChecks(d.Steps)
		return i > d.own && i < len(d.Steps) && d.Steps[i-1].Phase == gherkin.When
	})
	if donor == nil || checks == len(o.Steps) || checks == o.own {
		return nil
	}
	i := lastChecks(donor.Steps)
	action := donor.Steps[i-1 : i]
	why := fmt.Sprintf("it goes on with %q, after which the original's checks fail", action[0].Text)
	m := o.derive(why, o.Steps[:checks], action, donor.Steps[i:i+1])
	m.controls = []*mutant{o.derive("", o.Steps[:checks], action, o.Steps[checks:])}
	return m
}

// otherBackground keeps a scenario's own steps, on a Background with another number
// or on another scenario's. The control is that scenario on this one's Background.
func otherBackground(k *maker, o *original) *mutant {
	if all := k.values(o, 0, o.own); len(all) > 0 && k.IntN(2) == 0 {
		m := k.otherNumber(o, all[k.IntN(len(all))])
		if m != nil {
			m.why = "in its Background, " + m.why
			for _, each := range append(m.controls, m) {
				each.apart = true
			}
		}
		return m
	}
	donor := k.donor(o, func(d *original) bool { return o.own > 0 && d.own > 0 && !overlap(o.Steps[:o.own], d.Steps[:d.own]) })
	if donor == nil {
		return nil
	}
	why := fmt.Sprintf("the same steps on the Background of %q, which fails on the original's", donor.Name)
	m := o.derive(why, donor.Steps[:donor.own], o.Steps[o.own:]).withBackground(donor.own)
	m.controls = []*mutant{donor.derive("", o.Steps[:o.own], donor.Steps[donor.own:]).withBackground(o.own)}
	return m
}
