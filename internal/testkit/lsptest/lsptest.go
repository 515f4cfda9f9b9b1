// Package lsptest is an editor for tests and benchmarks: it drives a language server over real pipes.
package lsptest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
)

// Object is JSON.
type Object = map[string]any

// Position is as the protocol has it.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Range is as the protocol has it.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Diagnostic is as the protocol has it.
type Diagnostic struct {
	Range         Range
	Severity      int
	Code, Message string
	Related       []struct{ Location Location } `json:"relatedInformation"`
}

// Location is as the protocol has it.
type Location struct {
	URI   string
	Range Range
}

// Message is any that the server sends.
type Message struct {
	ID, Params, Result json.RawMessage
	Method             string
	Error              *struct {
		Code    int
		Message string
	}
}

// Editor holds what a server has said. It reads only while it waits for something.
type Editor struct {
	// Texts has the open documents, and Marks the diagnostics of any, by their URIs.
	Texts map[string]string
	Marks map[string][]Diagnostic
	// Others are the messages that are no diagnostics and no edits.
	Others []Message

	t                testing.TB
	cmd              *exec.Cmd
	in               io.WriteCloser
	messages         chan Message
	versions, marked map[string]int
	lastID           int
}

// Start starts a server, which ends with the test.
func Start(t testing.TB, cmd *exec.Cmd) *Editor {
	t.Helper()
	e := &Editor{
		Texts: map[string]string{}, Marks: map[string][]Diagnostic{}, t: t, cmd: cmd,
		messages: make(chan Message, 1<<12), versions: map[string]int{}, marked: map[string]int{},
	}
	out, err := cmd.StdoutPipe()
	e.must(err)
	e.in, err = cmd.StdinPipe()
	e.must(err)
	e.must(cmd.Start())
	go e.receive(bufio.NewReader(out))
	t.Cleanup(func() { e.Wait() })
	return e
}

func (e *Editor) must(err error) {
	if e.t.Helper(); err != nil {
		e.t.Fatal(err)
	}
}

func (e *Editor) receive(r *bufio.Reader) {
	defer close(e.messages)
	for {
		header, _ := textproto.NewReader(r).ReadMIMEHeader()
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		var m Message
		body := make([]byte, length)
		if _, err := io.ReadFull(r, body); err != nil || json.Unmarshal(body, &m) != nil {
			return
		}
		e.messages <- m
	}
}

// Wait closes the server's input, and returns its exit status.
func (e *Editor) Wait() int {
	_ = e.in.Close() // it may be closed
	for range e.messages {
	}
	_ = e.cmd.Wait() // the status tells
	return e.cmd.ProcessState.ExitCode()
}

// URI returns that of a path.
func URI(path ...string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(path...)}).String()
}

// Write sends bytes as they are.
func (e *Editor) Write(text string) {
	e.t.Helper()
	_, err := io.WriteString(e.in, text)
	e.must(err)
}

// Send frames a body.
func (e *Editor) Send(body string) {
	e.Write(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (e *Editor) send(m Object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	e.must(err)
	e.Send(string(body))
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	e.send(Object{"method": method, "params": params})
}

// Request returns the response, and reads its result into result unless that is nil.
func (e *Editor) Request(method string, params, result any) Message {
	e.t.Helper()
	e.lastID++
	e.send(Object{"id": e.lastID, "method": method, "params": params})
	m := e.Await(func(m Message) bool { return m.Method == "" && string(m.ID) == strconv.Itoa(e.lastID) })
	if result != nil && m.Error == nil {
		e.must(json.Unmarshal(m.Result, result))
	}
	return m
}

// Await returns the first message that is wanted, of those that it has not returned before.
func (e *Editor) Await(wants func(Message) bool) (found Message) {
	e.t.Helper()
	e.Until(func() bool {
		for i, m := range e.Others {
			if wants(m) {
				found, e.Others = m, append(e.Others[:i], e.Others[i+1:]...)
				return true
			}
		}
		return false
	})
	return found
}

// Until takes messages until a condition holds.
func (e *Editor) Until(holds func() bool) {
	e.t.Helper()
	for !holds() {
		select {
		case m, open := <-e.messages:
			if !open {
				e.t.Fatal("the server has ended")
			}
			e.take(m)
		case <-time.After(2 * time.Minute):
			e.t.Fatalf("the server says no more; its marks are %+v, and %d other messages", e.Marks, len(e.Others))
		}
	}
}

func (e *Editor) take(m Message) {
	var p struct {
		URI         string
		Version     int
		Diagnostics []Diagnostic
		Edit        WorkspaceEdit
	}
	switch m.Method {
	case "textDocument/publishDiagnostics":
		e.must(json.Unmarshal(m.Params, &p))
		e.Marks[p.URI], e.marked[p.URI] = p.Diagnostics, p.Version
	case "workspace/applyEdit":
		e.must(json.Unmarshal(m.Params, &p))
		e.Apply(p.Edit)
		e.send(Object{"id": m.ID, "result": Object{"applied": true}})
	default:
		e.Others = append(e.Others, m)
	}
}

// WorkspaceEdit is as the protocol has it.
type WorkspaceEdit struct {
	Changes         map[string][]textEdit
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version int
		}
		Edits []textEdit
	}
}

