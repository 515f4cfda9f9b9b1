package wire

import (
	"cmp"
	"errors"
)

// A probe sends at most MaxRequests for a step, and of a body the first MaxBody bytes or characters.
const (
	MaxRequests = 50
	MaxBody     = 8 << 10
)

// Request is an HTTP request or a browser's action, with its values. It must not be stored.
type Request struct {
	Method, URL, Locator, ContentType, Body string
	// Unread is set if there is a body, and reading it would have used it up.
	Unread bool
	Status int
}

func (r *Request) validate() error {
	if r == nil {
		return errors.New("a request is null")
	}
	return cmp.Or(need(r.Method != "", "a request", "method"),
		need(r.Status >= 0, "a request", "a status of 0 or more"))
}
