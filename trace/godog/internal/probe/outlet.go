package probe

import (
	"io"
	"reflect"
	"strings"
)

// changesLive reports whether a library call writes to an object of
// production's, as a mock handler does to its reply.
func (u *unit) changesLive(c *call) bool {
	return writesToFirst(c) && (u.latest(c.args[0]).is(live) || c.inputs[0].is(live) || pointsTo(c.args[0].v, "os", "File") && c.inputs[0].is(observed))
}

// writesToFirst reports whether a library call puts data into its first operand.
func writesToFirst(c *call) bool {
	switch {
	case c.key() == "http.Error", c.key() == "http.NotFound", c.key() == "http.Redirect":
		return true
	case c.class != Mutating, strings.HasPrefix(c.method, "Read"), strings.HasPrefix(c.method, "Decode"):
		return false
	}
	return c.node.Callee != nil || strings.HasPrefix(c.method, "Fprint") || c.pkg == "net/http" || c.pkg == "io"
}

// writesOut reports whether a library call is given a file or a reply to write
// to. Its result, such as an encoder, then counts as that way out too.
func writesOut(c *call) bool {
	if c.class != Pure && c.class != Mutating {
		return false
	}
	operands := c.args
	if c.node.Callee != nil {
		operands = operands[1:]
	}
	for _, a := range operands {
		isOutlet := a.is(live) && !isTextBuffer(a.v) || a.is(observed) && pointsTo(a.v, "os", "File")
		if isOutlet && a.v.IsValid() && a.v.Type().Implements(writerType) && !readsOnly(c) {
			return true
		}
	}
	return false
}

var writerType = reflect.TypeOf((*io.Writer)(nil)).Elem()

// readsOnly reports whether a call that is given a file is one that reads it.
func readsOnly(c *call) bool {
	for _, verb := range []string{"Read", "Decode", "Scan", "Fscan"} {
		if strings.Contains(c.method, verb) {
			return true
		}
	}
	return c.key() == "io.Copy" // changesLive looks at its destination
}
