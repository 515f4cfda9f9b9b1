package record

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/bddup/bddup/trace/store/sources"
)

// A password can look like any word. So a request keeps only the words that the project
// itself writes, and nothing that came to light at run time.

// vocabulary has those words in lower case. It is true for those that may stand in a path:
// the words of feature files, and those that code writes with a slash.
type vocabulary map[string]bool

// standardWords are the methods of HTTP, a browser's actions, and the ways to find an element.
const standardWords = `get head post put patch delete connect options trace
	open find click type clear submit text attribute displayed enabled selected title url
	id name className tagName cssSelector xpath linkText partialLinkText by or`

// readVocabulary reads the code and the feature files below the project's folder and the given roots.
func readVocabulary(ctx context.Context, p sources.Project, roots []string) vocabulary {
	v := vocabulary{}
	v.add(standardWords, false)
	for _, file := range p.Files(ctx, roots) {
		if isFeature := sources.IsFeature(file); isFeature || p.Runners.IsCode(file) {
			content, _ := os.ReadFile(filepath.Join(p.Dir, file)) // its words then count as data
			v.add(string(content), isFeature)
		}
	}
	return v
}

func (v vocabulary) add(text string, isFeature bool) {
	for piece := range strings.FieldsFuncSeq(strings.ToLower(text), endsPath) {
		inPath := isFeature || strings.Contains(piece, "/")
		for word := range strings.FieldsFuncSeq(piece, endsWord) {
			if was, known := v[word]; !known || inPath && !was {
				v[strings.Clone(word)] = inPath
			}
		}
	}
}

func endsPath(r rune) bool { return r <= ' ' || r == '"' || r == '\'' || r == '`' }

func endsWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }

// has reports whether the project writes all the words of a text.
func (v vocabulary) has(text string, inPath bool) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), endsWord) {
		if was, known := v[word]; !known || inPath && !was {
			return false
		}
	}
	return true
}
