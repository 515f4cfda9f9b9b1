package probe

import (
	"bytes"
	"io"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// The overlay makes net/http tell of requests, for ranking. Nothing here makes an event,
// leaves a gap or changes what the rest of the probe knows, so no verdict depends on it.
//
// A client's request is seen as it is sent. A handler that is called directly passes no
// place that all share, so a recorder's answer is paired with a request that was built and not sent.

// These are the stream's bounds.
const (
	maxRequests = 50
	maxBody     = 8 << 10
)

// sentRequest is a request as the stream has it.
type sentRequest struct {
	Method      string `json:"method"`
	URL         string `json:"url"`
	ContentType string `json:"contentType,omitempty"`
	Body        string `json:"body,omitempty"`
	Unread      bool   `json:"unread,omitempty"`
	Status      int    `json:"status,omitempty"`
}

// unsentRequest is a request as it was when it was built, before a handler used its body up.
type unsentRequest struct {
	sentRequest
	request   any
	goroutine uint64
	segment   *segment
}

// traffic is what a scenario's requests are waiting for. mu guards it.
type traffic struct {
	unsent []unsentRequest
	// sending counts the requests under way, and silent the segment's recorders that have no answer.
	sending, silent int
}

// Hooks are what the overlay gives to net/http.
var Hooks = struct {
	Built    func(request any)
	Sending  func(request any) (done func(response any))
	Recorder func()
	Answered func(status int)
}{requestBuilt, requestSending, recorderMade, recorderAnswered}

// withSender calls f under mu, if the calling goroutine works for a scenario.
// It decides as charged does, but takes no notes.
func withSender(f func(*scenario)) {
	mu.Lock()
	defer mu.Unlock()
	defer func() { _ = recover() }() // the request goes unreported
	if current == nil {
		return
	}
	switch origin := births[profileLabels()]; {
	case origin == current, origin != nil && current.awaitsReply, origin == nil && !calledBy("testing.tRunner"):
		f(current)
	}
}

func (seg *segment) addRequest(r sentRequest) *sentRequest {
	if len(seg.Requests) < maxRequests {
		seg.Requests = append(seg.Requests, &r)
	}
	return &r
}

func requestBuilt(request any) {
	withSender(func(s *scenario) {
		id := goroutineID()
		if g := goroutines[id]; g != nil && g.depth > 0 {
			return // it is production's, and no recorder answers it
		}
		t := &s.traffic
		t.unsent = append(t.unsent, unsentRequest{readRequest(request), request, id, s.segment()})
		t.unsent = t.unsent[max(0, len(t.unsent)-maxRequests):]
	})
}

func requestSending(request any) (done func(response any)) {
	done = func(any) {}
	withSender(func(s *scenario) {
		r, t := s.segment().addRequest(readRequest(request)), &s.traffic
		// What is sent is often a copy of what was built, with a context or a query.
		t.unsent = slices.DeleteFunc(t.unsent, func(u unsentRequest) bool {
			return u.request == request || u.Method == r.Method && strings.HasPrefix(r.URL, u.URL)
		})
		t.sending++
		done = func(response any) {
			mu.Lock()
			defer mu.Unlock()
			t.sending--
			if status := fieldAt(reflect.ValueOf(response), "StatusCode"); status.IsValid() {
				r.Status = max(0, int(status.Int()))
			}
		}
	})
	return done
}

func recorderMade() {
	withSender(func(s *scenario) {
		if s.traffic.sending == 0 { // else it is a transport's
			s.traffic.silent++
		}
	})
}

// recorderAnswered takes the goroutine's first request of the last step in which it built
// any. The request of another goroutine could change while it is read.
func recorderAnswered(status int) {
	withSender(func(s *scenario) {
		t, id, at := &s.traffic, goroutineID(), -1
		for i, u := range t.unsent {
			if u.goroutine == id && (at < 0 || u.segment != t.unsent[at].segment) {
				at = i
			}
		}
		if at < 0 || t.sending > 0 {
			return
		}
		built, r := t.unsent[at], readRequest(t.unsent[at].request)
		if built.Body != "" {
			r.Body, r.Unread = built.Body, false
		}
		r.Status = max(0, status)
		s.segment().addRequest(r)
		t.unsent, t.silent = slices.Delete(t.unsent, at, at+1), t.silent-1
	})
}

// settle reports the requests of a segment whose handlers wrote nothing, or ran on
// another goroutine. The caller holds mu.
func (t *traffic) settle(segments []*segment) {
	t.unsent = slices.DeleteFunc(t.unsent, func(u unsentRequest) bool {
		served := t.silent > 0 && u.segment == segments[len(segments)-1]
		if served {
			u.segment.addRequest(u.sentRequest)
			t.silent--
		}
		return served
	})
	t.silent = 0
}

// readRequest uses reflection, since a suite without net/http is not to link it.
func readRequest(request any) sentRequest {
	v := reflect.ValueOf(request)
	r := sentRequest{Method: textAt(v, "Method")}
	if r.Method == "" {
		r.Method = "GET"
	}
	if address := fieldAt(v, "URL").Interface().(*url.URL); address != nil {
		r.URL = address.String()
	}
	if types := fieldAt(v, "Header").MapIndex(reflect.ValueOf("Content-Type")); types.IsValid() && types.Len() > 0 {
		r.ContentType = types.Index(0).String()
	}
	body := fieldAt(v, "Body")
	text, held := peekBody(body, 0)
	r.Body, r.Unread = text, !held && !body.IsNil() && body.Elem().Type().Size() > 0 // http.NoBody has no size
	return r
}

var (
	readerType        = reflect.TypeOf((*io.Reader)(nil)).Elem()
	bufferType        = reflect.TypeOf(bytes.Buffer{})
	bytesReaderType   = reflect.TypeOf(bytes.Reader{})
	stringsReaderType = reflect.TypeOf(strings.Reader{})
)

// peekBody returns the start of what a reader holds in memory, also through the
// readers that wrap it. It calls no method, so nothing is used up.
func peekBody(reader reflect.Value, depth int) (text string, held bool) {
	const maxWrappers = 5
	v := pointee(reader)
	if v.Kind() != reflect.Struct || depth > maxWrappers {
		return "", false
	}
	start := func(b []byte) string { return string(b[:min(len(b), maxBody)]) }
	switch v.Type() {
	case bufferType:
		return start(v.FieldByName("buf").Bytes()[v.FieldByName("off").Int():]), true
	case bytesReaderType:
		return start(v.FieldByName("s").Bytes()), true
	case stringsReaderType:
		text = v.FieldByName("s").String()
		return text[:min(len(text), maxBody)], true
	}
	for i := 0; i < v.NumField() && text == ""; i++ {
		if v.Field(i).Type().Implements(readerType) {
			inner, ok := peekBody(v.Field(i), depth+1)
			text, held = inner, held || ok
		}
	}
	return text, held
}
