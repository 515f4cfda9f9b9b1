package probe

import (
	"reflect"
	"strings"
)

func isTest(t *term) bool {
	if !t.v.IsValid() {
		return false
	}
	_, errorf := t.v.Type().MethodByName("Errorf")
	return errorf && !isError(t.v)
}

// arity is the number of operands of the assertions that take a message after them.
var arity = map[string]int{
	"True": 1, "False": 1, "Nil": 1, "NotNil": 1, "NoError": 1, "Error": 1, "Empty": 1, "NotEmpty": 1, "Zero": 1,
	"NotZero": 1, "Positive": 1, "Negative": 1, "Panics": 1, "NotPanics": 1, "FileExists": 1, "NoFileExists": 1,
	"InDelta": 3, "InEpsilon": 3, "WithinDuration": 3, "WithinRange": 3,
	"InDeltaSlice": 3, "InDeltaMapValues": 3, "InEpsilonSlice": 3, "DirExists": 1, "NoDirExists": 1,
}

// assertion records a call of testify, Gomega or package testing as a check.
func (u *unit) assertion(c *call, values []reflect.Value) []*term {
	if c.pkg == "testing" || strings.HasSuffix(c.pkg, "/godog") {
		u.failed = true
		return nil
	}
	if len(values) == 1 && values[0].Kind() == reflect.Bool && !values[0].Bool() {
		u.failed = u.failed || len(c.args) > 0 && pointsTo(c.args[0].v, "testing", "T")
		u.untraced("an assertion failed, and glue went on")
		return nil
	}
	in, name := c.inputs, c.method
	fact := apply(c.name(), append(in[:len(in):len(in)], c.results...)...)
	if strings.Contains(c.pkg, "/testify/") {
		if in = in[1:]; c.node.Spread {
			in = in[:len(in)-1] // the message
		}
		if _, plain := arity[name]; !plain && !strings.HasSuffix(name, "Of") {
			name = strings.TrimSuffix(name, "f")
		}
		n, ok := arity[name]
		if !ok {
			n = 2
		}
		if len(in) >= n && !strings.HasPrefix(name, "HTTP") {
			if fact := u.onProductionError(c, name, in[:n]); fact != nil {
				u.check(u.conditional(assertions(fact, true, nil))...)
				return nil
			}
			fact = u.testify(name, c.args[1:], in[:n], c.results)
		}
	}
	if u.g.hits != c.hits || c.event != nil || strings.Contains(name, "Exists") {
		e := u.act(c)
		u.finish(e)
		fact = apply("&&", fact, e.output("0"))
	}
	u.check(u.conditional(assertions(fact, true, nil))...)
	return nil
}

// onProductionError returns the fact of an assertion that ran the methods of
// production's error type, as if glue had made the plain call. Otherwise it returns nil.
func (u *unit) onProductionError(c *call, name string, in []*term) *term {
	if u.g.hits == c.hits || c.event != nil || name != "ErrorIs" && name != "EqualError" && name != "ErrorContains" {
		return nil
	}
	plain := &call{node: &Node{}, owner: Library, pkg: "errors", method: "Is", class: Pure, hits: c.hits, args: c.args[1:3], inputs: in}
	if name == "ErrorIs" {
		return u.concludeEvent(plain, []reflect.Value{reflect.ValueOf(true)})[0]
	}
	plain.pkg, plain.method, plain.args, plain.inputs = "fmt", "Sprint", plain.args[:1], in[:1]
	e := u.act(plain)
	if u.finish(e); name == "EqualError" {
		return equal(e.output("0"), in[1])
	}
	return textFunction("Contains", e.output("0"), in[1])
}

func (u *unit) testify(name string, args, in, answers []*term) *term {
	switch name {
	case "Equal", "EqualValues", "Exactly":
		return equal(in[0], in[1])
	case "NotEqual":
		return not(equal(in[0], in[1]))
	case "True":
		return in[0]
	case "False":
		return not(in[0])
	case "Nil", "NoError":
		return equal(args[0], nilTerm)
	case "NotNil", "Error":
		return not(equal(args[0], nilTerm))
	case "Len":
		return equal(u.length(args[0]), in[1])
	case "Less":
		return less(in[0], in[1])
	case "Greater":
		return less(in[1], in[0])
	case "LessOrEqual":
		return atMost(in[0], in[1])
	case "GreaterOrEqual":
		return atMost(in[1], in[0])
	case "ErrorIs":
		return apply("errors.Is", cause(in[0]), in[1])
	case "EqualError":
		return equal(apply("message", in[0]), in[1])
	case "ErrorContains":
		return textFunction("Contains", apply("message", in[0]), in[1])
	case "Empty", "NotEmpty", "Zero":
		var t *term
		switch v := args[0].v; {
		case v.Kind() == reflect.String, v.CanInt():
			t = equal(in[0], constant(reflect.Zero(v.Type())))
		case name != "Zero" && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map):
			t = equal(u.length(args[0]), count(0))
		default:
			return apply(name, in...)
		}
		if name == "NotEmpty" {
			return not(t)
		}
		return t
	case "Contains", "NotContains":
		t := apply("Contains", in...)
		switch args[0].v.Kind() {
		case reflect.String:
			t = textFunction("Contains", in...)
		case reflect.Slice:
			t = containing(in[0], in[1])
		}
		if name == "NotContains" {
			return not(t)
		}
		return t
	}
	return apply(name, append(in[:len(in):len(in)], answers...)...)
}
