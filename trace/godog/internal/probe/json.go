package probe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// tidyJSON gives a one-line document the spelling that it has whether glue
// made it from a struct, a map or a format. A document that is laid out, padded
// or malformed stays as it is, since that may be the scenario's point.
func tidyJSON(text string) string {
	line := strings.TrimSuffix(text, "\n")
	isLaidOut := strings.ContainsAny(line, "\n\r\t") || strings.Contains(line, "  ") || strings.TrimSpace(line) != line
	if isLaidOut || !json.Valid([]byte(line)) {
		return text
	}
	return sortMembers([]byte(line), 0)
}

// maxNesting bounds the passes over a document, one for each level.
const maxNesting = 16

// sortMembers keeps the text of each scalar, and the order of members that a
// decoder would take for the same. The document is valid, so decoding cannot fail.
func sortMembers(document json.RawMessage, depth int) string {
	isObject := document[0] == '{'
	if !isObject && document[0] != '[' || depth > maxNesting {
		return string(document)
	}
	var members [][2]string
	d := json.NewDecoder(bytes.NewReader(document))
	for _, _ = d.Token(); d.More(); {
		name := ""
		if isObject {
			token, _ := d.Token()
			name = fmt.Sprintf("%q:", token)
		}
		var value json.RawMessage
		_ = d.Decode(&value)
		members = append(members, [2]string{name, sortMembers(value, depth+1)})
	}
	slices.SortStableFunc(members, func(a, b [2]string) int { return strings.Compare(strings.ToLower(a[0]), strings.ToLower(b[0])) })
	texts := make([]string, len(members))
	for i, m := range members {
		texts[i] = m[0] + m[1]
	}
	return string(document[:1]) + strings.Join(texts, ",") + string(document[len(document)-1:])
}
