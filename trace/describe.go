package trace

import (
	"regexp"
	"slices"
	"strings"
)

// Describe names an event in plain words, as a noun phrase without its article, such as "check that the
// result of Loans equals 1". It is only for people: two events may differ and be described alike.
// The event's step, unless it is nil, tells the route of a request. Values show only if they were recorded too.
func (e *Event) Describe(in *Step, values bool) string {
	values = values && e.Text != ""
	switch e.Kind {
	case KindCheck, KindExtra:
		return "check that " + claim(pick(values, e.Text, e.Name), true)
	case KindDecision:
		return "decision on " + question(strings.TrimPrefix(e.Name, "depends on "))
	case KindSource:
		return "use of " + thing(e.Name)
	}
	if values {
		return e.action(in) + e.values()
	}
	return e.action(in)
}

// actions has the words before the name of each kind of action.
var actions = map[Kind]string{
	KindCall: "call of ", KindLibrary: "library call ", KindCallback: "callback ", KindHTTP: "HTTP call ",
	KindProcess: "process operation ", KindFile: "file operation ", KindSQL: "SQL operation ", KindCleanup: "clean-up ",
}

// ownNames words what the probes name themselves.
var ownNames = map[string]string{
	"read the reply": "reading of the reply", "run deferred": "run of the deferred calls", "make": "new map or slice",
	"go func": "start of a goroutine", "run": "run of a command", "request": "HTTP request",
}

func (e *Event) action(in *Step) string {
	if r := in.RequestOf(e); r != nil {
		return "request " + r.String()
	}
	deferred, isDeferred := strings.CutPrefix(e.Name, "defer ")
	switch {
	case e.Kind == KindSet:
		return "write to " + thing(e.Name)
	case e.Kind == KindHTTP && slices.Contains(methods, e.Name):
		return e.Name + " request"
	case e.Kind != KindCall && ownNames[e.Name] != "":
		return ownNames[e.Name]
	case isDeferred:
		return "deferred call of " + callee(deferred, 2)
	}
	return actions[e.Kind] + callee(e.Name, 2)
}

// values words an action's arguments and results.
func (e *Event) values() (text string) {
	parts := split(e.Text, " → ")
	if arguments := things(split(parts[0], ", ")); len(arguments) > 0 {
		text = " with " + strings.Join(arguments, ", ")
	}
	if len(parts) > 1 {
		text += " → " + strings.Join(parts[1:], ", ")
	}
	return text
}

// Callee is the bare name of what an event calls.
func (e *Event) Callee() string { return callee(e.Name, 1) }

// callee gives the last parts of a qualified name.
func callee(name string, parts int) string {
	name, _, _ = strings.Cut(name, "(")
	if class, isNew := strings.CutSuffix(name, ".<init>"); isNew {
		return "new " + callee(class, 1)
	}
	all := strings.Split(typeArguments.ReplaceAllString(name, ""), ".")
	name = strings.Join(all[max(0, len(all)-parts):], ".")
	return name[strings.LastIndex(name, "/")+1:]
}

var typeArguments = regexp.MustCompile(`\[.*\]`)

// String gives the method and the route.
func (r *Request) String() string { return strings.TrimSpace(r.Method + " " + r.Route) }

var (
	methods = strings.Fields("GET HEAD POST PUT PATCH DELETE CONNECT OPTIONS TRACE")
	// senders are the names, in capitals, by which HTTP clients send a request.
	senders = slices.Concat(methods, strings.Fields("REQUEST SEND SENDASYNC EXECUTE EXCHANGE PERFORM"))
)

// RequestOf returns the request that one of the step's events sent, or nil if that is not certain.
// A client's calls that only build a request or read the reply are HTTP events too.
func (s *Step) RequestOf(e *Event) *Request {
	if s == nil || e.Kind != KindHTTP || len(s.Requests) == 0 {
		return nil
	}
	var found *Request
	sent := 0
	for i := range s.Events {
		other := &s.Events[i]
		if other.Kind != KindHTTP {
			continue
		}
		name := strings.ToUpper(other.Callee())
		if !slices.Contains(senders, name) {
			continue
		}
		if sent == len(s.Requests) || slices.Contains(methods, name) && name != s.Requests[sent].Method {
			return nil
		}
		if other == e {
			found = &s.Requests[sent]
		}
		sent++
	}
	if sent < len(s.Requests) {
		return nil
	}
	return found
}
