// Package sarif builds the parts of a SARIF log that GitHub's code scanning reads.
package sarif

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
)

// Object is a JSON object.
type Object = map[string]any

// MaxResults is the most that GitHub takes in one run. It rejects a file with more.
const MaxResults = 25_000

// Rule describes a kind of duplicate. Its help has the fields text and markdown.
func Rule(id, title, meaning, level string, help Object) Object {
	return Object{
		"id": id, "shortDescription": Object{"text": title}, "fullDescription": Object{"text": meaning}, "help": help,
		"defaultConfiguration": Object{"level": level},
		"properties":           Object{"tags": []string{"maintainability", "duplicate-code"}},
	}
}

// Location is a region of the file at a path from the repository's root.
func Location(path string, region Object) Object {
	uri := strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")
	return Object{"artifactLocation": Object{"uri": uri}, "region": region}
}

// Related is a location that a result's message can link to by its id.
func Related(id int, location Object, text string) Object {
	return Object{"id": id, "physicalLocation": location, "message": Object{"text": text}}
}

// Log notes it if there are more results in total than it may hold.
func Log(version string, rules, results []Object, total int) Object {
	driver := Object{"name": "bddup", "rules": rules}
	if version != "" {
		driver["version"] = version
	}
	run := Object{"tool": Object{"driver": driver}, "results": results}
	if total > MaxResults {
		text := fmt.Sprintf("Only %d of %d results are listed. The JSON report has all.", MaxResults, total)
		run["invocations"] = []Object{{
			"executionSuccessful":        true,
			"toolExecutionNotifications": []Object{{"level": "warning", "message": Object{"text": text}}},
		}}
	}
	const schema = "https://json.schemastore.org/sarif-2.1.0.json"
	return Object{"$schema": schema, "version": "2.1.0", "runs": []Object{run}}
}

// LineHashes gives each line a hash of the 100 characters from its start on,
// spaces aside, and its rank among the lines with that hash. So an alert
// follows its text when lines move.
func LineHashes(source []byte) []string {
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
