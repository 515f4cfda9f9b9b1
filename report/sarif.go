package report

import (
	"bufio"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/bddup/bddup/pat"
)

type object = map[string]any

// maxSARIFResults is the most that GitHub takes in one run. It rejects a file with more.
const maxSARIFResults = 25_000

func writeSARIF(w *bufio.Writer, r *pat.Result, o Options) {
	level := map[bool]string{true: "error", false: "note"}
	var rules []object
	index := map[pat.Kind]int{}
	for i, k := range kinds {
		index[k.Kind], rules = i, append(rules, object{
			"id": k.Kind, "shortDescription": object{"text": "Duplicate scenario: " + string(k.Kind)},
			"fullDescription":      object{"text": k.Meaning},
			"help":                 object{"text": k.Meaning + " " + k.Remedy, "markdown": k.Meaning + "\n\n" + strings.ReplaceAll(k.Remedy, pat.KeepTag, "`"+pat.KeepTag+"`")},
			"defaultConfiguration": object{"level": level[!k.Advice]},
			"properties":           object{"tags": []string{"maintainability", "duplicate-code"}},
		})
	}
	location := func(p pat.Place) object {
		return object{"artifactLocation": sarifArtifact(o.fromRoot(p)), "region": object{"startLine": p.Line}}
	}
	// Brackets in a message would make links, and braces placeholders.
	plain := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	hashes := map[string][]string{}
	shown := o.shown(r) // those that gate come first
	log := sarifLog(o.Version, rules, []object{}, len(shown))
	encodeWith(w, log, `      "results": `, shown[:min(len(shown), maxSARIFResults)], func(f pat.Finding) any {
		if _, ok := hashes[f.Redundant.File]; !ok && o.Source != nil {
			hashes[f.Redundant.File] = lineHashes(o.Source(f.Redundant.File))
		}
		lineHash := f.Fingerprint + ":1"
		if known := hashes[f.Redundant.File]; f.Redundant.Line > 0 && f.Redundant.Line <= len(known) {
			lineHash = known[f.Redundant.Line-1]
		}
		return object{
			"ruleId": f.Kind, "ruleIndex": index[f.Kind], "level": level[f.Gates],
			"message":             object{"text": plain.Replace(o.message(f)) + " See [the scenario to keep](1)."},
			"locations":           []object{{"physicalLocation": location(f.Redundant)}},
			"relatedLocations":    []object{{"id": 1, "physicalLocation": location(f.Keep), "message": object{"text": "The scenario to keep."}}},
			"partialFingerprints": object{"primaryLocationLineHash": lineHash, "bddup/v1": f.Fingerprint},
		}
	})
}

func sarifArtifact(path string) object {
	return object{"uri": strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")}
}

// sarifLog notes it if there are more results in total than it may hold.
func sarifLog(version string, rules, results []object, total int) object {
	driver := object{"name": "bddup", "rules": rules}
	if version != "" {
		driver["version"] = version
	}
	run := object{"tool": object{"driver": driver}, "results": results}
	if total > maxSARIFResults {
		text := fmt.Sprintf("Only %d of %d results are listed. The JSON report has all.", maxSARIFResults, total)
		run["invocations"] = []object{{
			"executionSuccessful":        true,
			"toolExecutionNotifications": []object{{"level": "warning", "message": object{"text": text}}},
		}}
	}
	return object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{run}}
}

// lineHashes gives each line a hash of the 100 characters from its start on,
// spaces aside, and its rank among the lines with that hash. So an alert
// follows its scenario when lines move.
func lineHashes(source []byte) []string {
	if source == nil {
		return nil
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(string(source))
	units := append(utf16.Encode([]rune(text)), 0xFFFF)
	padded := slices.Concat(units, make([]uint16, 100))
	var hashes []string
	seen := map[uint64]int{}
	for start := range units {
		if start == 0 || units[start-1] == '\n' {
			var h uint64
			for _, unit := range padded[start : start+100] {
				h = 37*h + uint64(unit)
			}
			seen[h]++
			hashes = append(hashes, fmt.Sprintf("%x:%d", h, seen[h]))
		}
	}
	return hashes
}
