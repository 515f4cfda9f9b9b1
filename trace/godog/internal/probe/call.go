package probe

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// call is a call that glue is making.
type call struct {
	node  *Node
	owner Owner
	// pkg, typ and method name the callee, as far as it is known.
	pkg, typ, method string
	class            Class
	// args are the operands, with the receiver or function value first if there
	// is one. inputs are their contents before the call.
	args, inputs []*term
	reached      []*term
	// before has the digests of the operands that the call may fill.
	before map[int]digest
	// hits is the goroutine's count of branches before the call.
	hits  int
	event *event
	// file is set for a call that writes a file from its start.
	file *creation
	// bound is set once a glue function has taken the call, and results when it returns.
	bound   bool
	results []*term
}

func (c *call) name() string {
	name := c.method
	if c.typ != "" {
		name = c.typ + "." + name
	}
	if c.pkg != "" {
		name = c.pkg + "." + name
	}
	return name
}

// key is the callee's name with only the last element of its package path.
func (c *call) key() string { return shortName(c.name()) }

func (c *call) symbolic() bool { return apply("", c.inputs...).is(symbolic) }

type classKey struct{ pkg, typ, method string }

var classes = map[classKey]Class{}

// directCall is the function behind a function value, and its receiver if it has one.
type directCall struct {
	node     *Node
	receiver []*term
}

// resolve evaluates the operands of a call and finds out whose code it reaches.
func (u *unit) resolve(n *Node) *call {
	var args []*term
	if n.Callee != nil {
		args = []*term{u.eval(n.Callee)}
	}
	if n.Name == "" && args[0].call != nil {
		direct := *args[0].call.node
		direct.Args, direct.Spread, args = n.Args, n.Spread, slices.Clip(args[0].call.receiver)
		if len(args) > 0 {
			direct.Callee = n.Callee
		}
		n = &direct
	}
	c := &call{node: n, owner: n.Owner, pkg: n.Pkg, typ: n.Type, method: n.Name, hits: u.g.hits}
	c.args = append(args, u.evalAll(n.Args)...)
	if n.Owner == Dynamic && n.Name != "" && c.args[0].v.IsValid() && !isNil(c.args[0].v) {
		t := c.args[0].v.Type()
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if !goesByInterface(t.PkgPath(), c.pkg) {
			c.pkg, c.typ = t.PkgPath(), baseName(t)
		}
	}
	if c.owner != Glue && c.owner != Production && !ownPackages[c.pkg] && c.method != "" {
		key := classKey{c.pkg, c.typ, c.method}
		class, ok := classes[key]
		if !ok {
			class = Classify(c.pkg, c.typ, c.method)
			classes[key] = class
		}
		c.class = class
	}
	return c
}

// goesByInterface reports whether a method is known by its interface rather than
// its type. So it is for the standard library's types, except those that reach outside.
func goesByInterface(typePkg, interfacePkg string) bool {
	return isStandard(typePkg) && typePkg != "os" && typePkg != "net" && interfacePkg != "" && !ownPackages[interfacePkg]
}

func (u *unit) prepare(n *Node) *call {
	c := u.resolve(n)
	if c.owner == Glue || c.class == Silent {
		return c
	}
	if u.open == nil {
		u.gatherActivity(u.last)
	}
	if u.prepareWayOut(c) {
		return c
	}
	computes := c.class == Pure || c.class == Mutating || c.class == Assertion || c.class == Chance
	w := &walk{follower: u.follower, reads: computes, brief: c.pkg == "context"}
	for i, a := range c.args {
		switch {
		case c.class == Assertion && isTest(a):
			a = nilTerm
		case i == 0 && n.Owner == Dynamic && a.op == opFresh && a.v.Kind() == reflect.Pointer && isGlue(a.v.Type().Elem()):
			a = word(a.name) // most likely the call stays in glue
		}
		c.inputs = append(c.inputs, w.content(a, 0))
	}
	if computes && c.symbolic() {
		c.watch()
	}
	if c.reached = w.reached; u.prepareFile(c) {
		return c
	}
	if c.owner == Production || c.class >= ReadsFile || c.class == Unknown && c.owner == Library || u.changesLive(c) || writesOut(c) {
		u.act(c)
	}
	return c
}

