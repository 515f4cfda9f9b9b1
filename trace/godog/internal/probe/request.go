package probe

import (
	"reflect"
	"slices"
	"strings"
)

// http.Get and http.Post make a request and give it to the default client, and a client
// that sets nothing is as good as that one. So each way of sending makes the same event.

const (
	replyOutput    = "reply"
	newRequestName = "net/http.NewRequest"
)

var standardMethods = strings.Fields("GET HEAD POST PUT PATCH DELETE CONNECT OPTIONS TRACE")

func (u *unit) newRequest(c *call) identity {
	args := c.args
	if len(args) == 3 {
		args = append([]*term{backgroundContext}, args...)
	}
	if !u.isTextOrNil(args[3]) {
		return nil
	}
	b := &construction{name: newRequestName, settable: []string{"Header"}}
	b.args = append(args[:4:4], apply("text", u.heldText(args[3]).or(word(""))))
	return ifUsed(func(values []reflect.Value) []*term {
		if !values[1].IsNil() {
			return []*term{apply("request", args[1], args[2]), apply("malformed", args[1], args[2])}
		}
		b.needs = u.provisionally(condition("wellFormed", args[1], args[2]).plus(extra))
		return append(u.plan(b)(values), b.needs)
	})
}

// request is what a client is given.
type request struct{ context, method, address, header, reader, body *term }

func (u *unit) send(c *call) identity {
	b := u.constructionOf(c.args[1])
	if b == nil || b.name != newRequestName {
		return nil
	}
	r := request{b.args[0], b.args[1], b.args[2], u.setting(b, "Header"), b.args[3], b.args[4].kids[0]}
	if now := u.heldText(r.reader); !isNilTerm(r.reader) && (now == nil || now.hash() != r.body.hash()) {
		return nil
	}
	u.check(b.needs)
	reply := u.sendRequest(c, c.args[0], r)
	c.reached = append(c.reached, c.args[1])
	return reply
}

// clientOf splits the operands of Get or Post, which are functions and methods too.
func clientOf(c *call) (client *term, args []*term) {
	if c.node.Callee != nil {
		return c.args[0], c.args[1:]
	}
	return nil, c.args
}

func (u *unit) get(c *call) identity {
	client, args := clientOf(c)
	method := word(strings.ToUpper(c.method))
	return u.sendRequest(c, client, request{backgroundContext, method, args[0], headerOf(), nilTerm, word("")})
}

func (u *unit) post(c *call) identity {
	client, args := clientOf(c)
	if !u.isTextOrNil(args[2]) {
		return nil
	}
	header, body := headerOf(word("Content-Type"), listOf("[]string", args[1:2])), u.heldText(args[2]).or(word(""))
	return u.sendRequest(c, client, request{backgroundContext, word("POST"), args[0], header, args[2], body})
}

func headerOf(kids ...*term) *term {
	t := apply(opRecord, kids...)
	t.typ, t.n = "net/http.Header", keyed
	return t
}

// isPlainClient reports whether a client does just what the default one does, and that has no settings.
func (f *follower) isPlainClient(client *term) bool {
	standard := pointee(defaultClient)
	if !standard.IsValid() || !standard.IsZero() || !pointsTo(unbox(defaultTransport.Elem()), "net/http", "Transport") {
		return false
	}
	if client == nil {
		return true
	}
	if client.op == opPeek && client.kids[0].name == "net/http.DefaultClient" {
		return defaultClient.Elem().Equal(client.v)
	}
	content := f.passing(client)
	return content.op == "&" && content.kids[0].op == opRecord && len(content.kids[0].kids) == 0
}

func (u *unit) sendRequest(c *call, client *term, r request) identity {
	operands := []*term{r.method, r.address, r.header, r.body}
	if r.context.op != opContext || r.context.name != backgroundContext.name {
		operands = append(operands, r.context)
	}
	reply := replyOutput
	if !u.isPlainClient(client) { // nothing is known of what its transport gives
		operands, reply = append(operands, client.or(nilTerm), truth(isNilTerm(r.reader))), "response"
	}
	w := &walk{follower: u.follower, handsOver: true}
	e := &event{Kind: "http", Name: "request"} // names are stored as they are, and a method is a run-time value
	if r.method.op == opConst && slices.Contains(standardMethods, r.method.name) {
		e.Name = r.method.name
	}
	inputs := w.all(operands)
	w.content(r.reader)
	u.begin(c, e, w.reached, inputs...)
	return func(values []reflect.Value) []*term {
		if len(values) > 0 {
			u.observe(e, statusOutput, fieldAt(values[0], "StatusCode"))
			e.streamed = textAt(values[0], "ContentLength") == "-1"
		}
		return []*term{e.output(reply), e.output("err")}
	}
}

// isReplyField reports whether t names a field of a reply that the client never changes.
func isReplyField(t *term) bool {
	return t.op == opAt && t.kids[0].op == opOutput && t.kids[0].name == replyOutput &&
		(t.kids[1].name == "StatusCode" || t.kids[1].name == "Status" || t.kids[1].name == "Body")
}

// replyOf returns the request of which t is the reply's body, or nil.
func (f *follower) replyOf(t *term) *event {
	if !isReplyField(t) || t.kids[1].name != "Body" {
		return nil
	}
	return f.events[t.kids[0].n]
}

// isReadBody reports whether t is a reply's body that glue has read. Closing that only ends the request.
func (f *follower) isReadBody(t *term) bool { return f.replyOf(t) != nil && f.replyOf(t).bodyRead }

// readBody starts the first reading of a reply's body, or reports that this is none.
func (u *unit) readBody(c *call, body *term) bool {
	if u.replyOf(body) == nil || u.isReadBody(body) {
		return false
	}
	u.replyOf(body).bodyRead = true
	u.begin(c, &event{Kind: "library", Name: "read the reply"}, nil, body)
	return true
}

func (u *unit) readAll(c *call) identity {
	if !u.readBody(c, c.args[0]) {
		return nil
	}
	u.endReply(c.args[0])
	return func(values []reflect.Value) []*term {
		if u.check(condition("ends", c.event.output("0")).plus(extra)); len(values) == 0 {
			return nil
		}
		u.observe(c.event, "0", values[0])
		whole := condition("whole", c.event.output("0")).plus(extra)
		return []*term{bytesOf(c.event.text("0", values[0])), errorUnless(values[1].IsNil(), whole)}
	}
}

func (u *unit) closeReply(c *call) identity {
	if !u.isReadBody(c.args[0]) {
		return nil
	}
	u.endReply(c.args[0])
	return results(nilTerm)
}

// endReply records that a request is over, which a handler that is still running would notice.
func (f *follower) endReply(body *term) {
	if e := f.replyOf(body); !e.bodyEnded {
		e.bodyEnded = true
		f.check(condition("isOver", e.output(replyOutput)).plus(extra))
	}
}

// settleReplies records the requests whose replies glue has begun to read, and left open.
func (f *follower) settleReplies() {
	for _, e := range f.events {
		if e.bodyRead && !e.bodyEnded {
			f.check(condition("staysOpen", e.output(replyOutput)).plus(extra))
		}
	}
}
