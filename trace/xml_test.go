package trace_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"pgregory.net/rapid"

	"github.com/bddup/bddup/trace"
)

// nasty makes what XML cannot hold, or changes unless it is escaped.
var nasty = rapid.Map(rapid.SliceOfN(rapid.OneOf(
	rapid.SampledFrom([]string{
		"<", ">", "&", `"`, "'", "&amp;", "&#0;", "]]>", "<!--", " ", "\t", "\n", "\r", "\r\n", "\x00", "\x1b", "\x7f", "\u0085", "\u2028",
		"\xff", "\xc3", "\xed\xa0\x80", "\xee\x80", "\ue000", "\ue041", "\ue0ff", "\ue100", "\ufffd", "\ufffe", "\uffff", "\U0010ffff",
	}),
	rapid.StringN(0, 3, -1),
	rapid.Map(rapid.Byte(), func(b byte) string { return string([]byte{b}) }),
), 0, 4), func(parts []string) string { return strings.Join(parts, "") })

// source draws the parts of a set.
type source struct {
	t *rapid.T
	// events counts those of the current scenario.
	events int
}

func (s *source) text() string { return nasty.Draw(s.t, "text") }

// word is text for the lists that are stored with spaces between.
func (s *source) word() string {
	return "w" + strings.Join(strings.Fields(strings.ReplaceAll(s.text(), "=", "")), "")
}

func (s *source) upTo(n int) int { return rapid.IntRange(0, n).Draw(s.t, "number") }

func oneOf[T any](s *source, values ...T) T { return values[s.upTo(len(values)-1)] }

func some[T any](s *source, draw func() T) (items []T) {
	for range s.upTo(3) {
		items = append(items, draw())
	}
	return items
}

func (s *source) scenario() trace.Scenario {
	s.events = 0
	return trace.Scenario{
		File: s.text(), Line: s.upTo(999), Name: s.text(), Tags: some(s, s.word), Suite: s.text(), Look: 1 + s.upTo(4),
		Status: oneOf(s, trace.Passed, trace.Failed, trace.Pending, trace.Undefined, trace.Ambiguous, trace.Skipped,
			trace.Interrupted, trace.NotRun),
		Duration: time.Duration(s.upTo(1 << 30)), Context: s.text(), Dir: s.text(), Position: s.upTo(9), Steps: some(s, s.step),
	}
}

func (s *source) step() trace.Step {
	return trace.Step{
		Role: oneOf(s, trace.Hook, trace.Background, trace.Own, trace.After), Line: s.upTo(999), Keyword: s.text(), Phase: s.text(),
		Text: s.text(), Argument: s.text(), Definition: s.text(), Concurrent: oneOf(s, false, true),
		Gap:   trace.Gap{Reason: oneOf(s, "", trace.Unfollowed, trace.Cut), Detail: s.text()},
		Calls: some(s, s.call), Events: some(s, s.event), Requests: some(s, s.request),
	}
}

func (s *source) request() trace.Request {
	return trace.Request{Method: s.text(), Route: s.text(), Shape: s.text(), Status: s.upTo(599)}
}

func (s *source) call() trace.Call {
	f := trace.Function{Type: s.text(), Name: s.text(), Params: s.text(), Results: s.text(), Overrides: s.text()}
	return trace.Call{Function: &f, Depth: s.upTo(9)}
}

func (s *source) event() trace.Event {
	e := trace.Event{
		Kind: oneOf(s, trace.Kinds...),
		Name: s.text(), Input: s.text(), Text: s.text(), Branches: some(s, s.text), Incidental: some(s, s.text),
		Outputs: some(s, func() trace.Output { return trace.Output{Name: s.word(), Digest: s.word()} }),
		From: some(s, func() trace.Ref {
			n := s.upTo(s.events)
			return trace.Ref{Event: n, State: n == s.events || oneOf(s, false, true)}
		}),
	}
	slices.Sort(e.Branches)
	slices.Sort(e.Incidental)
	s.events++
	return e
}

