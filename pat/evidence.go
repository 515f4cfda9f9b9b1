package pat

import (
	"cmp"
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
)

// Equal facts say that two scenarios asked the same of the system. The evidence
// says whether it answered the same: if it did not, they did not start from the
// same state. Whatever differs between two looks at one scenario is noise.

// evidence is what all looks showed of the events that two scenarios share.
type evidence struct {
	// always counts the looks in which each branch was taken.
	always map[taken]int
	looks  int
	// outputs has each digest that was the same in every look, and "" for the others.
	outputs map[output]string
	// met has the events in order, so that a reason can name the first that differs.
	met []meeting
}

// meeting is an event with the keys under which evidence has it.
type meeting struct {
	event
	key   output
	input fact
}

type output struct {
	of    fact
	event string
	name  string
}

// sharedEvents yields the events of a run whose facts, or whose steps' facts, the
// other form has too. Each comes with that fact.
func (v *variant) sharedEvents(look *trace.Scenario, in view, other *form) iter.Seq2[fact, event] {
	shared := map[fact]bool{}
	for _, id := range other.ids {
		shared[id] = true
	}
	return func(yield func(fact, event) bool) {
		ids := v.forms[in].ids
		events, steps := 0, 0
		for i := range look.Steps {
			step := &look.Steps[i]
			if step.IsGherkin() {
				steps++
			}
			for j := 0; j < len(step.Events) && step.Role != trace.After; j++ {
				n := events + j
				if in == bySteps {
					n = max(0, steps-1)
				}
				if n < len(ids) && shared[ids[n]] && !yield(ids[n], event{&step.Events[j], step}) {
					return
				}
			}
			events += len(step.Events)
		}
	}
}

// evidence collects it for the events that the other form has too.
func (v *variant) evidence(in view, other *form) evidence {
	ev := evidence{always: map[taken]int{}, looks: len(v.looks), outputs: map[output]string{}}
	for _, look := range v.looks {
		seen := map[taken]bool{}
		repeats := map[output]int{}
		for id, e := range v.sharedEvents(look, in, other) {
			key, input := output{of: id, event: e.Name}, id.and(text(e.Input))
			if in == bySteps { // here the facts do not vouch for the events
				key.of = input
				// A probe may give its extras with a scenario's last step, which is another in a longer one.
				if e.Kind != trace.KindExtra {
					seen[taken{e.Name, key.of}] = true
				}
				repeats[key]++
				key.of = key.of.and(fact(repeats[key]))
			}
			ev.note(key, e.Event, seen)
			ev.met = append(ev.met, meeting{e, key, input})
		}
		for t := range seen {
			ev.always[t]++
		}
	}
	return ev
}

// taken is a branch or, if input is set, an event with its input.
type taken struct {
	name  string
	input fact
}

func (ev *evidence) note(key output, e *trace.Event, seen map[taken]bool) {
	for _, branch := range e.AllBranches() {
		seen[taken{name: branch}] = true
	}
	for _, o := range e.Outputs {
		key.name = o.Name
		if before, seen := ev.outputs[key]; seen && before != o.Digest {
			ev.outputs[key] = ""
		} else {
			ev.outputs[key] = o.Digest
		}
	}
}

