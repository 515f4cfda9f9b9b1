// Package lsp serves the Language Server Protocol: it shows what package live finds, and offers its edits.
//
// One goroutine owns all state, and answers a keystroke from the last comparison. Reading the disk,
// comparing everything and working out edits go on beside it, on copies. It writes no file and runs no suite.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/trace/runner"
)

// Options are what the server needs of the program around it.
type Options struct {
	Version string
	Runners runner.Set
	// Settings returns the options that bddup check has in a folder. It may be called from any goroutine.
	Settings func(dir string) (check.Options, error)
}

// ErrNoShutdown means that the client has left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown")

type server struct {
	Options
	sender
	ctx    context.Context
	client capabilities
	state  state
	// events are what other goroutines want done.
	events chan func()
	// cancels has the requests that are being answered aside, and turn lets one of them work at a time.
	cancels map[string]context.CancelFunc
	turn    chan struct{}

	folders   []string
	documents map[string]*document
	projects  map[string]*project
	// edits counts the changes to the documents. stale is set until the marks show the last change to anything.
	edits int
	stale bool
	shown map[string]shown
}

type state int

const (
	starting state = iota
	running
	shutDown
)

// Serve answers one client, until that says exit or the input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, o Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{
		Options: o, sender: sender{to: out, waiting: map[string]func(*message){}}, ctx: ctx,
		events: make(chan func()), cancels: map[string]context.CancelFunc{}, turn: make(chan struct{}, 1),
		documents: map[string]*document{}, projects: map[string]*project{}, shown: map[string]shown{},
	}
	messages, ended := receive(ctx, in)
	for s.err == nil {
		var due <-chan time.Time
		if s.state == running && len(messages) == 0 { // keystrokes that have piled up get one answer
			s.publish()
			due = time.After(s.startDue())
		}
		select {
		case m := <-messages:
			if m == nil && !errors.Is(*ended, io.EOF) {
				return *ended
			} else if m == nil || m.Method == "exit" {
				return s.leave()
			}
			s.handle(m)
		case event := <-s.events:
			event()
		case <-due:
		case <-ctx.Done():
			return s.leave()
		}
	}
	return s.err
}

// receive reads messages until it closes the channel. The error then says why.
func receive(ctx context.Context, in io.Reader) (<-chan *message, *error) {
	messages, ended := make(chan *message, 256), new(error)
	go func() {
		for r := bufio.NewReader(in); ; {
			m, err := readMessage(r)
			if *ended = err; err != nil {
				close(messages)
				return
			}
			select {
			case messages <- m:
			case <-ctx.Done():
				return
			}
		}
	}()
	return messages, ended
}

func (s *server) leave() error {
	if s.state != shutDown {
		return ErrNoShutdown
	}
	return nil
}

// post has the server's goroutine run an event.
func (s *server) post(event func()) {
	select {
	case s.events <- event:
	case <-s.ctx.Done():
	}
}

func (s *server) handle(m *message) {
	switch {
	case m.fault != nil:
		s.reply(m.ID, nil, m.fault)
	case m.Method == "":
		if then := s.waiting[string(m.ID)]; then != nil {
			delete(s.waiting, string(m.ID))
			then(m)
		}
	case m.ID != nil:
		if result, err := s.answer(m); !errors.Is(err, errLater) {
			s.reply(m.ID, result, err)
		}
	case s.state == running:
		if err := s.note(m); err != nil {
			s.notify("window/logMessage", object{"type": failure, "message": err.Error()})
		}
	}
}

func (s *server) answer(m *message) (any, error) {
	switch {
	case s.state == starting && m.Method == "initialize":
		return s.initialize(m)
	case s.state == starting:
		return nil, &fault{notInitialized, "initialize must come first"}
	case s.state == shutDown || m.Method == "initialize":
		return nil, &fault{invalidRequest, "it is too late for " + m.Method}
	}
	switch s.publish(); m.Method {
	case "shutdown":
		s.state = shutDown
		return nil, nil
	case "textDocument/hover":
		return s.hover(m)
	case "textDocument/codeAction":
		return s.codeActions(m)
	case "workspace/executeCommand":
		return s.execute(m)
	}
	return nil, &fault{methodNotFound, "bddup has no " + m.Method}
}

func (s *server) note(m *message) error {
	switch m.Method {
	case "initialized":
		s.watch()
	case "textDocument/didOpen":
		return s.open(m)
	case "textDocument/didChange":
		return s.change(m)
	case "textDocument/didClose":
		return s.close(m)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.readSoon()
	case "workspace/didChangeWorkspaceFolders":
		return s.changeFolders(m)
	case "$/cancelRequest":
		p, err := decode[struct{ ID json.RawMessage }](m)
		if cancel := s.cancels[string(p.ID)]; cancel != nil {
			cancel()
		}
		return err
	}
	return nil
}

func (s *server) initialize(m *message) (any, error) {
	p, err := decode[initializeParams](m)
	// A capability of the wrong type is none. Lua has one value for an empty list and an empty object.
	if err != nil && !json.Valid(m.Params) {
		return nil, err
	}
	if s.state, s.client = running, p.Capabilities; len(p.WorkspaceFolders) == 0 {
		p.WorkspaceFolders = []folder{{p.RootURI}}
	}
	s.addFolders(p.WorkspaceFolders)
	const incremental = 2
	return object{
		"serverInfo": object{"name": "bddup", "version": s.Version},
		"capabilities": object{
			"textDocumentSync":       object{"openClose": true, "change": incremental, "save": true},
			"hoverProvider":          true,
			"codeActionProvider":     object{"codeActionKinds": []string{quickFix, rewrite}},
			"executeCommandProvider": object{"commands": []string{openTwin, deleteIt, foldIt, keepIt}},
			"workspace":              object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		},
	}, nil
}

// watch asks to hear of changes sooner than the next reading of the disk would show them.
func (s *server) watch() {
	if s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		s.request("client/registerCapability", object{"registrations": []object{{
			"id": "files", "method": "workspace/didChangeWatchedFiles",
			"registerOptions": object{"watchers": []object{{"globPattern": "**/{*.feature,*.feature.md,.bddup*}"}}},
		}}}, nil)
	}
}

func (s *server) tell(severity int, text string) {
	s.notify("window/showMessage", object{"type": severity, "message": "bddup: " + inert.Text(text)})
}

// errLater stands in for the answer to a request that went aside.
var errLater = errors.New("the answer comes later")

// aside answers a request without holding up keystrokes. work must use no state of the server's.
// What it returns runs in the server's goroutine, and gives the answer.
func (s *server) aside(m *message, work func(context.Context) func() (any, error)) (any, error) {
	ctx, cancel := context.WithCancel(s.ctx)
	s.cancels[string(m.ID)] = cancel
	go func() {
		var finish func() (any, error)
		if s.turn <- struct{}{}; ctx.Err() == nil {
			finish = work(ctx)
		}
		<-s.turn
		s.post(func() {
			defer cancel()
			if delete(s.cancels, string(m.ID)); ctx.Err() != nil || s.state != running {
				s.reply(m.ID, nil, &fault{cancelled, "the request was cancelled"})
				return
			}
			result, err := finish()
			s.reply(m.ID, result, err)
		})
	}()
	return nil, errLater
}
