// Package report renders the clones that were found. In every format the user's text stays text.
package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/sarif"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
)

// Options adjust a report of code clones.
type Options struct {
	// Version is that of bddup, for the formats that name their tool.
	Version string
	// Colour allows terminal colours.
	Colour bool
	// Source, if set, returns the text of a file, or nothing.
	Source func(file string) string
	// FromRoot, if set, returns the path of a file from the root of its repository.
	FromRoot func(file string) string
}

var formats = map[string]func(*strings.Builder, *clone.Result, Options){
	"text": writeText, "json": writeJSON, "sarif": writeSARIF, "html": writeHTML,
}

// Formats returns the names that Write takes.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// Write renders a result of package clone.
func Write(w io.Writer, name string, r *clone.Result, o Options) error {
	write, ok := formats[name]
	if !ok {
		return fmt.Errorf("unknown format %q; choose one of %s", name, strings.Join(Formats(), ", "))
	}
	if o.Source == nil {
		o.Source = func(string) string { return "" }
	}
	if o.FromRoot == nil {
		o.FromRoot = func(file string) string { return file }
	}
	var b strings.Builder
	write(&b, r, o)
	_, err := io.WriteString(w, b.String())
	return err
}

// cloneTypes has type 1 first.
var cloneTypes = []struct{ Name, Meaning string }{
	{"exact", "The same code but for layout and comments."},
	{"renamed", "The same code but for names, types and literals."},
	{"edited", "Much the same code, with some added, removed, changed or moved."},
}

// jsonVersion changes only if a field changes its meaning.
const jsonVersion = 1

func writeJSON(w *strings.Builder, r *clone.Result, _ Options) {
	fmt.Fprint(w, inert.JSON(struct {
		Version int `json:"version"`
		*clone.Result
	}{jsonVersion, r}))
}

func describeClass(c clone.Class) string {
	text := fmt.Sprintf("type %d (%s)", c.Type, cloneTypes[c.Type-1].Name)
	if c.Similarity < 1 {
		text += fmt.Sprintf(", %d%% similar", int(100*c.Similarity+1e-6))
		if len(c.Fragments) > 2 {
			text += " in its loosest pair"
		}
	}
	return text
}

func writeText(w *strings.Builder, r *clone.Result, o Options) {
	for _, c := range r.Classes {
		title := words.Plural(len(c.Fragments), r.Granularity) + ", " + describeClass(c)
		fmt.Fprintln(w, term.Paint(o.Colour, term.Yellow, title))
		for _, f := range c.Fragments {
			place := term.Paint(o.Colour, term.Bold, inert.LineStart(f.String()))
			fmt.Fprintf(w, "  %s\n", strings.TrimSpace(place+"  "+inert.Text(f.Name)))
		}
		fmt.Fprintln(w)
	}
	found := "No clones"
	if len(r.Classes) == 1 {
		found = "1 clone class"
	} else if len(r.Classes) > 1 {
		found = fmt.Sprintf("%d clone classes", len(r.Classes))
	}
	fmt.Fprintln(w, found, "among", words.Plural(r.Fragments, r.Granularity), "in", words.Plural(r.Files, "file")+".")
	if lost := unparsedSummary(r); lost != "" {
		fmt.Fprintf(w, "%s --format json lists them.\n", lost)
	}
}

func unparsedSummary(r *clone.Result) string {
	var parts []string
	if partly := len(r.Unparsed) - r.UnparsedFiles; partly > 0 {
		parts = append(parts, fmt.Sprintf("%s parsed only in part, which left out at least %s.",
			words.Plural(partly, "file"), words.Plural(r.UnparsedFragments, r.Granularity)))
	}
	if r.UnparsedFiles > 0 {
		parts = append(parts, words.Plural(r.UnparsedFiles, "file")+" could not be read.")
	}
	return strings.Join(parts, " ")
}

// maxRelated is how many of a class's other fragments a SARIF result points at.
const maxRelated = 20

// writeSARIF gives a class of n fragments n-1 results, all pointing at its first.
func writeSARIF(w *strings.Builder, r *clone.Result, o Options) {
	var rules []sarif.Object
	for i, t := range cloneTypes {
		help := t.Meaning + " Keep one copy, and pass in what differs."
		id, title := fmt.Sprintf("clone-type-%d", i+1), "Code clone: "+t.Name
		rules = append(rules, sarif.Rule(id, title, t.Meaning, "note", sarif.Object{"text": help, "markdown": help}))
	}
	location := func(f clone.Fragment) sarif.Object {
		return sarif.Location(o.FromRoot(f.File), sarif.Object{"startLine": f.Start, "endLine": f.End})
	}
	hashes := map[string][]string{}
	results, total := []sarif.Object{}, 0
	for _, c := range r.Classes {
		for _, f := range c.Fragments[1:] {
			if total++; total > sarif.MaxResults {
				continue
			}
			var related []sarif.Object
			for _, other := range c.Fragments[:min(len(c.Fragments), maxRelated)] {
				if other != f || len(related) == 0 {
					related = append(related, sarif.Related(len(related)+1, location(other), "A copy."))
				}
			}
			text := fmt.Sprintf("One of %d like %ss, %s.", len(c.Fragments), r.Granularity, describeClass(c))
			result := sarif.Object{
				"ruleId": rules[c.Type-1]["id"], "ruleIndex": c.Type - 1, "level": "note",
				"message":   sarif.Object{"text": text + " See [the first](1)."},
				"locations": []sarif.Object{{"physicalLocation": location(f)}}, "relatedLocations": related,
			}
			if _, ok := hashes[f.File]; !ok {
				hashes[f.File] = sarif.LineHashes([]byte(o.Source(f.File)))
			}
			if known := hashes[f.File]; f.Start <= len(known) {
				result["partialFingerprints"] = sarif.Object{"primaryLocationLineHash": known[f.Start-1]}
			}
			results = append(results, result)
		}
	}
	fmt.Fprint(w, inert.JSON(sarif.Log(o.Version, rules, results, total)))
}
