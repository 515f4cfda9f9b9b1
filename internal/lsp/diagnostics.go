package lsp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/check/live"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/report"
)

// shown is what the editor has for a file.
type shown struct {
	marks       []live.Mark
	state       fileState
	diagnostics json.RawMessage
}

// A fileState has a version only if the file is open.
type fileState struct {
	open    bool
	version int
}

// A sheet is what a file should have.
type sheet struct {
	uri, text string
	marks     []live.Mark
	state     fileState
	uris      func(name string) string
}

// publish brings the views up to date, and sends the diagnostics of each file whose marks or text have changed.
func (s *server) publish() {
	if !s.stale {
		return
	}
	s.stale = false
	sheets, stays := s.sheets(), map[string]bool{}
	for _, sh := range sheets {
		stays[sh.uri] = true
	}
	// These go first, since an editor takes two spellings of a URI for one.
	for uri := range s.shown {
		if !stays[uri] {
			delete(s.shown, uri)
			s.notify("textDocument/publishDiagnostics", object{"uri": uri, "diagnostics": []diagnostic{}})
		}
	}
	for _, sh := range sheets {
		before, known := s.shown[sh.uri]
		same := known && sh.state == before.state
		if same && slices.Equal(sh.marks, before.marks) {
			continue
		}
		now := shown{sh.marks, sh.state, sh.diagnostics()}
		if s.shown[sh.uri] = now; same && bytes.Equal(now.diagnostics, before.diagnostics) {
			continue
		}
		params := object{"uri": sh.uri, "diagnostics": now.diagnostics}
		if sh.state.open {
			params["version"] = sh.state.version
		}
		s.notify("textDocument/publishDiagnostics", params)
	}
}

// sheets returns one for each document, and then for each other file with marks that is in the workspace,
// if there is one. Such a file goes by the innermost project that has it.
func (s *server) sheets() (sheets []sheet) {
	documents, taken := s.copyDocuments(), map[string]bool{}
	uris := map[*project]func(string) string{}
	for _, p := range s.projects {
		p.update(documents)
		uris[p] = s.uris(p)
	}
	for _, d := range documents {
		sh := sheet{uri: d.uri, text: d.text, state: fileState{true, d.version}, uris: uris[d.home]}
		if name := d.nameIn(d.home.view); name != "" {
			sh.marks = d.home.view.Marks(name)
		}
		sheets, taken[d.path] = append(sheets, sh), true
	}
	for _, real := range slices.Backward(slices.Sorted(maps.Keys(s.projects))) {
		p := s.projects[real]
		if p.view == nil {
			continue
		}
		for name, f := range p.view.Files {
			if path := p.view.PathOf(name); !taken[path] {
				taken[path] = true
				marks := p.view.Marks(name)
				if len(marks) > 0 && (len(s.folders) == 0 || s.folderOf(filepath.Join(p.dir, name)) != "") {
					sheets = append(sheets, sheet{uris[p](name), f.Content, marks, fileState{}, uris[p]})
				}
			}
		}
	}
	return sheets
}

func (sh sheet) diagnostics() json.RawMessage {
	l, all := linesOf(sh.text), make([]diagnostic, len(sh.marks))
	for i, m := range sh.marks {
		all[i] = diagnostic{
			Range: l.content(m.At.Line - 1), Severity: severity(m), Code: string(m.Kind), Source: "bddup",
			Message: describe(m), Related: []related{{locate(sh.uris, m.Twin), inert.Text(m.Twin.Name)}},
		}
	}
	encoded, _ := json.Marshal(all) // plain data
	return encoded
}

func locate(uris func(name string) string, p pat.Place) location {
	start := position{Line: p.Line - 1}
	return location{uris(p.File), span{start, start}}
}

func severity(m live.Mark) int {
	switch {
	case m.Waived != "":
		return hint
	case m.Gates && m.Role == live.Redundant:
		return warning
	}
	return information
}

func describe(m live.Mark) string {
	twin := named(m.Twin)
	var text string
	switch {
	case m.Role == live.Keeper && m.Proven:
		text = fmt.Sprintf("Repeated by %s. %s This one stays: %s.", twin, m.Reason, m.KeepReason)
	case m.Role == live.Keeper:
		text = fmt.Sprintf("Resembles %s, %.2f. This one stays: %s.", twin, m.Score, m.KeepReason)
	case m.Proven:
		text = fmt.Sprintf("Repeats %s. %s That one stays: %s.", twin, m.Reason, m.KeepReason)
	default:
		text = fmt.Sprintf("Resembles %s, %.2f. %s", twin, m.Score, m.Reason)
	}
	if m.Role != live.Keeper {
		text += report.Remarks(*m.Finding)
	}
	return inert.Text(text + " Compared by " + evidence(m.Traced) + ".")
}

func named(p pat.Place) string { return `"` + p.Name + `" (` + p.String() + ")" }

func evidence(traced bool) string {
	if traced {
		return "traces"
	}
	return "steps"
}