var sets = rapid.Custom(func(t *rapid.T) *trace.Set {
	s := &source{t: t}
	set := &trace.Set{Runner: s.text(), Settings: s.text(), Aborted: s.text(), Warnings: some(s, s.text), Scenarios: some(s, s.scenario)}
	if n := s.upTo(3); n > 0 {
		set.Shard = trace.Shard{Index: 1 + s.upTo(n-1), Count: n, Listing: s.text()}
		set.Sources = trace.Sources{Roots: some(s, s.text), Files: map[string]string{s.text(): s.text(), s.text(): s.text()}}
		set.Key, set.Sources.Keyed = trace.KeyID{Salt: s.text(), Check: s.text()}, map[string]bool{".env": true}
		set.Sources.Files[".env"] = s.text()
	}
	return set
})

func requireRoundTrip(t *testing.T, set *trace.Set) {
	t.Helper()
	var stored bytes.Buffer
	if err := trace.Write(&stored, set); err != nil {
		t.Fatal(err)
	}
	got, err := trace.Read("traces.xml", bytes.NewReader(stored.Bytes()))
	if err != nil || !reflect.DeepEqual(got, set) {
		t.Fatalf("wrote %#v\nas %s\nread %#v, %v", set, &stored, got, err)
	}
}

func TestRoundTrip(t *testing.T) {
	for seed := range 500 {
		requireRoundTrip(t, sets.Example(seed))
	}
}

