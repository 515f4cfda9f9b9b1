package pat

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
)

// Equal facts say that two scenarios asked the same of the system. The evidence
// says whether it answered the same: if it did not, they did not start from the
// same state. Whatever differs between two looks at one scenario is noise.

// evidence is what all looks showed of the events that two scenarios share.
type evidence struct {
	// always counts the looks in which each branch was taken.
	always map[string]int
	looks  int
	// outputs has each digest that was the same in every look, and "" for the others.
	outputs map[output]string
}

type output struct {
	of    fact
	event string
	name  string
}

// evidence collects it for the events, or steps, whose facts the other form has too.
func (v *variant) evidence(in view, other *form) evidence {
	shared := map[fact]bool{}
	for _, id := range other.ids {
		shared[id] = true
	}
	ev := evidence{always: map[string]int{}, looks: len(v.looks), outputs: map[output]string{}}
	ids := v.forms[in].ids
	for _, look := range v.looks {
		taken := map[string]bool{}
		repeats := map[output]int{}
		n, steps := 0, 0
		for i := range look.Steps {
			step := &look.Steps[i]
			if isStep(step) {
				steps++
			}
			for j := range step.Events {
				e := &step.Events[j]
				var id fact
				switch n++; {
				case step.Role == trace.After:
					continue
				case in != bySteps:
					id = ids[n-1]
				case steps > len(ids) || len(ids) == 0:
					continue
				default:
					id = ids[max(0, steps-1)]
				}
				if !shared[id] {
					continue
				}
				key := output{of: id, event: e.Name}
				if in == bySteps {
					// Here the facts do not vouch for the events.
					key.of = id.and(text(e.Input))
					taken[sent+e.Name+"\x00"+strconv.Itoa(steps)+e.Input] = true
					repeats[key]++
					key.of = key.of.and(fact(repeats[key]))
				}
				ev.note(key, e, taken)
			}
		}
		for branch := range taken {
			ev.always[branch]++
		}
	}
	return ev
}

// sent marks an entry among the branches that stands for an event.
const sent = "\x00"

func (ev *evidence) note(key output, e *trace.Event, taken map[string]bool) {
	for _, branch := range e.Branches {
		taken[branch] = true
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
				maphash.WriteComparable(&h, [2]int{len(e.Branches), len(e.Outputs)})
				for _, branch := range e.Branches {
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
	// answer, if set, is what the first always got for an output where the second always got another.
	about  output
	answer string
}

// contradiction says how two variants with the same facts behaved differently in every look.
func contradiction(a, b *variant, in view) (d dispute) {
	if a.answers() == b.answers() && slices.Equal(a.forms[in].ids, b.forms[in].ids) {
		return d
	}
	x, y := a.evidence(in, &b.forms[in]), b.evidence(in, &a.forms[in])
	var found []string
	for key, digest := range x.outputs {
		if other := y.outputs[key]; digest != "" && other != "" && digest != other {
			found = append(found, shortName(key.event)+" gave each another result")
			// Many pairs should name the same output, so that they share a sieve.
			if d.answer == "" || cmp.Or(cmp.Compare(key.of, d.about.of), cmp.Compare(key.name, d.about.name)) < 0 {
				d.about, d.answer = key, digest
			}
		}
	}
	for _, pair := range [][2]evidence{{x, y}, {y, x}} {
		for branch, looks := range pair[0].always {
			if looks < pair[0].looks || pair[1].always[branch] > 0 {
				continue
			}
			if name, isEvent := strings.CutPrefix(branch, sent); isEvent {
				name, _, _ = strings.Cut(name, "\x00")
				found = append(found, "the same step led to another "+shortName(name))
			} else {
				found = append(found, "~only one of them takes the branch at "+strings.TrimSuffix(branch, "="))
			}
		}
	}
	if branch := lostInTeardown(a, b); branch != "" {
		found = append(found, "~only the hooks after one of them take the branch at "+branch)
	}
	if len(found) > 0 {
		d.reason = strings.TrimPrefix(slices.Min(found), "~")
	}
	return d
}

// lostInTeardown returns a branch that the hooks after a take in every look, and that b
// never takes. A longer scenario may leave them nothing to do.
func lostInTeardown(a, b *variant) string {
	looks := map[string]int{}
	for _, look := range a.looks {
		for branch := range branchesOf(look, func(s *trace.Step) bool { return s.Role == trace.After }) {
			looks[branch]++
		}
	}
	maps.DeleteFunc(looks, func(branch string, n int) bool { return n < len(a.looks) || strings.HasSuffix(branch, "=") })
	for i := 0; i < len(b.looks) && len(looks) > 0; i++ {
		for branch := range branchesOf(b.looks[i], func(*trace.Step) bool { return true }) {
			delete(looks, branch)
		}
	}
	if len(looks) == 0 {
		return ""
	}
	return slices.Min(slices.Collect(maps.Keys(looks)))
}

func branchesOf(s *trace.Scenario, counts func(*trace.Step) bool) map[string]bool {
	taken := map[string]bool{}
	for i := range s.Steps {
		for j := 0; counts(&s.Steps[i]) && j < len(s.Steps[i].Events); j++ {
			for _, branch := range s.Steps[i].Events[j].Branches {
				taken[branch] = true
			}
		}
	}
	return taken
}

// shortName drops the folders from a qualified name.
func shortName(name string) string {
	if strings.ContainsAny(name, " (") {
		return name
	}
	return name[strings.LastIndex(name, "/")+1:]
}