type textEdit struct {
	Range   Range
	NewText string
}

// Apply makes an edit that has one change to a document.
func (e *Editor) Apply(edit WorkspaceEdit) {
	for uri, edits := range edit.Changes {
		e.Replace(uri, edits[0].Range, edits[0].NewText)
	}
	for _, c := range edit.DocumentChanges {
		if c.TextDocument.Version != e.versions[c.TextDocument.URI] {
			e.t.Fatalf("the edit is for another version: %+v", c)
		}
		e.Replace(c.TextDocument.URI, c.Edits[0].Range, c.Edits[0].NewText)
	}
}

// Initialize begins as an editor that takes edits and shows documents and Markdown.
func (e *Editor) Initialize(folders ...string) {
	e.InitializeWith(Object{
		"workspace":    Object{"applyEdit": true, "workspaceEdit": Object{"documentChanges": true}},
		"textDocument": Object{"hover": Object{"contentFormat": []string{"markdown"}}},
		"window":       Object{"showDocument": Object{"support": true}},
	}, folders...)
}

// InitializeWith begins with other capabilities.
func (e *Editor) InitializeWith(capabilities Object, folders ...string) {
	var all []Object
	for _, dir := range folders {
		all = append(all, Object{"uri": URI(dir), "name": filepath.Base(dir)})
	}
	e.Request("initialize", Object{"rootUri": nil, "workspaceFolders": all, "capabilities": capabilities}, nil)
	e.Notify("initialized", Object{})
}

// Open opens a document, and waits for its marks.
func (e *Editor) Open(uri, text string) {
	e.t.Helper()
	e.Texts[uri] = text
	e.versions[uri]++
	e.Notify("textDocument/didOpen", Object{
		"textDocument": Object{"uri": uri, "languageId": "gherkin", "version": e.versions[uri], "text": text},
	})
	e.Marked(uri)
}

// Replace changes a document, whose lines end in LF or CRLF.
func (e *Editor) Replace(uri string, r Range, with string) {
	text := e.Texts[uri]
	e.Texts[uri] = text[:offset(text, r.Start)] + with + text[offset(text, r.End):]
	e.versions[uri]++
	e.Notify("textDocument/didChange", Object{
		"textDocument":   Object{"uri": uri, "version": e.versions[uri]},
		"contentChanges": []Object{{"range": r, "text": with}},
	})
}

func offset(text string, p Position) (at int) {
	for range p.Line {
		at += strings.IndexByte(text[at:], '\n') + 1
	}
	line, _, _ := strings.Cut(text[at:], "\n")
	return at + len(string(utf16.Decode(utf16.Encode([]rune(line))[:p.Character])))
}

// Type inserts a text, and returns the first marks that the server gives for the result.
func (e *Editor) Type(uri string, at Position, text string) []Diagnostic {
	e.t.Helper()
	e.Replace(uri, Range{at, at}, text)
	return e.Marked(uri)
}

// Marked waits for the marks of a document as it is.
func (e *Editor) Marked(uri string) []Diagnostic {
	e.t.Helper()
	e.Until(func() bool { return e.marked[uri] == e.versions[uri] })
	return e.Marks[uri]
}
