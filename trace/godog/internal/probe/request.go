package probe

import (
	"net/url"
	"reflect"
	"sort"
	"strconv"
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
	extras := w.offWire(p.v, len(body))
	if context := contextOf(history, map[*term]bool{}); context != nil {
		extras = append(extras, context)
	}
	if len(extras) > 0 {
		return apply("wire", append(extras, t)...)
	}
	return t
}

// offWire lists what glue has set in a request besides its text. A handler that
// is called directly sees all of it.
func (w *walk) offWire(request reflect.Value, length int) (extras []*term) {
	usual := map[string]string{"RemoteAddr": "192.0.2.1:1234", "ContentLength": strconv.Itoa(length), "Proto": "HTTP/1.1"}
	for _, name := range []string{"RemoteAddr", "ContentLength", "Proto", "TransferEncoding", "Form", "PostForm", "Trailer", "TLS", "otherValues"} {
		v := unseal(fieldAt(request, name))
		if !v.IsValid() || v.IsZero() {
			continue
		}
		// httptest does not know the length of every kind of body.
		if text, ok := scalarText(v); !ok || text != usual[name] && (text != "-1" || length > 0) {
			extras = append(extras, word(name), word(exactDigest(v).String()))
		}
	}
	return extras
}

// contextOf finds a context that carries something among the calls that made a request.
func contextOf(t *term, seen map[*term]bool) *term {
	switch {
	case t.op == "context.WithValue", t.op == "context.WithCancel":
		return t
	case strings.HasSuffix(t.op, "mux.SetURLVars"):
		return t.kids[1]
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
	if strings.Contains(head, "Content-Type: application/json") {
		body = tidyJSON(body)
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
		args, client = args[1:], u.client(args[0])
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
		if form := formOf(from[1]); form != nil {
			request = requestTerm(method, address, []string{"Content-Type: application/x-www-form-urlencoded"}, form.Encode(), from...)
		}
	case c.method == "Post":
		kind, known := knownText(args[1])
		if body, ok := unread(args[2].v); ok && known && (args[2].v.IsValid() || isNilTerm(args[2])) {
			request = requestTerm(method, address, []string{"Content-Type: " + kind}, body, from...)
		}
	}
	name := method
	if !standardMethods[name] {
		name = "request" // names are stored as they are, and this one is a run-time value
	}
	c.event = u.begin(&event{Kind: "http", Name: name, Effect: httpEffect(method)}, client, request)
}

var standardMethods = set(`GET HEAD POST PUT PATCH DELETE CONNECT OPTIONS TRACE`)

// client is the term of what sends a request, or nil if it does no more than send.
func (u *unit) client(t *term) *term {
	if isPlainClientLiteral(t) {
		return nilTerm
	}
	if !pointsTo(t.v, "net/http", "Client") {
		return u.passing(t)
	}
	transport, jar := unbox(fieldAt(t.v, "Transport")), unbox(fieldAt(t.v, "Jar"))
	switch plain := fieldAt(t.v, "CheckRedirect").IsNil() && isPlainTransport(transport); {
	case plain && isNil(jar):
		return nilTerm
	case pointsTo(jar, "net/http/cookiejar", "Jar"):
		return apply("client", u.passing(t), u.load(u.deref(u.discoverObject(jar))))
	}
	return u.passing(t)
}

// isPlainClientLiteral recognises a client that is in no variable, and sets a timeout at most.
func isPlainClientLiteral(t *term) bool {
	if t.op != opFresh || t.v.IsValid() || len(t.kids) != 1 || t.kids[0].op != "new" {
		return false
	}
	fields := t.kids[0].kids[0]
	return fields.typ == "http.Client" && (len(fields.kids) == 0 || len(fields.kids) == 2 && fields.kids[0].name == "Timeout")
}

// discoverObject finds the term of a pointer that a library's object holds.
func (f *follower) discoverObject(v reflect.Value) *term {
	if t, ok := f.pointers[referenceCell(v)]; ok {
		return t
	}
	return constant(v)
}

func isPlainTransport(v reflect.Value) bool {
	if !pointsTo(v, "net/http", "Transport") {
		return isNil(v)
	}
	for _, field := range []string{"Certificates", "GetClientCertificate", "MaxVersion", "CipherSuites", "ServerName"} {
		if setting := fieldAt(v, "TLSClientConfig", field); setting.IsValid() && !setting.IsZero() {
			return false
		}
	}
	return fieldAt(v, "DisableCompression").IsZero()
}

// keepCookies notes that a client's jar holds what a reply gave it, so that two
// users' clients differ although they were made alike.
func (u *unit) keepCookies(c *call, reply reflect.Value) {
	jar := unbox(fieldAt(c.args[0].v, "Jar"))
	if !pointsTo(jar, "net/http/cookiejar", "Jar") {
		return
	}
	for ; pointee(reply).IsValid(); reply = fieldAt(reply, "Request", "Response") { // back through the redirects
		if fieldAt(reply, "Header").MapIndex(reflect.ValueOf("Set-Cookie")).IsValid() {
			u.remember(u.deref(constant(jar)), c.event.output("cookies"))
		}
	}
}

// formOf reads the content of a url.Values. It returns nil if a part is unknown.
func formOf(t *term) url.Values {
	if t.op != opRecord {
		return nil
	}
	form := url.Values{}
	for i := 0; i < len(t.kids); i += 2 {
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
