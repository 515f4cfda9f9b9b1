package probe

import (
	"net/url"
	"sort"
	"strings"
)

// wire is the content of a request that glue has built, or nil for any other object.
func (w *walk) wire(p *term) *term {
	if !pointsTo(p.v, "net/http", "Request") || w.reads {
		return nil
	}
	body, ok := unread(fieldAt(p.v, "Body"))
	address, _ := fieldAt(p.v, "URL").Interface().(*url.URL)
	if !ok || address == nil {
		return nil
	}
	var headers []string
	header := fieldAt(p.v, "Header")
	for it := header.MapRange(); it.Next(); {
		for i := 0; i < it.Value().Len(); i++ {
			headers = append(headers, it.Key().String()+": "+it.Value().Index(i).String())
		}
	}
	if host := textAt(p.v, "Host"); host != address.Host && host != "" {
		headers = append(headers, "Host: "+host)
	}
	history := w.load(w.deref(p))
	t := requestTerm(textAt(p.v, "Method"), address.String(), headers, body, history, w.reading(constant(header)))
	if context := contextOf(history, map[*term]bool{}); context != nil {
		return apply("wire", t, context)
	}
	return t
}

// contextOf finds a context that carries something among the calls that made a request.
func contextOf(t *term, seen map[*term]bool) *term {
	if t.op == "context.WithValue" || t.op == "context.WithCancel" {
		return t
	}
	for _, k := range t.kids {
		if !seen[k] {
			seen[k] = true
			if c := contextOf(k, seen); c != nil {
				return c
			}
		}
	}
	return nil
}

func requestTerm(method, address string, headers []string, body string, from ...*term) *term {
	sort.SliceStable(headers, func(i, j int) bool {
		a, _, _ := strings.Cut(headers[i], ":")
		b, _, _ := strings.Cut(headers[j], ":")
		return a < b
	})
	head := strings.Join(headers, "\n")
	if _, rest, ok := strings.Cut(head, "Content-Type: multipart/form-data; boundary="); ok {
		if boundary, _, _ := strings.Cut(rest, "\n"); len(boundary) >= 32 { // a random one
			head, body = strings.ReplaceAll(head, boundary, ""), strings.ReplaceAll(body, boundary, "")
		}
	}
	return onWire("request", []string{method, address, body, head}, from...)
}

func httpEffect(method string) string {
	if method == "GET" || method == "HEAD" || method == "OPTIONS" {
		return "safe"
	}
	return "derive"
}

func (u *unit) prepareRequest(c *call) {
	args, client := c.args, nilTerm
	if c.node.Callee != nil {
		// A client counts only if it does more than send.
		if v := args[0].v; !pointsTo(v, "net/http", "Client") || !fieldAt(v, "Jar").IsNil() || !fieldAt(v, "CheckRedirect").IsNil() ||
			!fieldAt(v, "Transport").IsNil() && !pointsTo(unbox(fieldAt(v, "Transport")), "net/http", "Transport") {
			client = u.passing(args[0])
		}
		args = args[1:]
	}
	var from []*term
	for _, a := range args {
		from = append(from, u.passing(a))
	}
	method := strings.ToUpper(strings.TrimSuffix(c.method, "Form"))
	request := apply(c.method, from...)
	switch address, known := knownText(args[0]); {
	case c.method == "Do" || c.method == "RoundTrip":
		method, request = textAt(args[0].v, "Method"), from[0]
	case !known:
	case c.method == "Get" || c.method == "Head":
		request = requestTerm(method, address, nil, "", from...)
	case c.method == "PostForm" && !from[1].is(symbolic):
		form := url.Values{}
		if args[1].v.IsValid() {
			form = args[1].v.Interface().(url.Values)
		} else if form = formOf(from[1]); form == nil {
			break
		}
		request = requestTerm(method, address, []string{"Content-Type: application/x-www-form-urlencoded"}, form.Encode(), from...)
	case c.method == "Post":
		kind, known := knownText(args[1])
		if body, ok := unread(args[2].v); ok && known && (args[2].v.IsValid() || isNilTerm(args[2])) {
			request = requestTerm(method, address, []string{"Content-Type: " + kind}, body, from...)
		}
	}
	c.event = u.begin(&event{Kind: "http", Name: method, Effect: httpEffect(method)}, client, request)
}

// formOf reads a literal of url.Values.
func formOf(t *term) url.Values {
	form := url.Values{}
	for i := 0; t.op == opRecord && i < len(t.kids); i += 2 {
		for j := 1; j < len(t.kids[i+1].kids); j += 2 {
			value := t.kids[i+1].kids[j]
			if value.op != opConst || t.kids[i].op != opConst {
				return nil
			}
			form.Add(t.kids[i].name, value.name)
		}
	}
	return form
}
