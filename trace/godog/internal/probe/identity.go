package probe

import (
	"io"
	"log"
	"net/textproto"
	"os"
	"reflect"
	"slices"
)

// Rule names an exact identity: a reason to leave a library call out, or to take it
// for another. The instrumenter's identities.tsv gives the callees of each.
type Rule string

// The rules that the instrumenter or the probe asks about by name.
const (
	Pure        Rule = "pure"    // computes from its operands, and cannot panic
	Partial     Rule = "partial" // the same, but it may panic
	Logs        Rule = "logs"    // only prints
	Registers   Rule = "registers"
	FailsTest   Rule = "fails"
	SkipsTest   Rule = "skips" // is an event, after which a failure may not count
	GivesTest   Rule = "test"
	MakesError  Rule = "makes-error"
	ReadsValue  Rule = "context-value"
	ErrorsAs    Rule = "errors-as"
	ExitCode    Rule = "exit-code"
	RunsCommand Rule = "runs"
	CleansUp    Rule = "cleans-up" // is an event, which only frees what the scenario used
	changes     Rule = "changes"   // is an event, which touches only its operands
	closesReply Rule = "closes"
)

// identity gives the terms of a call's results, once it has returned. A result that
// it leaves out is known by its value.
type identity func(values []reflect.Value) []*term

// rules has what the probe does for each Rule, before the call. A rule returns nil if
// it does not hold of these operands; the call is then an event.
var rules map[Rule]func(*unit, *call) identity

func init() {
	rules = map[Rule]func(*unit, *call) identity{
		Pure: (*unit).pure, MakesError: (*unit).pure, Partial: (*unit).partial, Logs: logs,
		Registers: (*unit).register, CleansUp: none, SkipsTest: none, GivesTest: (*unit).test, FailsTest: (*unit).fail,

		changes: none, "deep-equal": (*unit).deepEqual, "errors-join": (*unit).joinErrors, "sets-entry": (*unit).setEntry,

		"sprintf": (*unit).sprintf, "itoa": (*unit).itoa, "fprintf": (*unit).fprintf,
		"holds-text": (*unit).newBuffer, "gives-text": (*unit).bufferText, "adds-text": (*unit).addText,

		"background": func(*unit, *call) identity { return results(backgroundContext) },
		"with-value": (*unit).withValue, ReadsValue: (*unit).contextValue,

		"builds": (*unit).build, "new-request": (*unit).newRequest, "sends": (*unit).send, "gets": (*unit).get,
		"posts": (*unit).post, "reads-all": (*unit).readAll, closesReply: (*unit).closeReply,
		"unmarshals": (*unit).unmarshal, "decodes": (*unit).decode,

		"command": (*unit).command, RunsCommand: (*unit).runCommand,
		ErrorsAs: (*unit).asExitError, ExitCode: (*unit).exitCode,
	}
	for rule := range assertions {
		rules[rule] = (*unit).assertion
	}
}

// Known reports whether the probe has a rule of that name.
func (r Rule) Known() bool { return rules[r] != nil }

// Computes reports whether a rule's calls change nothing that their operands refer to.
func (r Rule) Computes() bool { return computing[r] || assertions[r] != nil }

// KeepsNothing reports whether a rule's calls are done with their operands when they return.
func (r Rule) KeepsNothing() bool {
	return r.Computes() || r == "unmarshals" || r == "decodes" || r == ErrorsAs || r == "adds-text" || r == "fprintf"
}

// StaysWithin reports whether a rule's calls use and change nothing but their operands.
func (r Rule) StaysWithin() bool {
	return slices.Contains([]Rule{
		Pure, Partial, MakesError, changes, "sprintf", "itoa", "fprintf", "holds-text", "gives-text", "adds-text",
	}, r)
}

var computing = map[Rule]bool{
	Pure: true, Partial: true, Logs: true, MakesError: true, FailsTest: true, ReadsValue: true, GivesTest: true,
	"deep-equal": true, "errors-join": true, "sprintf": true, "itoa": true, "gives-text": true, ExitCode: true,
}

func results(terms ...*term) identity { return func([]reflect.Value) []*term { return terms } }

// ifUsed is an identity that has nothing to do if glue drops the results.
func ifUsed(id identity) identity {
	return func(values []reflect.Value) []*term {
		if len(values) == 0 {
			return nil
		}
		return id(values)
	}
}

func none(*unit, *call) identity { return nil }