// answers is a fact of all that evidence reads of the looks, without the results that
// it would take for noise. Variants with the same answers and ids have the same evidence.
func (v *variant) answers() fact {
	if v.answered != 0 {
		return v.answered
	}
	// Only then does each event have one place, and one key, in all looks.
	aligned := v.steady && !slices.ContainsFunc(v.looks, func(look *trace.Scenario) bool {
		return !slices.EqualFunc(look.Steps, v.looks[0].Steps, func(a, b trace.Step) bool { return a.Role == b.Role && len(a.Events) == len(b.Events) })
	})
	var h maphash.Hash
	h.SetSeed(seed)
	write := func(s string) {
		maphash.WriteComparable(&h, len(s))
		_, _ = h.WriteString(s) // it cannot fail
	}
	for _, look := range v.looks {
		maphash.WriteComparable(&h, len(look.Steps))
		for i := range look.Steps {
			step := &look.Steps[i]
			write(string(step.Role))
			maphash.WriteComparable(&h, len(step.Events))
			for j := range step.Events {
				e := &step.Events[j]
				write(e.Name)
				write(e.Input)
				maphash.WriteComparable(&h, [3]int{len(e.Branches), len(e.Incidental), len(e.Outputs)})
				for _, branch := range e.AllBranches() {
					write(branch)
				}
				for k, o := range e.Outputs {
					if aligned && slices.ContainsFunc(v.looks, func(other *trace.Scenario) bool {
						outputs := other.Steps[i].Events[j].Outputs
						return k < len(outputs) && outputs[k].Name == o.Name && outputs[k].Digest != o.Digest
					}) {
						o.Digest = ""
					}
					write(o.Name)
					write(o.Digest)
				}
			}
		}
	}
	v.answered = fact(h.Sum64())
	return v.answered
}

// dispute is why two variants do not gate, if it has a reason.
type dispute struct {
	reason string
	// unsettled is set if another recording may find otherwise.
	unsettled bool
	// answer, if set, is what the first always got for an output where the second always got another.
	about  output
	answer string
}

// contradiction says how two variants with the same facts behaved differently in every run.
func contradiction(a, b *variant, in view) (d dispute) {
	// Their answers then depend on timing, and the verdict must not. Without values, the order is all that shows state.
	racing := in == bySteps && (a.concurrent || b.concurrent)
	if (!racing || a.gap.Reason == trace.NoValues) && (a.varies() || b.varies()) {
		if sign := followsOrder(a, b, in); sign != "" {
			return dispute{reason: "only the one that runs second " + sign, unsettled: true}
		}
	}
	isPaste := in == bySteps && a.looks[0].Name == b.looks[0].Name
	if racing || isPaste || a.answers() == b.answers() && slices.Equal(a.forms[in].ids, b.forms[in].ids) {
		return d
	}
	x, y := a.evidence(in, &b.forms[in]), b.evidence(in, &a.forms[in])
	if d = otherResult(x, y); d.reason == "" {
		d.reason = cmp.Or(onlyTakenBy(x, y), onlyTakenBy(y, x))
	}
	d.unsettled = d.reason != ""
	return d
}

// otherPath names a branch that only one of two variants takes in the events that both have.
func otherPath(a, b *variant, in view) string {
	x, y := a.evidence(in, &b.forms[in]), b.evidence(in, &a.forms[in])
	return cmp.Or(onlyTakenBy(x, y), onlyTakenBy(y, x))
}

func otherResult(x, y evidence) (d dispute) {
	for _, e := range x.met {
		for _, o := range e.Outputs {
			key := output{e.key.of, e.key.event, o.Name}
			digest, other := x.outputs[key], y.outputs[key]
			if digest == "" || other == "" || digest == other {
				continue
			}
			if d.reason == "" {
				d.reason = "they get different results in the " + e.described()
			}
			// Many pairs should name the same output, so that they share a sieve.
			if d.answer == "" || cmp.Or(cmp.Compare(key.of, d.about.of), cmp.Compare(key.name, d.about.name)) < 0 {
				d.about, d.answer = key, digest
			}
		}
	}
	return d
}

// onlyTakenBy names a branch or an event that x has in every run, and y in none.
func onlyTakenBy(x, y evidence) string {
	only := func(t taken) bool { return x.always[t] == x.looks && y.always[t] == 0 }
	var branches []string
	for t := range x.always {
		if t.input == 0 && only(t) {
			branches = append(branches, strings.TrimSuffix(t.name, "="))
		}
	}
	if len(branches) > 0 {
		return "only one of them takes the branch at " + slices.Min(branches)
	}
	for _, e := range x.met {
		if only(taken{e.Name, e.input}) {
			return "their equal steps differ in the " + e.described()
		}
	}
	return ""
}

// described leaves out the values, which may be secrets.
func (e event) described() string { return e.Describe(e.step, false) }
