package wire

import (
	"strings"
	"testing"
)

var sound = map[string]string{
	"start": `{"ev":"start","version":2,"id":"1","pid":7,"time":1,"dir":"."}`,
	"suite": `{"ev":"suite","scenarios":[{"suite":"","dir":".","uri":"a.feature","line":2,"name":""}]}`,
	"block": `{"ev":"block","id":1,"block":{"at":"a.go:1:1"}}`,
	"step": `{"ev":"step","step":{"role":"own","definition":"d","time":2,"gap":{"reason":"cut","detail":"x"},` +
		`"events":[{"kind":"call","name":"F","input":"i","from":["@0"]}],"requests":[{"method":"GET","url":"/"}]}}`,
	"end": `{"ev":"end","status":"passed","context":"c","time":9,"nanoseconds":0}`,
}

func TestSoundLinesAreRead(t *testing.T) {
	for ev, text := range sound {
		if l, err := Decode([]byte(text + "\n")); err != nil || l.Ev != ev {
			t.Errorf("%s: %+v, %v", ev, l, err)
		}
	}
}

func TestWhatIsUnknownOrMissingIsRefused(t *testing.T) {
	for _, c := range []struct{ line, old, new, want string }{
		{"start", `"start"`, `"hello"`, `"hello" is no known kind of line`},
		{"start", `"version":2`, `"version":1`, "version 1, not 2"},
		{"start", `"pid":7,`, ``, "start lacks pid"},
		{"start", `"."}`, `"."}{}`, "text follows"},
		{"suite", `"line":2,`, ``, "a scenario lacks line"},
		{"suite", `[{`, `[null,{`, "lacks a scenario"},
		{"block", `"at"`, `"writes"`, `unknown field "writes"`},
		{"step", `"own"`, `"mine"`, "no known role"},
		{"step", `"definition":"d",`, ``, "a step lacks definition"},
		{"step", `"cut"`, `"glue calls x"`, "no known reason for a gap"},
		{"step", `"call"`, `"implied"`, "no known kind of event"},
		{"step", `"input":"i",`, ``, "an event lacks input"},
		{"step", `"@0"`, `"first"`, "no reference to an event"},
		{"step", `"method":"GET",`, ``, "a request lacks method"},
		{"end", `"context":"c",`, ``, "end lacks context"},
		{"end", `,"nanoseconds":0`, ``, "end lacks nanoseconds"},
		{"end", `"status":"passed",`, ``, "no known status"},
	} {
		_, err := Decode([]byte(strings.Replace(sound[c.line], c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s for %s: got %v, want %q", c.line, c.new, c.old, err, c.want)
		}
	}
}