// parameters lines the operands up with the parameters of the callee.
func (c *call) parameters(callee *unit) []*term {
	args := c.args
	if c.node.Callee != nil && c.method == "" {
		args = args[1:] // the function value
	}
	n := callee.Frame.node
	switch hasReceiver := c.node.Callee != nil && c.method != ""; {
	case n.Callee != nil && !hasReceiver && (len(args) < len(n.Args) || n.Variadic):
		args = append([]*term{nil}, args...)
	case hasReceiver && c.owner == Dynamic && n.Args[0].Op == OpVar:
		// An interface may hold a pointer to the receiver, or a struct that embeds it.
		if v := callee.variable(n.Args[0]).v; !args[0].v.IsValid() || v.Type() != args[0].v.Type() {
			receiver := args[0]
			args = append([]*term{nil}, args[1:]...)
			if receiver.v.Kind() == reflect.Pointer && receiver.v.Type().Elem() == v.Type() {
				args[0] = callee.load(callee.deref(receiver))
			}
		}
	}
	if last := len(n.Args) - 1; n.Variadic && !c.node.Spread && len(args) >= last {
		list := &term{op: opRecord, n: keyed}
		for i, a := range args[last:] {
			list.add(count(i), a, true)
		}
		args = append(args[:last:last], &term{op: opFresh, kids: []*term{list}})
	}
	return args
}

// answer notes what a function that a library called gave back.
func (c *call) answer(fr *Frame, results []*term) {
	for _, r := range results {
		if r = fr.reading(r); r.is(symbolic) && !containsTerm(c.results, r) && len(c.results) < maxItems {
			c.results = append(c.results, r)
		}
	}
}

// act makes an event of a call, if it is not one yet.
func (f *follower) act(c *call) *event {
	if c.event != nil {
		return c.event
	}
	e := &event{Kind: "call", Name: c.name(), Effect: "derive"}
	inputs := c.inputs
	switch {
	case c.method == "":
		e.Name = "func"
	case isSpelling(c):
		e.Name, inputs = "Error", inputs[len(inputs)-1:]
	case c.class == ReadsFile:
		if e.Kind, e.Effect = "file", "reads"; c.key() == "os.Open" || c.method == "ReadFile" && c.pkg != "io/fs" {
			e.Name = "os.ReadFile" // the open file stands for its content
		}
	case c.class == WritesFile:
		e.Kind, e.Effect = "file", "unknown"
	case c.class == Database:
		e.Kind, e.Effect = "sql", "unknown"
		if e.Name = strings.TrimSuffix(c.name(), "Context"); e.Name != c.name() && len(inputs) > 1 {
			inputs = append([]*term{inputs[0]}, inputs[2:]...)
		}
		if strings.HasPrefix(c.method, "Query") && len(inputs) > 1 && IsQuery(inputs[1].name) {
			e.Effect = "reads"
		}
	case c.class == Effect, c.class == Mutating && c.hits == f.frame.g.hits:
		e.Kind, e.Effect = "library", "unknown"
	case c.class == Unknown && c.owner != Production && !ownPackages[c.pkg]:
		f.untraced("glue calls " + c.key())
		e.Kind, e.Effect = "library", "unknown"
	}
	for _, a := range c.args {
		if pointsTo(a.v, "net/http", "Request") && !a.is(live) && (e.Kind == "call" || c.method == "ServeHTTP") {
			e.Kind, e.Effect = "http", httpEffect(textAt(a.v, "Method"))
		}
	}
	c.event = f.begin(e, inputs...)
	return e
}

// IsQuery reports whether an SQL statement only reads.
func IsQuery(sql string) bool {
	words := strings.Fields(strings.ToUpper(sql))
	return len(words) > 0 && words[0] == "SELECT" && !strings.Contains(strings.Join(words, " "), "NEXTVAL")
}

// isSpelling reports whether a call only asks an error for its message.
func isSpelling(c *call) bool {
	if len(c.args) == 0 || !isError(c.args[len(c.args)-1].v) {
		return false
	}
	switch c.key() {
	case "fmt.Sprint":
		return len(c.args) == 1
	case "fmt.Sprintf":
		return len(c.args) == 2 && (c.args[0].name == "%v" || c.args[0].name == "%s")
	}
	return c.method == "Error" && c.node.Callee != nil && len(c.args) == 1
}

