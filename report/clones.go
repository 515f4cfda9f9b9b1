package report

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/cloneset"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
)

// CloneOptions adjust a report of code clones.
type CloneOptions struct {
	// Version is that of bddup, for the formats that name their tool.
	Version string
	// Colour allows terminal colours.
	Colour bool
	// Source, if set, returns the text of a file, or nothing.
	Source func(file string) string
	// FromRoot, if set, returns the path of a file from the root of its repository.
	FromRoot func(file string) string
}

var cloneFormats = map[string]func(*bufio.Writer, *cloneset.Result, CloneOptions){
	"text": writeClonesText, "json": writeClonesJSON, "sarif": writeClonesSARIF, "html": writeClonesHTML,
}

// CloneFormats returns the names that WriteClones takes.
func CloneFormats() []string { return slices.Sorted(maps.Keys(cloneFormats)) }

// WriteClones renders a result of package clone.
func WriteClones(w io.Writer, name string, r *cloneset.Result, o CloneOptions) error {
	write, ok := cloneFormats[name]
	if !ok {
		return fmt.Errorf("unknown format %q; choose one of %s", name, strings.Join(CloneFormats(), ", "))
	}
	if o.Source == nil {
		o.Source = func(string) string { return "" }
	}
	if o.FromRoot == nil {
		o.FromRoot = func(file string) string { return file }
	}
	out := bufio.NewWriter(w)
	write(out, r, o)
	return out.Flush()
}

// cloneTypes has type 1 first.
var cloneTypes = []struct{ Name, Meaning string }{
	{"exact", "The same code but for layout and comments."},
	{"renamed", "The same code but for names, types and literals."},
	{"edited", "Much the same code, with some added, removed, changed or moved."},
}

func writeClonesJSON(w *bufio.Writer, r *cloneset.Result, _ CloneOptions) {
	encode(w, struct {
		Version int `json:"version"`
		*cloneset.Result
	}{jsonVersion, r})
}

func describeClass(c cloneset.Class) string {
	text := fmt.Sprintf("type %d (%s)", c.Type, cloneTypes[c.Type-1].Name)
	if c.Similarity < 1 {
		text += fmt.Sprintf(", %d%% similar", int(100*c.Similarity+1e-6))
		if len(c.Fragments) > 2 {
			text += " in its loosest pair"
		}
	}
	return text
}

func writeClonesText(w *bufio.Writer, r *cloneset.Result, o CloneOptions) {
	for _, c := range r.Classes {
		printf(w, "%s\n", term.Paint(o.Colour, term.Yellow, plural(len(c.Fragments), r.Granularity)+", "+describeClass(c)))
		for _, f := range c.Fragments {
			printf(w, "  %s\n", strings.TrimSpace(term.Paint(o.Colour, term.Bold, inert.LineStart(f.String()))+"  "+inert.Text(f.Name)))
		}
		printf(w, "\n")
	}
	found := "No clones"
	if len(r.Classes) == 1 {
		found = "1 clone class"
	} else if len(r.Classes) > 1 {
		found = fmt.Sprintf("%d clone classes", len(r.Classes))
	}
	printf(w, "%s among %s in %s.\n", found, plural(r.Fragments, r.Granularity), plural(r.Files, "file"))
	if lost := unparsedSummary(r); lost != "" {
		printf(w, "%s --format json lists them.\n", lost)
	}
}

func unparsedSummary(r *cloneset.Result) string {
	var parts []string
	if partly := len(r.Unparsed) - r.UnparsedFiles; partly > 0 {
		parts = append(parts, fmt.Sprintf("%s parsed only in part, which left out at least %s.", plural(partly, "file"), plural(r.UnparsedFragments, r.Granularity)))
	}
	if r.UnparsedFiles > 0 {
		parts = append(parts, plural(r.UnparsedFiles, "file")+" could not be read.")
	}
	return strings.Join(parts, " ")
}

// maxRelated is how many of a class's other fragments a SARIF result points at.
const maxRelated = 20

// writeClonesSARIF gives a class of n fragments n-1 results, all pointing at its first.
func writeClonesSARIF(w *bufio.Writer, r *cloneset.Result, o CloneOptions) {
	var rules []object
	for i, t := range cloneTypes {
		help := t.Meaning + " Keep one copy, and pass in what differs."
		rules = append(rules, object{
			"id": fmt.Sprintf("clone-type-%d", i+1), "shortDescription": object{"text": "Code clone: " + t.Name},
			"fullDescription": object{"text": t.Meaning}, "help": object{"text": help, "markdown": help},
			"defaultConfiguration": object{"level": "note"},
			"properties":           object{"tags": []string{"maintainability", "duplicate-code"}},
		})
	}
	location := func(f cloneset.Fragment) object {
		return object{"artifactLocation": sarifArtifact(o.FromRoot(f.File)), "region": object{"startLine": f.Start, "endLine": f.End}}
	}
	hashes := map[string][]string{}
	results, total := []object{}, 0
	for _, c := range r.Classes {
		for _, f := range c.Fragments[1:] {
			if total++; total > maxSARIFResults {
				continue
			}
			var related []object
			for _, other := range c.Fragments[:min(len(c.Fragments), maxRelated)] {
				if other != f || len(related) == 0 {
					related = append(related, object{"id": len(related) + 1, "physicalLocation": location(other), "message": object{"text": "A copy."}})
				}
			}
			result := object{
				"ruleId": rules[c.Type-1]["id"], "ruleIndex": c.Type - 1, "level": "note",
				"message":   object{"text": fmt.Sprintf("One of %d like %ss, %s. See [the first](1).", len(c.Fragments), r.Granularity, describeClass(c))},
				"locations": []object{{"physicalLocation": location(f)}}, "relatedLocations": related,
			}
			if _, ok := hashes[f.File]; !ok {
				hashes[f.File] = lineHashes([]byte(o.Source(f.File)))
			}
			if known := hashes[f.File]; f.Start <= len(known) {
				result["partialFingerprints"] = object{"primaryLocationLineHash": known[f.Start-1]}
			}
			results = append(results, result)
		}
	}
	encode(w, sarifLog(o.Version, rules, results, total))
}
