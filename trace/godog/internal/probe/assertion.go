package probe

import "reflect"

// opTest is the handle by which glue fails its scenario.
const opTest = "test"

// test follows godog.T, and the assert.New and require.New of such a handle.
func (u *unit) test(c *call) identity {
	if c.method != "T" && !failsScenario(c.args[0]) {
		return nil
	}
	u.hasTest = u.hasTest || c.method == "T"
	return results(apply(opTest))
}

// carriesTest reports whether a context still has the handle in which godog looks for failures.
func carriesTest(ctx reflect.Value) bool {
	for ; pointee(ctx).IsValid(); ctx = fieldAt(ctx, "Context") {
		if key := unbox(fieldAt(ctx, "key")); key.IsValid() && isType(key.Type(), GodogPath, "testingTCtxVal") {
			return true
		}
	}
	return false
}

// failsScenario reports whether a failure that is reported to a handle is sure to be seen.
// A test that glue has made up has no name.
func failsScenario(handle *term) bool {
	return handle.op == opTest || isGoTest(handle) && textAt(handle.v, "name") != ""
}

func isGoTest(t *term) bool {
	return pointsTo(t.v, "testing", "T") || pointsTo(t.v, "testing", "common")
}

// fail notes a call such as t.Errorf, which godog does not always notice.
func (u *unit) fail(c *call) identity {
	if failsScenario(c.args[0]) {
		u.failed = true
	}
	return nil
}

// assertions gives the fact that each of testify's assertions demands of its operands,
// or nil if it has no plainer spelling for their types.
var assertions = map[Rule]func(f *follower, in []*term) *term{
	"asserts-equal":     (*follower).assertedEqual,
	"asserts-not-equal": func(f *follower, in []*term) *term { return not(f.assertedEqual(in)) },
	"asserts-true":      func(_ *follower, in []*term) *term { return in[0] },
	"asserts-false":     func(_ *follower, in []*term) *term { return not(in[0]) },
	"asserts-no-error":  func(_ *follower, in []*term) *term { return isNilFact(in[0], true) },
	"asserts-error":     func(_ *follower, in []*term) *term { return not(isNilFact(in[0], true)) },
	"asserts-nil":       func(_ *follower, in []*term) *term { return holdsNil(in[0]) },
	"asserts-not-nil":   func(_ *follower, in []*term) *term { return not(holdsNil(in[0])) },
	"asserts-len":       func(f *follower, in []*term) *term { return f.hasLength(in[0], in[1]) },
	"asserts-empty":     func(f *follower, in []*term) *term { return f.hasLength(in[0], count(0)) },
	"asserts-contains": func(_ *follower, in []*term) *term {
		if !isString(in[0]) || !isString(in[1]) {
			return nil
		}
		return condition("strings.Contains", in[0], in[1])
	},
	"asserts-error-is": func(f *follower, in []*term) *term {
		return condition("errors.Is", f.reading(in[0]), f.reading(in[1]))
	},
}

// assertedEqual is nil if an operand is a function, which testify refuses to compare.
func (f *follower) assertedEqual(in []*term) *term {
	if in[0].v.Kind() == reflect.Func || in[1].v.Kind() == reflect.Func {
		return nil
	}
	return f.deeplyEqual(in[0], in[1])
}

// holdsNil is what assert.Nil demands. Unlike == nil, it accepts an interface that holds a nil pointer.
func holdsNil(t *term) *term {
	if t.opaque() && !t.is(static) {
		return condition("holdsNil", t)
	}
	return isNilFact(t, false)
}

// hasLength is nil unless t is a text, a slice or a map in every run.
func (f *follower) hasLength(t, length *term) *term {
	kind := t.v.Kind()
	if !t.hasFixedType() || kind != reflect.String && kind != reflect.Slice && kind != reflect.Map {
		return nil
	}
	return equal(f.length(t), length)
}

// assertion takes one of testify's for the plain check. If it reports to a collector of
// glue's, the check is provisional, and the collector's error stands for it.
func (u *unit) assertion(c *call) identity {
	handle := c.args[0]
	field := ""
	if handle.owned() && handle.v.Kind() == reflect.Pointer && u.roleIfLent(handle) == handle {
		field = collectors[qualified(handle.v.Type().Elem())]
	}
	fact := assertions[c.node.Rule](u.follower, c.args[1:])
	if fact == nil || field == "" && !failsScenario(handle) {
		return nil
	}
	return func(values []reflect.Value) []*term {
		if field == "" {
			u.failed = u.failed || len(values) == 1 && !values[0].Bool()
			u.asserted(fact, true)
			return nil
		}
		l := u.deref(handle).field(field)
		before := isNilFact(u.load(l), true)
		if !before.is(symbolic) && !before.v.Bool() {
			u.unfollowed("an assertion failed, and glue went on")
		}
		held := u.provisionally(facts(fact, true, nil)...)
		u.store(l, guarded(before, held))
		return []*term{guarded(held)}[:min(len(held.checks), 1)]
	}
}
