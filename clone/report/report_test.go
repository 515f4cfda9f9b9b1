package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bddup/bddup/clone"
	"github.com/bddup/bddup/internal/testkit/browsertest"
	"github.com/bddup/bddup/internal/testkit/reporttest"
)

func render(t *testing.T, format string, r *clone.Result, source func(string) string) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, r, Options{Source: source}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// hostileClones has a class for each hostile text, which is its file, its name and its code.
func hostileClones() *clone.Result {
	r := &clone.Result{Variant: "full", Granularity: "function"}
	for _, h := range reporttest.HostileTexts {
		f := clone.Fragment{File: h.Typed, Start: 1, End: 1, Name: h.Typed}
		r.Classes = append(r.Classes, clone.Class{Type: 1, Similarity: 1, Fragments: []clone.Fragment{f, f}})
		r.Unparsed = append(r.Unparsed, clone.Unparsed{File: h.Typed, Line: 1, Reason: h.Typed})
	}
	return r
}

func TestReportsKeepTextInert(t *testing.T) {
	for _, format := range Formats() {
		out := render(t, format, hostileClones(), func(file string) string { return file })
		if strings.ContainsAny(out, "\x1b\x00\r\u009b\u202e") || strings.Contains(out, "\n::") || strings.Contains(out, "##[") {
			t.Errorf("%s:\n%q", format, out)
		}
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	schema := reporttest.SARIFSchema(t)
	for _, r := range []*clone.Result{hostileClones(), {}} {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(render(t, "sarif", r, nil)))
		if err == nil {
			err = schema.Validate(document)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestPage(t *testing.T) {
	r := hostileClones()
	class := clone.Class{Type: 3, Similarity: 0.75}
	for i := range maxPanes + 2 {
		class.Fragments = append(class.Fragments, clone.Fragment{File: fmt.Sprint("copy", i), Start: 2, End: 4})
	}
	r.Classes = slices.Insert(r.Classes, 0, class)
	p := browsertest.Open(t, render(t, "html", r, func(file string) string {
		if strings.HasPrefix(file, "copy") {
			return "before\n\tf() {\n\t\treturn " + file + "\r\n\t}\nafter"
		}
		return file
	}))
	p.Resize(1300, 4000)
	reporttest.WantTexts(t, p, ".type3 h2", "8 functions, type 3 (edited), 75% similar in its loosest pair")
	reporttest.WantTexts(t, p, ".type3 mark", "copy0", "copy1", "copy2", "copy3", "copy4", "copy5")
	reporttest.WantTexts(t, p, ".type3 summary", "2 functions without the code")
	const lines = `[...document.querySelector("figure").querySelectorAll("div")]
		.map(d => d.dataset.line + d.textContent).join("|")`
	if got := browsertest.Eval[string](p, lines); got != "2f() {|3    return copy0|4}" {
		t.Errorf("the first pane has %q", got)
	}
	const sideBySide = `(f => f[0].offsetTop == f[1].offsetTop && f[0].offsetLeft < f[1].offsetLeft)
		(document.querySelectorAll("figure"))`
	if !browsertest.Eval[bool](p, sideBySide) {
		t.Error("the copies are not side by side")
	}
	p.Click("#type3")
	reporttest.WantTexts(t, p, "figure:first-child b", reporttest.SeenTexts()...)
}
