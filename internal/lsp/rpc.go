package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
)

// A message is a request, a notification if it has no ID, or a response if it has no method.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`

	// fault is set if the body was no message.
	fault *fault
}

// A fault is an error as JSON-RPC has it.
type fault struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (f *fault) Error() string { return f.Message }

// The codes of JSON-RPC and of the protocol.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	notInitialized = -32002
	cancelled      = -32800
	requestFailed  = -32803
)

// maxMessage has room for the largest feature file, with every byte escaped.
const maxMessage = 256 << 20

// readMessage returns an error only if no further message can be read. That is io.EOF between two.
func readMessage(r *bufio.Reader) (*message, error) {
	if _, err := r.Peek(1); err != nil {
		return nil, err
	}
	header, err := textproto.NewReader(r).ReadMIMEHeader()
	length, wrong := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil || wrong != nil || length < 0 || length > maxMessage {
		return nil, fmt.Errorf("a message on standard input lacks a Content-Length of up to %d MiB; "+
			"let an editor start bddup lsp, as docs/editors.md says", maxMessage>>20)
	}
	var body bytes.Buffer
	if _, err := io.CopyN(&body, r, length); err != nil {
		return nil, errors.New("standard input ended within a message")
	}
	return decodeMessage(body.Bytes()), nil
}

func decodeMessage(body []byte) *message {
	m := &message{}
	err := json.Unmarshal(body, m)
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax {
		return &message{fault: &fault{parseError, "the message is not JSON: " + err.Error()}}
	}
	if string(m.ID) == "null" {
		m.ID = nil
	}
	if err != nil || m.Method == "" && m.Result == nil && m.Error == nil {
		m.fault = &fault{invalidRequest, "the message is no request, notification or response"}
	}
	return m
}

// decode reads a message's parameters.
func decode[T any](m *message) (params T, err error) {
	if err := json.Unmarshal(m.Params, &params); err != nil {
		return params, &fault{invalidParams, fmt.Sprintf("the parameters of %s cannot be read: %v", m.Method, err)}
	}
	return params, nil
}

// object is JSON that is only written.
type object = map[string]any

// A sender writes messages. After an error it writes none.
type sender struct {
	to  io.Writer
	err error
	// waiting has what to do with the response to each request.
	waiting map[string]func(*message)
	lastID  int
}

func (s *sender) send(m object) {
	m["jsonrpc"] = "2.0"
	body, _ := json.Marshal(m) // plain data
	if s.err == nil {
		_, s.err = s.to.Write(append(fmt.Appendf(nil, "Content-Length: %d\r\n\r\n", len(body)), body...))
	}
}

func (s *sender) notify(method string, params any) {
	s.send(object{"method": method, "params": params})
}

// request calls then, unless that is nil, when the response comes.
func (s *sender) request(method string, params any, then func(*message)) {
	if s.lastID++; then != nil {
		s.waiting[strconv.Itoa(s.lastID)] = then
	}
	s.send(object{"id": s.lastID, "method": method, "params": params})
}

func (s *sender) reply(id json.RawMessage, result any, err error) {
	if err == nil {
		s.send(object{"id": id, "result": result})
		return
	}
	f, known := errors.AsType[*fault](err)
	if !known {
		f = &fault{requestFailed, err.Error()}
	}
	s.send(object{"id": id, "error": f})
}
