package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/check/live"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/pat"
)

// The commands, and the kinds of code action. An edit is a command so that it is worked out when it is
// chosen: its twin may be gone since it was offered.
const (
	openTwin, deleteIt, foldIt, keepIt = "bddup.open", "bddup.delete", "bddup.fold", "bddup.keep"
	quickFix, rewrite                  = "quickfix", "refactor.rewrite"
)

var errStale = errors.New("the text has changed since this was offered, so nothing was done; ask for it again")

var seed = maphash.MakeSeed()

func (d *document) hash() string { return strconv.FormatUint(maphash.String(seed, d.text), 16) }

func (s *server) codeActions(m *message) (any, error) {
	p, err := decode[documentParams](m)
	d := s.documents[p.TextDocument.URI]
	if d == nil || err != nil {
		return []codeAction{}, err
	}
	focus := d.focus(d.home.view, p.Range.Start)
	if focus == nil {
		return []codeAction{}, nil
	}
	o := offer{document: *d, focus: focus, uris: s.uris(d.home), only: p.Context.Only}
	if s.client.Workspace.ApplyEdit {
		return s.aside(m, func(context.Context) func() (any, error) {
			actions := o.actions()
			return func() (any, error) { return actions, nil }
		})
	}
	// This editor takes edits only along with the offer.
	return s.afresh(m, d, p.Range.Start, func(focus *live.Focus) func() (any, error) {
		o.focus = focus
		actions := s.client.withEdits(o.actions(), &o.document, focus)
		return func() (any, error) { return actions, nil }
	})
}

// An offer is what can be done at one scenario.
type offer struct {
	document
	focus *live.Focus
	uris  func(name string) string
	// only has the kinds that are asked for, unless all are.
	only []string
}

func (o offer) wants(kind string) bool {
	covers := func(asked string) bool { return strings.HasPrefix(kind+".", asked+".") }
	return len(o.only) == 0 || slices.ContainsFunc(o.only, covers)
}

func (o offer) actions() []codeAction {
	actions, f := []codeAction{}, o.focus
	here := target{locate(o.uris, f.Place), o.hash()}
	add := func(kind, name string, t target, title string) {
		if title = inert.Text(title); o.wants(kind) {
			actions = append(actions, codeAction{Title: title, Kind: kind, Command: &command{title, name, []target{t}}})
		}
	}
	if f.Mark != nil {
		add(quickFix, openTwin, target{location: locate(o.uris, f.Mark.Twin)}, "Go to the twin, "+named(f.Mark.Twin))
	}
	what, tagged := "this scenario", "this scenario"
	if f.IsRow() {
		what, tagged = fmt.Sprint("the row at line ", f.Line), "these Examples"
	}
	if f.CanDelete() {
		add(quickFix, deleteIt, here, "Delete "+what+", which repeats "+named(f.Mark.Twin))
	}
	if o.wants(rewrite) {
		if _, rows := f.Fold(); rows > 0 {
			add(rewrite, foldIt, here, fmt.Sprintf("Fold %d scenarios into an outline", rows))
		}
	}
	if f.CanKeep() {
		add(quickFix, keepIt, here, "Tag "+tagged+" "+pat.KeepTag)
	}
	return actions
}

// withEdits puts edits in the place of their commands.
func (c capabilities) withEdits(actions []codeAction, d *document, f *live.Focus) []codeAction {
	done := []codeAction{}
	for _, a := range actions {
		if a.Command.Command == openTwin {
			done = append(done, a)
		} else if text, err := edit(a.Command.Command, f); err == nil {
			done = append(done, codeAction{Title: a.Title, Kind: a.Kind, Edit: c.workspaceEdit(d, text)})
		}
	}
	return done
}

// edit returns the text that a command makes of the focused file.
func edit(name string, f *live.Focus) (string, error) {
	switch name {
	case deleteIt:
		return f.Delete()
	case keepIt:
		return f.Keep()
	}
	if text, rows := f.Fold(); rows > 0 {
		return text, nil
	}
	return "", errors.New("these scenarios can no longer be folded; bddup fold says why")
}

func (c capabilities) workspaceEdit(d *document, text string) object {
	edits := []textEdit{editBetween(d.text, text)}
	if c.Workspace.WorkspaceEdit.DocumentChanges {
		versioned := object{"uri": d.uri, "version": d.version}
		return object{"documentChanges": []object{{"textDocument": versioned, "edits": edits}}}
	}
	return object{"changes": object{d.uri: edits}}
}

func (s *server) execute(m *message) (any, error) {
	c, err := decode[command](m)
	if err != nil || len(c.Arguments) != 1 || !slices.Contains([]string{openTwin, deleteIt, foldIt, keepIt}, c.Command) {
		return nil, &fault{invalidParams, "this is no command that bddup has offered"}
	}
	t := c.Arguments[0]
	if c.Command == openTwin {
		return nil, s.show(t.location)
	}
	d := s.documents[t.URI]
	if d == nil || d.hash() != t.Text {
		return nil, errStale
	}
	return s.afresh(m, d, t.Range.Start, func(focus *live.Focus) func() (any, error) {
		text, err := edit(c.Command, focus)
		return func() (any, error) {
			if err != nil {
				return nil, err
			}
			return nil, s.apply(d, text)
		}
	})
}

// afresh is aside for work at a scenario, once the disk has been read and all has been compared.
// It fails if any document changes meanwhile.
func (s *server) afresh(m *message, d *document, at position, work func(*live.Focus) func() (any, error)) (any, error) {
	home, edits, j := d.home, s.edits, s.newJob(d.home, true)
	own := &j.documents[slices.IndexFunc(j.documents, func(other document) bool { return other.uri == d.uri })]
	return s.aside(m, func(ctx context.Context) func() (any, error) {
		finish := func() (any, error) { return nil, errStale }
		if j.run(ctx); j.err == nil {
			if focus := own.focus(j.comparison.View(j.open), at); focus != nil {
				finish = work(focus)
			}
		}
		return func() (any, error) {
			if s.adopt(home, j); s.edits != edits {
				return nil, errStale
			}
			return finish()
		}
	})
}

func (s *server) apply(d *document, text string) error {
	if d.edited {
		return errStale
	}
	d.edited = true
	s.request("workspace/applyEdit", object{"edit": s.client.workspaceEdit(d, text)}, func(response *message) {
		var result struct{ Applied bool }
		if err := json.Unmarshal(response.Result, &result); err != nil || !result.Applied {
			d.edited = false
		}
	})
	return nil
}

func (s *server) show(l location) error {
	path := host.pathOf(l.URI)
	switch {
	case path == "":
		return &fault{invalidParams, "only a file can be opened"}
	case s.client.Window.ShowDocument.Support:
		s.request("window/showDocument", object{"uri": l.URI, "selection": l.Range, "takeFocus": true}, nil)
	default:
		s.tell(information, fmt.Sprintf("the twin is at %s:%d", path, l.Range.Start.Line+1))
	}
	return nil
}
