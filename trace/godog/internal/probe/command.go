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
	texts = append(texts, "in "+textAt(cmd, "Dir"), "with "+environment(cmd), "reading "+stdin)
	from := []*term{history, u.reading(constant(fieldAt(cmd, "Args"))), u.reading(constant(fieldAt(cmd, "Env")))}
	c.event = u.begin(e, onWire("command", texts, from...))
}

// environment lists how a command's environment differs from the suite's own.
func environment(cmd reflect.Value) string {
	if fieldAt(cmd, "Env").IsNil() {
		return ""
	}
	own, given := map[string]string{}, map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		own[name] = value
	}
	for _, entry := range listAt(cmd, "Env") {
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
