package trace_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/bddup/bddup/trace"
)

// respell writes a document anew, as some other program might.
func respell(t *testing.T, document []byte, random *rand.Rand) string {
	t.Helper()
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var out strings.Builder
	out.WriteString(pick("", "\ufeff", "<?xml version='1.0'?>", "<!DOCTYPE traces [<!-- > -->]>"))
	for decoder := xml.NewDecoder(bytes.NewReader(document)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return out.String()
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			out.WriteString(pick("", "\r\n\t", "<!-- <call/> -->", "<?note a > b?>") + "<" + token.Name.Local)
			for _, i := range random.Perm(len(token.Attr)) {
				quote := pick(`"`, `"`, `"`, "'")
				out.WriteString(pick(" ", " ", " ", "\n  ") + token.Attr[i].Name.Local + pick("=", "=", "=", " = ") + quote)
				for _, r := range token.Attr[i].Value {
					if r < ' ' || strings.ContainsRune("&<"+quote, r) || random.IntN(50) == 0 {
						fmt.Fprintf(&out, pick("&#%d;", "&#x%X;"), r)
					} else {
						out.WriteRune(r)
					}
				}
				out.WriteString(quote)
			}
			out.WriteString(pick(">", ">", " >", "><![CDATA[ ]]>", ">&#10;"))
		case xml.EndElement:
			out.WriteString("</" + token.Name.Local + pick(">", "\n>"))
		}
	}
}

func TestAnySpellingLoads(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for seed := range 200 {
		set := sets.Example(seed)
		var stored bytes.Buffer
		if err := trace.Write(&stored, set); err != nil {
			t.Fatal(err)
		}
		document := respell(t, stored.Bytes(), random)
		got, err := trace.Read("t.xml", iotest.HalfReader(strings.NewReader(document)))
		if err != nil || !reflect.DeepEqual(got, set) {
			t.Fatalf("%s\nas %s\ngave %#v, %v", &stored, document, got, err)
		}
	}
}

// TestOnlyXMLLoads holds the quick way through plain tags to what encoding/xml accepts.
func TestOnlyXMLLoads(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	const marks = "<>/\"'&;= \n\x00\xff"
	whole, loaded := sample(t), 0
	for range 800 {
		document := bytes.Clone(whole)
		document[random.IntN(len(document))] = marks[random.IntN(len(marks))]
		if _, err := trace.Read("t.xml", bytes.NewReader(document)); err != nil {
			continue
		}
		loaded++
		if err := xml.Unmarshal(document, new(struct{})); err != nil {
			t.Fatalf("loaded, though %v:\n%s", err, document)
		}
	}
	if loaded < 100 {
		t.Errorf("only %d documents loaded", loaded)
	}
}

// endless repeats a text.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	const (
		top      = `<traces version="1">`
		scenario = top + `<scenario line="1" look="1" status="passed" nanoseconds="1">`
	)
	for _, c := range []struct{ start, again, want string }{
		{top + `<warning text="`, "a", "a tag or a text is longer than 16 MiB"},
		{top + `<!--`, ">", "a tag or a text is longer than 16 MiB"},
		{top, "\n", "over 16 MiB more space and comments than tags"},
		{top, `<root/>` + strings.Repeat(" ", 1000), "over 16 MiB more space and comments than tags"},
		{top, `<root/>`, "<traces> holds more than 100000 of <root>"},
		{scenario, `<step role="own">`, "<step> does not belong here"},
		{scenario + `<step role="own">`, `<call depth="0"/>`, "<step> holds more than 20000000 of <call>"},
	} {
		_, err := trace.Read("t.xml", io.MultiReader(strings.NewReader(c.start), &endless{text: strings.Repeat(c.again, 1000)}))
		if err == nil || !strings.HasPrefix(err.Error(), "t.xml:") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%.20s…: got %v, want %s", c.start, c.again, err, c.want)
		}
	}
}

func TestLinesAreCountedThroughALongFile(t *testing.T) {
	document := `<traces version="1">` + strings.Repeat("\n<warning text=\"a\"/>", 50_000) + "\n<call/>"
	if _, err := trace.Read("t.xml", strings.NewReader(document)); err == nil || !strings.HasPrefix(err.Error(), "t.xml:50002: ") {
		t.Errorf("got %v", err)
	}
}

func TestEqualStepsShareTheirLists(t *testing.T) {
	set, err := trace.Read("v1.xml", bytes.NewReader(sample(t)))
	if err != nil {
		t.Fatal(err)
	}
	a, b := set.Scenarios[0].Steps[2], set.Scenarios[1].Steps[2]
	if &a.Calls[0] != &b.Calls[0] || &a.Events[0] != &b.Events[0] {
		t.Error("each has its own copy")
	}
	if cap(a.Calls) != len(a.Calls) || cap(a.Events) != len(a.Events) {
		t.Error("appending to one would write into the other's memory")
	}
}