// sample was written by bddup trace in format version 1. Never write it anew:
// it stands for the files that users have kept.
func sample(t testing.TB) []byte {
	content, err := os.ReadFile("testdata/v1.xml")
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestVersion1Loads(t *testing.T) {
	set, err := trace.Read("v1.xml", iotest.OneByteReader(bytes.NewReader(sample(t))))
	if err != nil {
		t.Fatal(err)
	}
	s := set.Scenarios[0]
	if set.Runner != "godog" || s.File != "features/cart.feature" || s.Line != 2 || s.Name != "Pears" || s.Status != trace.Passed {
		t.Errorf("the first scenario of %s is %+v", set.Runner, s)
	}
	var got []string
	for _, step := range s.Steps {
		if step.Role != trace.Own {
			continue
		}
		got = append(got, step.Text)
		for _, c := range step.Calls {
			got = append(got, c.Function.Signature())
		}
		for _, e := range step.Events {
			got = append(got, string(e.Kind))
		}
	}
	want := []string{
		"I add 2 pears", "example.com/shop/cart.Cart.Add(string, int)", "call",
		"the cart holds 2", "example.com/shop/cart.Cart.Count() int", "call", "check",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// v2.xml was written by bddup trace. Like the other sample, it is never written anew.
func TestVersion2Loads(t *testing.T) {
	content, err := os.ReadFile("testdata/v2.xml")
	if err != nil {
		t.Fatal(err)
	}
	set, err := trace.Read("v2.xml", bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	keyed := set.Sources.Keyed
	if set.Key.Salt == "" || set.Key.Check == "" || !keyed["testdata/pin.txt"] || keyed["go.mod"] {
		t.Errorf("the key is %+v, and seals %v", set.Key, set.Sources.Keyed)
	}
	var got []string
	for _, s := range set.Scenarios {
		got = append(got, fmt.Sprintf("%s:%d %s in %s, look %d, position %d",
			s.File, s.Line, s.Status, s.Dir, s.Look, s.Position))
	}
	want := []string{
		"features/a.feature:2 passed in ., look 1, position 1", "features/a.feature:6 passed in ., look 1, position 2",
		"features/a.feature:10 failed in ., look 1, position 3",
		"features/a.feature:2 passed in ., look 2, position 2", "features/a.feature:6 passed in ., look 2, position 1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	then := set.Scenarios[0].Steps[2]
	if check := then.Events[1]; then.Gap.Reason != "" || check.Kind != trace.KindCheck || check.From[0].Event != 2 {
		t.Errorf("the last step is %+v", then)
	}
}

// v2-usage.xml also says what each scenario used.
func TestVersion2WithUsageLoads(t *testing.T) {
	content, err := os.ReadFile("testdata/v2-usage.xml")
	if err != nil {
		t.Fatal(err)
	}
	set, err := trace.Read("v2-usage.xml", bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	empty := set.Basis.Outlines["cart/cart.go"].Bodies[2]
	if empty.From != 14 || slices.Contains(set.Scenarios[0].Used.Entered, empty.ID) ||
		!slices.Contains(set.Scenarios[2].Used.Entered, empty.ID) {
		t.Errorf("only the third scenario is to enter %+v", empty)
	}
	if between := set.Basis.Between; !between.Known || !slices.Equal(between.Files, []string{".", "features"}) {
		t.Errorf("between the scenarios, the suite used %+v", between)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	whole := bytes.TrimSpace(sample(t))
	for n := 0; n < len(whole); n += 1 + (len(whole)-n)/50 {
		if _, err := trace.Read("cut.xml", bytes.NewReader(whole[:n])); err == nil {
			t.Fatalf("the first %d of %d bytes were accepted", n, len(whole))
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	inStep := func(element string) string {
		return `<traces version="1"><scenario line="1" look="1" status="passed" nanoseconds="1"><step role="own">` +
			"\n" + element + "</step></scenario></traces>"
	}
	for document, want := range map[string]string{
		`{"traces": []}`:                            "t.xml:1: not a bddup trace file",
		`<traces/>`:                                 "t.xml:1: version of <traces>",
		`<traces version="3"/>`:                     "t.xml:1: the traces have format version 3",
		`<traces version="0"/>`:                     "t.xml:1: there is no format version 0",
		`<traces version="1"/>more`:                 "t.xml:1: the traces are cut off or damaged",
		`<traces version="1"></step></traces>`:      "t.xml:1: the traces are cut off or damaged",
		inStep(`event n="0" kind="call"/>`):         "t.xml:2: the traces are cut off or damaged",
		inStep("<call depth=\"0\" name=\"\x00\"/>"): "t.xml:2: the traces are cut off or damaged",
		inStep(`<call depth="0" name="&nbsp;"/>`):   "t.xml:2: the traces are cut off or damaged",
		inStep(`<call depth="0"/><call depth="0"><call depth="0"/></call>`): "t.xml:2: <call> does not belong here",
		`<traces version="1"/><traces version="1"/>`:                        "t.xml:1: two trace files were joined",
		`<traces version="1"><call/></traces>`:                              "t.xml:1: <call> does not belong here",
		inStep(`<call depth="-1"/>`):                                        "t.xml:2: depth of <call>",
		inStep(`<event n="1" kind="call"/>`):                                "t.xml:2: event 1 stands where event 0 should",
		inStep(`<event n="0" kind="dance"/>`):                               `t.xml:2: unknown kind "dance"`,
		inStep(`<event n="0" kind="call" from="0"/>`):                       "t.xml:2: event 0 refers to a later event",
		inStep(`<event n="0" kind="call" from="0"/>`):                       "t.xml:2: event 0 refers to a later event",
		inStep(`<event n="0" kind="set" branches="7"/>`):                    "t.xml:2: branch 7 is not declared",
	} {
		if _, err := trace.Read("t.xml", strings.NewReader(document)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", document, err, want)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteReportsFailure(t *testing.T) {
	if err := trace.Write(fullDisk{}, &trace.Set{}); !errors.Is(err, errFull) {
		t.Errorf("got %v, want %v", err, errFull)
	}
}

// FuzzRead requires that Read refuses a file by name, or gives a set that can be stored again.
func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	f.Add([]byte(`<traces version="1"><warning text="&#xE000;"/></traces>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		set, err := trace.Read("fuzz.xml", bytes.NewReader(content))
		if err == nil {
			requireRoundTrip(t, set)
		} else if !strings.HasPrefix(err.Error(), "fuzz.xml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
