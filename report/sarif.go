package report

import (
	"bufio"
	"strings"

	"github.com/bddup/bddup/internal/render/sarif"
	"github.com/bddup/bddup/pat"
)

func writeSARIF(w *bufio.Writer, r *pat.Result, o Options) {
	var rules []sarif.Object
	index := map[pat.Kind]int{}
	for i, k := range kinds {
		remedy := strings.ReplaceAll(k.Remedy, pat.KeepTag, "`"+pat.KeepTag+"`")
		help := sarif.Object{"text": k.Meaning + " " + k.Remedy, "markdown": k.Meaning + "\n\n" + remedy}
		id := string(k.Kind)
		usual := level(pat.Finding{Gates: !k.Advice}, "error", "warning", "note")
		index[k.Kind], rules = i, append(rules, sarif.Rule(id, "Duplicate scenario: "+id, k.Meaning, usual, help))
	}
	location := func(p pat.Place) sarif.Object {
		return sarif.Location(o.fromRoot(p), sarif.Object{"startLine": p.Line})
	}
	// Brackets in a message would make links, and braces placeholders.
	plain := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	hashes := map[string][]string{}
	shown := o.shown(r) // those that gate come first
	log := sarif.Log(o.Version, rules, []sarif.Object{}, len(shown))
	encodeWith(w, log, `      "results": `, shown[:min(len(shown), sarif.MaxResults)], func(f pat.Finding) any {
		if _, ok := hashes[f.Redundant.File]; !ok && o.Source != nil {
			hashes[f.Redundant.File] = sarif.LineHashes(o.Source(f.Redundant.File))
		}
		lineHash := f.Fingerprint + ":1"
		if known := hashes[f.Redundant.File]; f.Redundant.Line > 0 && f.Redundant.Line <= len(known) {
			lineHash = known[f.Redundant.Line-1]
		}
		return sarif.Object{
			"ruleId": f.Kind, "ruleIndex": index[f.Kind], "level": level(f, "error", "warning", "note"),
			"message":             sarif.Object{"text": plain.Replace(o.message(f)) + " See [the scenario to keep](1)."},
			"locations":           []sarif.Object{{"physicalLocation": location(f.Redundant)}},
			"relatedLocations":    []sarif.Object{{"id": 1, "physicalLocation": location(f.Keep), "message": sarif.Object{"text": "The scenario to keep."}}},
			"partialFingerprints": sarif.Object{"primaryLocationLineHash": lineHash, "bddup/v1": f.Fingerprint},
		}
	})
}