var standardOutput, standardError = os.Stdout, os.Stderr

// logs leaves out a call that prints, unless the suite has redirected what it prints.
func logs(_ *unit, c *call) identity {
	var w io.Writer = standardOutput
	switch c.pkg {
	case "fmt":
		w = os.Stdout
	case "log", "log/slog":
		w = log.Writer()
	}
	if w != io.Writer(standardOutput) && w != io.Writer(standardError) && w != io.Discard {
		return nil
	}
	return results()
}

// register notes the receivers of steps, so that each is known when godog calls its method.
func (u *unit) register(c *call) identity {
	for _, step := range c.args {
		if step.op == opFunc && step.node.Callee != nil {
			u.remember(location{}, step.kids[0])
		}
	}
	return results()
}

// computation is the term of a function of a call's operands. It is symbolic also if
// production's types have a say in it.
func (u *unit) computation(c *call) (t *term, reached []*term) {
	w := &walk{follower: u.follower, reads: true}
	t = apply(c.name(), w.all(c.args)...).named(c.instance)
	if c.node.Spread {
		t.name += "..."
	}
	if w.foreign {
		t.plus(symbolic)
	}
	return t, w.reached
}

func (u *unit) pure(c *call) identity {
	if c.node.Callee != nil && c.args[0].v.Kind() == reflect.Pointer {
		u.mayFail("receives "+c.name(), c.args[0]) // some methods take nil
	}
	return func(values []reflect.Value) []*term {
		t, reached := u.computation(c)
		return u.computed(t, reached, values)
	}
}

func (u *unit) partial(c *call) identity {
	t, _ := u.computation(c)
	if t.is(symbolic) {
		return nil
	}
	return func(values []reflect.Value) []*term { return u.computed(t, nil, values) }
}

func (f *follower) computed(t *term, reached []*term, values []reflect.Value) []*term {
	terms := make([]*term, len(values))
	for i, v := range values {
		if terms[i] = t; i > 0 {
			terms[i] = apply("result", t, count(i))
		}
		if mayRefer(v.Type()) {
			f.markAllocated(t)
		}
		mayHoldOperand := v.Kind() == reflect.Slice || isError(v) && !isNil(v)
		if t.is(symbolic) && mayHoldOperand {
			f.share(reached, t)
		}
	}
	return terms
}

func (u *unit) deepEqual(c *call) identity {
	return func([]reflect.Value) []*term { return []*term{u.deeplyEqual(c.args[0], c.args[1])} }
}

// deeplyEqual is the fact of reflect.DeepEqual, which is == if one operand is a scalar.
func (f *follower) deeplyEqual(a, b *term) *term {
	if isScalar(a) || isScalar(b) {
		return equal(f.passing(a), f.passing(b))
	}
	return condition("deepEqual", equal(f.reading(a), f.reading(b)))
}

// joinErrors knows that errors.Join gives nil just if each operand is nil.
func (u *unit) joinErrors(c *call) identity {
	errs, ok := u.operands(c, 0)
	if !ok {
		return u.pure(c)
	}
	return func(values []reflect.Value) []*term {
		if len(values) == 0 || !values[0].IsNil() {
			return u.pure(c)(values)
		}
		areNil := make([]*term, len(errs))
		for i, err := range errs {
			areNil[i] = isNilFact(err, true)
		}
		return []*term{guarded(areNil...)}
	}
}

// operands returns those of a variadic call from an index on, however glue passed them.
func (u *unit) operands(c *call, from int) ([]*term, bool) {
	if !c.node.Spread {
		return c.args[from:], true
	}
	last := len(c.args) - 1
	rest, ok := u.items(c.args[last])
	return append(c.args[from:last:last], rest...), ok
}

// setEntry follows Set on a header or a query of glue's own, as m[key] = []string{value}.
func (u *unit) setEntry(c *call) identity {
	m, key := u.roleIfLent(c.args[0]), c.args[1]
	if !m.owned() || m.v.Kind() != reflect.Map || key.op != opConst {
		return nil
	}
	if c.typ == "Header" {
		key = word(textproto.CanonicalMIMEHeaderKey(key.name))
	}
	if c.method == "Add" && m.v.MapIndex(key.v).IsValid() {
		return nil
	}
	return func([]reflect.Value) []*term {
		u.store(u.element(m, key, true), u.allocate("", "[]string", listOf("[]string", c.args[2:])))
		return nil
	}
}
