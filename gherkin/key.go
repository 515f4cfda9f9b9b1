package gherkin

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"golang.org/x/text/unicode/norm"
)

// A lostLine was meant as a step, or as part of one, but is read as description.
type lostLine struct {
	before int // the index of the step that follows it
	text   string
}

// Key returns a short digest that two scenarios share exactly when their steps
// are equal in text, table, doc string and media type, after NFC normalisation.
// Names, tags, keywords and whether a step comes from a Background do not count.
// Steps that were lost to a misread keyword do, so the loss makes no duplicates.
// All scenarios without steps have one key; leave them out of a comparison.
func (s Scenario) Key() string {
	// Every list and text has its length in front, so no two scenarios encode alike.
	b := appendCount(make([]byte, 0, 1024), len(s.Steps))
	for _, step := range s.Steps {
		b = appendText(b, step.Text)
		b = appendCount(b, len(step.Table))
		for _, cells := range step.Table {
			b = appendCount(b, len(cells))
			for _, cell := range cells {
				b = appendText(b, cell)
			}
		}
		if doc := step.DocString; doc == nil {
			b = appendCount(b, 0)
		} else {
			b = appendText(appendText(appendCount(b, 1), doc.MediaType), doc.Content)
		}
	}
	for _, l := range s.lost {
		b = appendText(appendCount(b, l.before), l.text)
	}
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:12])
}

func appendCount(b []byte, n int) []byte {
	return binary.AppendUvarint(b, uint64(n))
}

func appendText(b []byte, text string) []byte {
	text = norm.NFC.String(text)
	return append(appendCount(b, len(text)), text...)
}
