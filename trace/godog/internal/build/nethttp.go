package build

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// Every client library ends in net/http, so the overlay hears of requests there. Wrapping
// http.DefaultTransport would miss other transports, and the suite could tell.
//
// net/http imports a package of hooks and not the probe: a program without probes stays
// without, and what depends on net/http is not compiled again for each version of bddup.

const (
	hooksPath = "bdduphttp"
	hooks     = `package bdduphttp

var (
	Built    = func(request any) {}
	Sending  = func(request any) (done func(response any)) { return func(any) {} }
	Recorder = func() {}
	Answered = func(status int) {}
)
`
	setHooks = `package probe

import "bdduphttp"

func init() {
	if active {
		bdduphttp.Built, bdduphttp.Sending = Hooks.Built, Hooks.Sending
		bdduphttp.Recorder, bdduphttp.Answered = Hooks.Recorder, Hooks.Answered
	}
}
`
)

var packageClause = regexp.MustCompile(`(?m)^package \w+`)

// httpHooks says what to put after which text of a file. No line moves.
var httpHooks = []struct{ file, after, hook string }{
	{
		"client.go", `\nfunc send\(ireq \*Request, .*\) \(resp \*Response, .*\{`,
		"defer bdduphttp.Sending(ireq)(&resp);",
	},
	{
		"request.go", `(?s)\nfunc NewRequestWithContext\(.*?\n\treq := &Request\{.*?\n\t\}`,
		"; defer bdduphttp.Built(req)",
	},
	{
		"httptest/httptest.go", `\n\treq\.Close = false`,
		"; defer bdduphttp.Built(req)",
	},
	{
		"httptest/recorder.go", `\nfunc NewRecorder\(\) \*ResponseRecorder \{`,
		"bdduphttp.Recorder();",
	},
	{
		"httptest/recorder.go", `\nfunc \(rw \*ResponseRecorder\) WriteHeader\(code int\) \{`,
		"if !rw.wroteHeader { bdduphttp.Answered(code) };",
	},
}

// hookHTTP adds the files that report requests. Those serve only ranking, so a
// place that a version of Go lacks is left out.
func hookHTTP(files map[string][]byte, goroot string) {
	src := filepath.Join(goroot, "src")
	files[filepath.Join(src, hooksPath, "hooks.go")] = []byte(hooks)
	files[filepath.Join(src, instrument.ProbePath, "start_http.go")] = []byte(setHooks)
	for _, h := range httpHooks {
		path := filepath.Join(src, "net", "http", h.file)
		source := files[path]
		if source == nil {
			source, _ = os.ReadFile(path)
			source = insertAfter(source, packageClause, `; import "`+hooksPath+`"`)
		}
		if hooked := insertAfter(source, regexp.MustCompile(h.after), h.hook); hooked != nil {
			files[path] = hooked
		}
	}
}

// insertAfter returns nil if nothing matches.
func insertAfter(source []byte, pattern *regexp.Regexp, text string) []byte {
	at := pattern.FindIndex(source)
	if at == nil {
		return nil
	}
	return slices.Concat(source[:at[1]], []byte(text), source[at[1]:])
}
