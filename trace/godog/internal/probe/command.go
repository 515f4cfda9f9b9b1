package probe

import (
	"os"
	"reflect"
	"slices"
	"sort"
	"strings"
)

func (u *unit) prepareCommand(c *call) {
	cmd := c.args[0].v
	history := u.passing(c.args[0])
	e := &event{Kind: "process", Name: "run", Effect: "derive"}
	if c.method == "Start" || c.method == "Wait" {
		e.Name, e.Effect = strings.ToLower(c.method), "unknown"
	}
	stdin, ok := unread(fieldAt(cmd, "Stdin"))
	if !ok || c.method == "Wait" {
		c.event = u.begin(e, history)
		return
	}
	var texts []string
	for _, arg := range listAt(cmd, "Args") {
		texts = append(texts, arg.String())
	}
	texts = append(texts, "in "+textAt(cmd, "Dir"), "with "+environment(fieldAt(cmd, "Env")), "reading "+stdin)
	from := []*term{history, u.reading(constant(fieldAt(cmd, "Args"))), u.reading(constant(fieldAt(cmd, "Env")))}
	c.event = u.begin(e, onWire("command", texts, from...))
}

// asEnvironment reduces a copy of the suite's environment to what glue changed
// in it, since bddup's own variables differ from run to run. It leaves other lists alone.
func asEnvironment(list *term) *term {
	isOurs := func(k *term) bool {
		return k.v.Kind() == reflect.String && strings.HasPrefix(k.v.String(), "BDDUP_STREAM=")
	}
	if !slices.ContainsFunc(list.kids, isOurs) {
		return list
	}
	var entries []string
	var from []*term
	own := os.Environ()
	for i := 1; i < len(list.kids); i += 2 {
		t := list.kids[i]
		entry, known := knownText(t)
		if entries = append(entries, entry); !known {
			return list
		}
		// Of an entry that is as it was, only the branch that led to the copy counts.
		for ; t.op == opDep && slices.Contains(own, entry); t = t.kids[0] {
			from = append(from, t.kids[1:]...)
		}
		from = append(from, t)
	}
	return onWire("environment", []string{environment(reflect.ValueOf(entries))}, from...)
}

// environment lists how a command's environment differs from the suite's own.
func environment(list reflect.Value) string {
	if list.IsNil() {
		return ""
	}
	own, given := map[string]string{}, map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		own[name] = value
	}
	for _, entry := range listAt(list) {
		name, value, _ := strings.Cut(entry.String(), "=")
		given[name] = value
	}
	var changes []string
	for name, value := range given {
		if old, ok := own[name]; (!ok || old != value) && !strings.HasPrefix(name, "BDDUP_") {
			changes = append(changes, name+"="+value)
		}
	}
	for name := range own {
		if _, ok := given[name]; !ok && !strings.HasPrefix(name, "BDDUP_") {
			changes = append(changes, "-"+name)
		}
	}
	sort.Strings(changes)
	return strings.Join(changes, "\n")
}

// processOf finds the one command that a term is about.
func (f *follower) processOf(t *term) *event {
	for t.op != opOutput {
		i := slices.IndexFunc(t.kids, func(k *term) bool { return k.is(observed) })
		if i < 0 {
			return nil
		}
		t = t.kids[i]
	}
	if e := f.events[t.n]; e.Kind == "process" {
		return e
	}
	return nil
}

func (u *unit) concludeCommand(c *call, values []reflect.Value) []*term {
	e, cmd := c.event, c.args[0]
	u.remember(u.deref(cmd), e.output("process"))
	u.observe(e, "exit", fieldAt(cmd.v, "ProcessState", "status"))
	stdout, stderr := unbox(fieldAt(cmd.v, "Stdout")), unbox(fieldAt(cmd.v, "Stderr"))
	names := []string{"stdout", "stderr"}
	if c.method == "CombinedOutput" || stdout.Kind() == reflect.Pointer && stderr.Kind() == reflect.Pointer && stdout.Pointer() == stderr.Pointer() {
		names = []string{"output", "output"}
	}
	for i, w := range []reflect.Value{stdout, stderr} {
		if w.Kind() != reflect.Pointer || w.IsNil() || !isOpaque(w.Type().Elem()) {
			continue
		}
		l, t := u.deref(constant(w)), e.output(names[i])
		if before := u.load(l); before.is(observed) && before.op != "through" && !same(before, t) {
			t = apply(opText, before, t) // the buffer is in use for a second time
		}
		u.alter(l, t)
	}
	if c.method == "Output" || c.method == "CombinedOutput" {
		if len(values) > 0 {
			u.observe(e, names[0], values[0])
		}
		return []*term{e.output(names[0]), e.output("failure")}
	}
	return []*term{e.output("failure")}
}