// conclude ends a call and returns the terms of its results. The values are
// missing if glue drops them.
func (u *unit) conclude(c *call, values []reflect.Value) []*term {
	var results []*term
	switch {
	case c.bound:
		results = c.results
	case c.class == Silent:
		u.lendToLogger(c)
	case c.file != nil:
		results = u.concludeFile(c, values)
	case c.class == Assertion:
		results = u.assertion(c, values)
	case c.owner == Glue:
		u.untraced("glue goes through " + c.key() + ", which bddup cannot follow")
	case c.event != nil, c.class == Unknown, u.g.hits != c.hits, c.isForEffect(values):
		results = u.concludeEvent(c, values)
	default:
		results = u.compute(c, values)
	}
	terms := make([]*term, len(values))
	for i, v := range values {
		if terms[i] = constant(v); i < len(results) {
			terms[i] = u.learn(results[i], v)
		}
	}
	return terms
}

// isForEffect reports whether glue drops all that a library's function computes.
// Such a call is made for something else, as gin.SetMode is.
func (c *call) isForEffect(values []reflect.Value) bool {
	return c.class == Pure && len(values) == 0 && c.node.Callee == nil && !valuePackages[c.pkg] && !strings.Contains(c.pkg, "gomega")
}

func (u *unit) concludeEvent(c *call, values []reflect.Value) []*term {
	if c.event == nil && c.class == Unknown && u.g.hits == c.hits && c.method == "" && c.node.Type != "CancelFunc" {
		u.untraced("glue runs a function value of a library's")
	}
	e := u.act(c)
	u.finish(e)
	if c.class == Request || c.class == Process {
		return u.concludeWayOut(c, values)
	}
	if e.Kind != "file" && e.Kind != "sql" && e.Name != "Error" && (c.class != Pure || e.Kind == "http") {
		u.share(c.reached, e)
	}
	if e.Kind == "file" && strings.HasPrefix(c.method, "Read") && c.node.Callee != nil && len(c.args) > 1 {
		u.havoc(c.args[1], e.output("read"))
	}
	for _, a := range c.args {
		if pointsTo(a.v, "net/http/httptest", "ResponseRecorder") {
			u.observe(e, "status", fieldAt(a.v, "Code"))
		}
	}
	results := make([]*term, len(values))
	for i, v := range values {
		name := strconv.Itoa(i)
		if c.key() != "os.Open" {
			u.observe(e, name, v)
		}
		if i > 0 && isType(v.Type(), "", "error") {
			name = "err"
		}
		if results[i] = e.output(name); e.Kind == "call" || e.Kind == "http" || strings.HasSuffix(c.method, "Pipe") {
			results[i].traits |= live
		}
		if c.class == Pure || c.class == Mutating { // it may have looked at more than production saw
			results[i] = apply(opAt, results[i], apply("inputs", c.results...)).plus(live)
		}
		if e.Name == "Error" {
			results[i] = e.output(name)
		}
	}
	return results
}

// later records a go or defer statement as what it will do.
func (u *unit) later(n *Node) {
	c := u.resolve(n)
	deferred := u.node.Name == "defer"
	if u.node.Type != "" && u.segment.Definition != "" {
		u.record(&event{Kind: "library", Name: "defer recover", Effect: "unknown"}, word(u.node.Type))
	}
	switch {
	case !deferred:
	case c.owner == Glue, c.method == "" && c.args[0].op == "func":
		u.deferred = append(u.deferred, c) // it is followed when it runs
		return
	case c.class == Silent, c.class == Pure, c.class == Mutating, c.class == ReadsFile, c.method == "" && n.Type == "CancelFunc":
		return
	}
	if !deferred && u.segment.Definition != "" && (c.owner == Glue || c.owner == Dynamic) {
		u.untraced("glue starts a goroutine")
	}
	inputs := make([]*term, len(c.args))
	for i, a := range c.args {
		inputs[i] = u.glimpse(a)
	}
	e := u.record(&event{Kind: "library", Name: u.node.Name + " " + c.name(), Effect: "unknown"}, inputs...)
	if u.open == nil {
		u.gatherActivity(u.last)
		u.last = e
	}
}
