package record

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
)

const (
	suiteStream = `{"ev":"start","version":2,"id":"1","pid":1,"time":1,"dir":"."}
{"ev":"suite","scenarios":[{"dir":".","uri":"a.feature","line":2,"name":"A","language":"fr"},{"dir":".","uri":"a.feature","line":5}]}
{"ev":"function","id":1,"function":{"type":"p.T","name":"F"}}
{"ev":"block","id":1,"block":{"at":"p.go:1:1"}}
{"ev":"begin","scenario":{"dir":".","uri":"a.feature","line":2}}
{"ev":"step","step":{"role":"own","line":3,"keyword":"Soit","definition":"d","time":2,"calls":"1:0 1:1","events":[{"kind":"call","name":"F","input":"i","blocks":[1],"outputs":{"0":"x"},"time":2,"end":8},{"kind":"check","name":"c","input":"i","from":["0","@1"]}]}}
{"ev":"end","status":"passed","context":"c","time":9,"nanoseconds":5}
{"ev":"begin","scenario":{"dir":".","uri":"a.feature","line":5}}
{"ev":"step","step":{"role":"own","definition":"d","time":10,"calls":"1:0","gap":{"reason":"cut","detail":"x"}}}
{"ev":"end","status":"passed","context":"c","time":11,"nanoseconds":1,"stray":{"dir":".","uri":"a.feature","line":2}}
`
	childStream = `{"ev":"start","version":2,"id":"2","pid":1,"parent":"1","time":3,"dir":"."}
{"ev":"function","id":1,"function":{"type":"q","name":"G"}}
{"ev":"calls","time":4,"calls":"1:0"}
{"ev":"exit","time":5,"blocks":[1]}
`
)

func TestALineOutOfPlaceIsRefused(t *testing.T) {
	lines := strings.SplitAfter(suiteStream, "\n")
	for stream, want := range map[string]string{
		suiteStream:         "<nil>",
		lines[1]:            `line 1 of the probe's event stream is damaged: "suite" is out of place`,
		lines[0] + lines[5]: `line 2 of the probe's event stream is damaged: "step" is out of place`,
		strings.Replace(suiteStream, `"@1"`, `"1"`, 1): "line 6 of the probe's event stream is damaged: event 1 refers to a later",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "1.ndjson"), []byte(stream), 0o600); err != nil {
			t.Fatal(err)
		}
		streams := newStreams(dir)
		streams.poll()
		if streams.close(); !strings.HasPrefix(fmt.Sprint(streams.err), want) {
			t.Errorf("got %v, want %s", streams.err, want)
		}
	}
}

// FuzzStream requires that a stream is refused with its line, or gives traces that can be compared, stored and read again.
func FuzzStream(f *testing.F) {
	f.Add(suiteStream, childStream)
	f.Add(suiteStream[:len(suiteStream)/2], `{"ev":"start","version":3}`+"\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, suite, child string) {
		for name, content := range map[string]string{"1.ndjson": suite, "2.ndjson": child} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		streams := newStreams(dir)
		defer streams.close()
		if streams.poll(); streams.err != nil {
			if !strings.Contains(streams.err.Error(), "line ") {
				t.Errorf("the error has no line: %v", streams.err)
			}
			return
		}
		set, processes := &trace.Set{}, streams.take()
		files := newLocator(dir, &runner.Runner{Sees: runner.Values, Layout: runner.Layout{Copies: "out"}})
		for _, p := range processes {
			for _, e := range p.executions {
				e.Dir, e.URI = dir, "a.feature" // so that no other file is read
				s := e.scenario(files, p, processes, true)
				s.Look = 1
				set.Scenarios = append(set.Scenarios, s)
			}
		}
		pat.Semantic(set, pat.Options{})
		var stored bytes.Buffer
		if err := trace.Write(&stored, set); err != nil {
			t.Fatal(err)
		}
		if _, err := trace.Read("traces.xml", &stored); err != nil {
			t.Error(err)
		}
	})
}
