package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bddup/bddup/clone/cloneset"
	"github.com/bddup/bddup/internal/testkit/browsertest"
)

func renderClones(t *testing.T, format string, r *cloneset.Result, source func(string) string) string {
	t.Helper()
	var out strings.Builder
	if err := WriteClones(&out, format, r, CloneOptions{Source: source}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// hostileClones has a class for each hostile text, which is its file, its name and its code.
func hostileClones() *cloneset.Result {
	r := &cloneset.Result{Variant: "full", Granularity: "function"}
	for _, h := range hostileTexts {
		f := cloneset.Fragment{File: h.typed, Start: 1, End: 1, Name: h.typed}
		r.Classes = append(r.Classes, cloneset.Class{Type: 1, Similarity: 1, Fragments: []cloneset.Fragment{f, f}})
		r.Unparsed = append(r.Unparsed, cloneset.Unparsed{File: h.typed, Line: 1, Reason: h.typed})
	}
	return r
}

func TestCloneReportsKeepTextInert(t *testing.T) {
	for _, format := range CloneFormats() {
		out := renderClones(t, format, hostileClones(), func(file string) string { return file })
		if strings.ContainsAny(out, "\x1b\x00\r\u009b\u202e") || strings.Contains(out, "\n::") || strings.Contains(out, "##[") {
			t.Errorf("%s:\n%q", format, out)
		}
	}
}

func TestClonesSARIFMeetsItsSchema(t *testing.T) {
	schema := sarifSchema(t)
	for _, r := range []*cloneset.Result{hostileClones(), {}} {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(renderClones(t, "sarif", r, nil)))
		if err == nil {
			err = schema.Validate(document)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestClonesPage(t *testing.T) {
	r := hostileClones()
	class := cloneset.Class{Type: 3, Similarity: 0.75}
	for i := range maxPanes + 2 {
		class.Fragments = append(class.Fragments, cloneset.Fragment{File: fmt.Sprint("copy", i), Start: 2, End: 4})
	}
	r.Classes = slices.Insert(r.Classes, 0, class)
	p := browsertest.Open(t, renderClones(t, "html", r, func(file string) string {
		if strings.HasPrefix(file, "copy") {
			return "before\n\tf() {\n\t\treturn " + file + "\r\n\t}\nafter"
		}
		return file
	}))
	p.Resize(1300, 4000)
	wantTexts(t, p, ".type3 h2", "8 functions, type 3 (edited), 75% similar in its loosest pair")
	wantTexts(t, p, ".type3 mark", "copy0", "copy1", "copy2", "copy3", "copy4", "copy5")
	wantTexts(t, p, ".type3 summary", "2 functions without the code")
	if got := browsertest.Eval[string](p, `[...document.querySelector("figure").querySelectorAll("div")].map(d => d.dataset.line + d.textContent).join("|")`); got != "2f() {|3    return copy0|4}" {
		t.Errorf("the first pane has %q", got)
	}
	if !browsertest.Eval[bool](p, `(f => f[0].offsetTop == f[1].offsetTop && f[0].offsetLeft < f[1].offsetLeft)(document.querySelectorAll("figure"))`) {
		t.Error("the copies are not side by side")
	}
	p.Click("#type3")
	wantTexts(t, p, "figure:first-child b", seenTexts()...)
}
