package probe

import (
	"reflect"
	"slices"
	"strconv"
)

// call is a call that glue is making.
type call struct {
	node *Node
	// pkg, typ and method name the callee, as far as it is known.
	pkg, typ, method, instance string
	// args are the operands, with the receiver or function value first if there is one.
	args []*term
	// toGlue is set if the callee is glue, bound once that has taken the call, and results when it returns.
	toGlue, bound bool
	results       []*term
	// identity gives the results, if the call is left out or taken for another.
	identity identity
	// hits is the goroutine's count of branches before the call.
	hits    int
	event   *event
	reached []*term
}

func (c *call) name() string {
	name := c.method
	if c.typ != "" {
		name = c.typ + "." + name
	}
	if c.pkg != "" {
		name = c.pkg + "." + name
	}
	if c.method == "" {
		return "func"
	}
	return name
}

// resolve evaluates the operands of a call and finds out whose code it reaches.
func (u *unit) resolve(n *Node) *call {
	var args []*term
	if n.Callee != nil {
		args = []*term{u.eval(n.Callee)}
	}
	if n.Name == "" {
		n, args = direct(n, args[0])
	}
	c := &call{node: n, pkg: n.Pkg, typ: n.Type, method: n.Name, toGlue: n.Owner == Glue}
	if n.Instance != "" {
		c.instance = n.Instance + u.instance
	}
	c.args, c.hits = append(args, u.evalAll(n.Args)...), u.g.hits
	if n.Owner == Dynamic && n.Name != "" {
		u.resolveMethod(c)
	}
	return c
}

// direct takes the call of a function value for a call of that function, if it is known.
func direct(n *Node, callee *term) (*Node, []*term) {
	for callee.op == opTyped {
		callee = callee.kids[0]
	}
	if callee.op != opFunc {
		return n, []*term{callee}
	}
	d := Node{Owner: Glue, Callee: n.Callee}
	operands := []*term{callee}
	if targets := callee.node.Targets; len(targets) > 0 {
		if d, operands = *targets[0], nil; callee.node.Callee != nil {
			d.Callee, operands = n.Callee, []*term{callee.kids[0]}
		}
	}
	d.Args, d.Spread = n.Args, n.Spread
	return &d, operands
}

// resolveMethod names the method of an interface by the type that has it.
func (u *unit) resolveMethod(c *call) {
	receiver := c.args[0]
	if !receiver.is(static) {
		u.needsValue(receiver)
	}
	if !receiver.v.IsValid() || receiver.v.Kind() == reflect.Interface {
		return
	}
	t := receiver.v.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	c.toGlue = !receiver.opaque() && glueNames[qualified(t)+"."+c.method]
	if !isStandard(t.PkgPath()) {
		c.pkg, c.typ = t.PkgPath(), baseName(t)
	}
}

// prepare starts a call. Unless an identity says otherwise, one that leaves glue is an event.
func (u *unit) prepare(n *Node) *call {
	c := u.resolve(n)
	if c.toGlue {
		return c
	}
	if rule := rules[c.node.Rule]; rule != nil {
		c.identity = rule(u, c)
	}
	if c.identity == nil {
		u.act(c)
	}
	return c
}

// parameters lines the operands up with the parameters of the callee.
func (c *call) parameters(callee *unit) []*term {
	args, n := c.args, callee.Frame.node
	switch {
	case c.method == "":
		args = args[1:] // the function value
	case c.node.Owner == Dynamic && n.Args[0].Op == OpVar && args[0].v.Type() != callee.variable(n.Args[0]).v.Type():
		// An interface may hold a pointer to the receiver.
		args = append([]*term{callee.load(callee.deref(args[0]))}, args[1:]...)
	}
	if last := len(n.Args) - 1; n.Variadic && !c.node.Spread {
		rest := nilTerm
		if len(args) > last {
			rest = callee.allocate("", "...", listOf("", args[last:]))
		}
		args = append(args[:last:last], rest)
	}
	return args
}

// inputs are the operands, and what else tells the call from another of its name.
func (c *call) inputs() []*term {
	if !c.node.Spread && c.node.Instance == "" {
		return c.args
	}
	return append(slices.Clip(c.args), word(c.instance+strconv.FormatBool(c.node.Spread)))
}

// act makes an event of a call, if it is not one yet.
func (f *follower) act(c *call) *event {
	if c.event == nil {
		w := &walk{follower: f, handsOver: true}
		inputs := w.all(c.inputs())
		f.begin(c, &event{Kind: c.kind(), Name: c.name()}, w.reached, inputs...)
		f.verifies = f.verifies || c.mayVerifyLater()
	}
	c.identity = nil
	return c.event
}

// kind labels the event of a call. Only cleanup makes a difference to a verdict.
func (c *call) kind() string {
	for _, a := range c.args {
		if pointsTo(a.v, "net/http", "Request") && c.method == "ServeHTTP" {
			return "http"
		}
	}
	switch {
	case c.node.Owner == Production || ownPackages[c.pkg] || c.method == "":
		return "call"
	case c.node.Rule == CleansUp:
		return "cleanup"
	case c.pkg == "database/sql":
		return "sql"
	case c.pkg == "os" && (c.typ == "File" || c.method == "ReadFile" || c.method == "WriteFile"):
		return "file"
	}
	return "library"
}

// mayVerifyLater reports whether a call is given a test, which may run its checks when it ends.
func (c *call) mayVerifyLater() bool {
	for i, a := range c.args {
		if isGoTest(a) && (i > 0 || c.node.Callee == nil || len(c.args) > 1 && c.args[1].op == opFunc) {
			return true
		}
	}
	return false
}

// conclude ends a call and returns the terms of its results. The values are
// missing if glue drops them.
func (u *unit) conclude(c *call, values []reflect.Value) []*term {
	if c.event == nil && !c.toGlue && u.g.hits != c.hits {
		u.act(c) // the library has called production's methods
	}
	if c.event != nil {
		u.finish(c.event)
		u.share(c.reached, c.event.output("arguments"))
	}
	results := c.results
	switch {
	case c.toGlue && !c.bound && !u.segment.hasGap():
		u.unfollowed("glue goes through " + shortName(c.name()) + ", which bddup cannot follow")
	case c.identity != nil:
		results = c.identity(values)
	case c.event != nil:
		results = u.outputs(c.event, values)
	}
	terms := make([]*term, len(values))
	for i, v := range values {
		if terms[i] = constant(v); i < len(results) {
			terms[i] = learn(results[i], v)
		}
	}
	return terms
}

// outputs returns the terms of what came back from an event, and keeps their digests.
func (f *follower) outputs(e *event, values []reflect.Value) []*term {
	results := make([]*term, len(values))
	for i, v := range values {
		name := strconv.Itoa(i)
		if e.Kind != "library" && e.Kind != "sql" {
			f.observe(e, name, v)
		}
		if v.Type() == errorType {
			e.Outputs[statusOutput] = digestOf(strconv.FormatBool(v.IsNil())).String()
		}
		results[i] = e.output(name)
	}
	return results
}
