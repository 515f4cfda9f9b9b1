package trace

import "hash/maphash"

// Request is an HTTP request as it was sent, or what was done in a browser, without its
// values. It serves ranking alone: a request that is missing leaves no gap, so nothing may gate on one.
type Request struct {
	// Method is that of HTTP, in capitals, or a browser's action, such as "open", "click", "type" or "text".
	Method string
	// Route is the path and the sorted names of the query, as in "/users/{}?page&sort",
	// or the locator of a page's element. "{}" stands for data.
	Route string
	// Shape is a digest of the body's structure. It is empty if there was no body.
	Shape string
	// Status is that of the response, or 0 if none is known.
	Status int
}

func (x *writer) requests(s *Step) {
	for _, r := range s.Requests {
		x.tag("  <request", "/>\n", "method", r.Method, "route", r.Route,
			"shape", r.Shape, "status", positive(r.Status))
	}
}

func (x *reader) request() {
	r := Request{x.attr("method"), x.attr("route"), x.attr("shape"), x.optionalNumber("status")}
	x.requests.add(r, maphash.Bytes(seed, x.tag.raw))
}
